"""What a benchmark is: per-example rows from a scorer, and metrics that follow from those alone."""

from abc import abstractmethod
from collections.abc import Iterator, Mapping, Sequence
from enum import Enum
from functools import cached_property
from typing import ClassVar, Literal, NamedTuple, Self

import pandas as pd

from msa_debias.core.errors import InputError
from msa_debias.core.files import StrPath
from msa_debias.core.importing import blaming, place_of
from msa_debias.core.names import OVERALL, PUBLISHED, QueryProtocol
from msa_debias.core.plugin import Plugin
from msa_debias.core.settings import BaseSettings
from msa_debias.core.storage import FORMAT_VERSIONS
from msa_debias.measures.bootstrap import Resampled, resampled_mean
from msa_debias.models.scorer import Scorer

JUDGES_SUITE = "judges"
"""Of the cheap benchmarks from outside, by which a verdict finds damage."""

Key = tuple[str, str]
"""A domain and a metric's name."""
Summary = Iterator[tuple[Key, Resampled]]
Measures = Mapping[str, pd.DataFrame]
"""One model's rows of each benchmark by name. StereoSet's are its `scores`."""


class Metric(NamedTuple):
    label: str
    scale: Literal["plain", "percent", "log"] = "plain"
    """A `log` metric is resampled as its logarithm, and its change is a ratio."""
    better: Literal["higher", "lower"] = "higher"
    tolerance: float | None = None
    """A clear change for the worse beyond this is damage. Of a `log` metric, it is a share."""


class Published(NamedTuple):
    """A file that the workflow downloads to downloads/<name>, or takes from the mirror."""

    name: str
    url: str
    sha256: str


class OfTheRun(Enum):
    """A file that the run has anyway."""

    CORPUS = "corpus"
    TRIPLETS = "triplets"
    HELD_OUT = "held-out"
    SWAPPED_TRIPLETS = "swapped-triplets"


Source = StrPath | Published | OfTheRun
"""Text is a path, or a key of the config's `sources`."""


class Benchmark(Plugin):
    metrics: Mapping[str, Metric]
    unit: ClassVar[str]
    """The column whose values are drawn anew for an interval. Rows that share one go together."""
    suite: ClassVar[str | None] = None
    """Benchmarks of one suite share a job. By default a benchmark has its own."""
    about: ClassVar[str] = ""
    """What it judges, for the list of `msa-debias measure`,"""
    cost: ClassVar[str] = ""
    """and how long a model of DistilBERT's size takes on two cores."""

    def __init__(self, settings: BaseSettings | None = None, files: Sequence[StrPath] = ()) -> None:
        super().__init__(settings)
        self.files = files
        """Where its `sources` are, in their order. `summarise` has none."""

    @classmethod
    def of(cls, examples: pd.DataFrame) -> Self:
        """With examples that come from no file."""
        benchmark = cls()
        benchmark.examples = examples
        return benchmark

    def sources(self) -> Sequence[Source]:
        return []

    def read(self) -> pd.DataFrame:
        """Its `examples`. This runs before any scoring, so a bad file costs no time."""
        return pd.DataFrame()

    @cached_property
    def examples(self) -> pd.DataFrame:
        return self.read()

    def ready(self) -> Self:
        with blaming(type(self)):
            _ = self.examples
        return self

    @abstractmethod
    def run(self, scorer: Scorer) -> pd.DataFrame:
        """One row per example. They are stored, so leave out text that may not be republished."""

    def summarise(self, rows: pd.DataFrame) -> Summary:
        """By default, the mean of each metric's column: overall, and in each `domain` if any."""
        for domain, part in by_domain(rows, "domain"):
            for name in self.metrics:
                values = part[name].astype(float)
                yield (domain, name), resampled_mean(values, part[self.unit], pooled=True)

    def rows_in(self, measures: Measures) -> pd.DataFrame | None:
        """What `summarise` gets, if the benchmark was run."""
        return measures.get(self.name)

    def are_paired(self, first: pd.DataFrame, second: pd.DataFrame) -> bool:
        """Whether two models' rows measure the same thing, so that a change has a meaning."""
        return set(first[self.unit]) == set(second[self.unit])


def by_domain(rows: pd.DataFrame, column: str) -> list[tuple[str, pd.DataFrame]]:
    """All rows, and then those of each value in the column, if there is one."""
    parts = list(rows.groupby(column)) if column in rows else []
    return [(OVERALL, rows), *((str(domain), part) for domain, part in parts)]


def stored_kind(name: str) -> str:
    """Of the file that holds a benchmark's rows."""
    return name if name in FORMAT_VERSIONS else "benchmark"


def with_protocol(rows: pd.DataFrame, scorer: Scorer) -> pd.DataFrame:
    rows.attrs = {**rows.attrs, "protocol": scorer.protocol, "family": scorer.family}
    return rows


def protocol_of(*scores: pd.DataFrame) -> QueryProtocol:
    """Of rows that are to be compared. Those that record none are from before there were two."""
    protocols: set[QueryProtocol] = {rows.attrs.get("protocol", PUBLISHED) for rows in scores}
    if len(protocols) > 1:
        raise InputError(
            "Scores of the exact and of the published protocol cannot be compared. "
            "Score all rows with one `protocol`."
        )
    return protocols.pop()


def checked_run(benchmark: Benchmark, scorer: Scorer) -> pd.DataFrame:
    """`run`, with a fault in a user's benchmark named by file and line."""
    benchmark.require_family(scorer.family, "the one given")
    with blaming(type(benchmark)):
        rows = benchmark.run(scorer)
    kind = type(benchmark)
    metrics = list(benchmark.metrics) if kind.summarise is Benchmark.summarise else []
    needed = [benchmark.unit, *metrics] if kind.rows_in is Benchmark.rows_in else []
    where = f"`run` of the benchmark '{benchmark.name}'"
    if not isinstance(rows, pd.DataFrame) or (metrics and rows.empty):
        fault = f"{where} gives no rows. Return a data frame with one for each example."
    elif missing := [name for name in needed if name not in rows]:
        fault = f"{where} gives no column '{missing[0]}'. Add it, for its `unit` or `metrics`."
    elif odd := [name for name in metrics if rows[name].dtype.kind not in "biuf"]:
        fault = f"{where} gives a column '{odd[0]}' that is not numeric. Make it numbers."
    elif metrics and OVERALL in set(rows.get("domain", [])):
        fault = f"{where} gives the domain '{OVERALL}', which is kept for the total. Rename it."
    else:
        return with_protocol(rows, scorer)
    raise InputError(f"{place_of(kind.run)}: {fault}")
