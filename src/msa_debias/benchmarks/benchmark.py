"""The interface of a benchmark: it scores a model's examples, and summarises those scores."""

from abc import abstractmethod
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from enum import Enum
from functools import cached_property
from typing import Any, ClassVar, Literal, NamedTuple, Self

import pandas as pd

from msa_debias.benchmarks.rows import Measures, Rows
from msa_debias.core.errors import InputError
from msa_debias.core.files import StrPath
from msa_debias.core.names import OVERALL
from msa_debias.core.plugin import Plugin, blaming, place_of
from msa_debias.core.settings import BaseSettings
from msa_debias.models.scorer import Scorer
from msa_debias.resampling.bootstrap import Resampled, resampled_mean
from msa_debias.resampling.seeds import Scale

Summary = Iterator[tuple[tuple[str, str], Resampled]]
"""For each domain and metric, its value in the data and in each resample."""
SHOWN_EXAMPLES = 8


@dataclass(frozen=True)
class Metric:
    """One number that a benchmark reports, and how a change in it is judged."""

    label: str
    """Its name in tables and reports."""
    scale: Scale = "plain"
    """A `log` metric is resampled as its logarithm, and its change is a ratio."""
    better: Literal["higher", "lower"] = "higher"
    tolerance: float | None = None
    """A clear change for the worse beyond this is damage. For a `log` metric, 0.05 means 5%."""
    is_bias: bool = False
    """Whether it measures bias, as opposed to quality. A clear rise in a bias is damage."""
    benchmark: str = ""
    """The name of the benchmark that reports it. The pipeline fills this in."""
    meaning: str = ""
    """An explanation for the report's reader, which completes the sentence "This measures …"."""
    ideal: float | None = None
    """The best value of a two-sided metric, such as 50 for STS. Such a metric has no tolerance."""
    is_probe: bool = False
    """Whether it has too few examples to rule out a loss. It can then show only damage."""
    is_price: bool = False
    """Whether ignoring people must cost it. It is then reported, and judged only on request."""

    @property
    def is_guard(self) -> bool:
        """Whether a model must rule out a loss beyond its tolerance, to be shown intact."""
        return self.tolerance is not None and not (self.is_bias or self.is_probe or self.is_price)


@dataclass(frozen=True)
class Changes:
    """The examples that a method changed most."""

    title: str
    table: pd.DataFrame
    """Columns of text, and then a value `before` and `after`."""
    value: str
    """The heading over the columns `before` and `after`."""
    note: str


class Published(NamedTuple):
    """A file that the workflow downloads to downloads/<name>, or takes from the mirror."""

    name: str
    url: str
    sha256: str


class OfTheRun(Enum):
    """A file that the run itself provides, such as its corpus, for a benchmark's `sources`."""

    CORPUS = "corpus"
    TRIPLETS = "triplets"
    HELD_OUT = "held-out"
    SWAPPED_TRIPLETS = "swapped-triplets"
    COUNTERFACTUALS = "counterfactuals"


Source = StrPath | Published | OfTheRun
"""An input file of a benchmark. A string is a path, or a key of the config's `sources`."""


class Benchmark(Plugin):
    """A test of a model, which gives a row for each example and metrics with intervals.

    A subclass needs a `name`, its `metrics`, a `unit` and `run`. The steps are, in order:

    1. `sources` names the input files, and `read` turns them into `examples`.
    2. `run` scores a model on the examples. Its rows are stored.
    3. `outcomes` and `summarise` turn stored rows into metrics. They see no model and no files.

    docs/extending.md has an example.
    """

    metrics: Mapping[str, Metric]
    unit: ClassVar[str]
    """The column of the bootstrap's clusters. Rows with the same value are resampled together."""
    units_in_words: ClassVar[str] = ""
    """What a table's note calls those clusters, if the column's name does not say."""
    needs: ClassVar[Sequence[str]] = ()
    """The benchmarks whose rows its `outcomes` reads."""
    is_prefixed: ClassVar[bool] = True
    """Whether tables put its name before each metric's, as two may both have an "accuracy"."""
    about: ClassVar[str] = ""
    """What it measures, for the list of `msa-debias measure`."""
    cost: ClassVar[str] = ""
    """How long a model of DistilBERT's size takes on two cores."""

    def __init__(self, settings: BaseSettings | None = None, files: Sequence[StrPath] = ()) -> None:
        super().__init__(settings)
        self.files = files
        """The paths of its `sources`, in their order. They are not available to `summarise`."""

    @classmethod
    def of(cls, examples: pd.DataFrame) -> Self:
        """Return the benchmark with these examples, so that it reads no file."""
        benchmark = cls()
        benchmark.examples = examples
        return benchmark

    @classmethod
    def metric_name(cls, key: str) -> str:
        """Return the name that one of its `metrics` has in tables."""
        return f"{cls.name}.{key}" if cls.is_prefixed else key

    @classmethod
    def quality_needs(cls) -> Sequence[str]:
        """Name those of its `needs` without which it cannot give its metrics of quality."""
        return cls.needs

    @classmethod
    def settings_in(cls, *sections: BaseSettings) -> dict[str, Any] | None:
        """Return the benchmark's settings from a config, or None if no section holds them.

        A section holds them if its class inherits from the benchmark's `Settings`.
        """
        for section in sections:
            if isinstance(section, cls.Settings) and (settings := section.part(cls.Settings)):
                return settings
        return None

    def sources(self) -> Sequence[Source]:
        """Name the files that it reads. Their paths arrive as `self.files`."""
        return []

    def read(self) -> pd.DataFrame:
        """Read the `examples`. This runs before any scoring, so that a bad file costs no time."""
        return pd.DataFrame()

    @cached_property
    def examples(self) -> pd.DataFrame:
        return self.read()

    def ready(self) -> Self:
        """Read the examples now, so that a fault in a file shows at once."""
        with blaming(type(self)):
            _ = self.examples
        return self

    @abstractmethod
    def run(self, scorer: Scorer) -> pd.DataFrame:
        """Score a model, and return a row for each example.

        The rows are stored, so leave out any text that may not be republished.
        """

    def summarise(self, rows: pd.DataFrame) -> Summary:
        """Yield each metric with its resamples, keyed by its domain and its name.

        By default a metric is the mean of the column of its name: overall, and for each value of
        the column `domain` if there is one.
        """
        for domain, part in by_domain(rows, "domain"):
            for name in self.metrics:
                values = part[name].astype(float)
                yield (domain, name), resampled_mean(values, part[self.unit], pooled=True)

    def outcomes(self, measures: Measures, original: Measures) -> pd.DataFrame:
        """Return the rows that `summarise` gets. By default they are those that `run` gave.

        `measures` has this model's rows of all benchmarks, and `original` has the original's.
        """
        return measures[self.name].table

    def metrics_in(self, original: Rows) -> Mapping[str, Metric]:
        """Return the metrics for this model. They may depend on it, as a label's recall does."""
        return self.metrics

    def notes(self, scorer: Scorer, rows: pd.DataFrame) -> list[str]:
        """Return sentences that explain the metrics in a report. They are stored with the rows."""
        return []

    def unmeasured(self, original: Rows) -> list[str]:
        """Return any reasons why these rows do not measure the model's own task.

        With such a reason, the model cannot be shown intact.
        """
        return []

    def changes(self, before: pd.DataFrame, after: pd.DataFrame) -> Changes | None:
        """Return the examples that changed most between two models' rows, for a report to show.

        By default they are those that became wrong. The default needs the columns `example` and
        `margin`, which is positive for a right answer, and a column `text` in the `examples`.
        """
        if not {"example", "margin"} <= {*before} or "text" not in self.examples:
            return None
        margins = (rows.set_index("example")["margin"] for rows in (before, after))
        both = pd.concat(margins, axis=1, keys=["before", "after"]).dropna()
        lost = both[(both["before"] > 0) & (both["after"] <= 0)]
        gained = ((both["before"] <= 0) & (both["after"] > 0)).sum()
        worst = lost.loc[(lost["after"] - lost["before"]).nsmallest(SHOWN_EXAMPLES).index]
        worst.insert(0, "Example", self.examples.set_index("example")["text"])
        note = f"Of {len(both):,}, {len(lost):,} became wrong and {gained:,} became right."
        return Changes(f"lost in {self.label}", worst, "Margin", note)

    def are_paired(self, first: pd.DataFrame, second: pd.DataFrame) -> bool:
        """Tell whether two models' rows measure the same thing, so that a change has a meaning."""
        return set(first[self.unit]) == set(second[self.unit])


def by_domain(rows: pd.DataFrame, column: str) -> list[tuple[str, pd.DataFrame]]:
    """Return all rows as the domain "overall", and then the rows of each value in the column."""
    parts = list(rows.groupby(column)) if column in rows else []
    return [(OVERALL, rows), *((str(domain), part) for domain, part in parts)]


def percent_right(rows: pd.DataFrame) -> pd.Series:
    """Return 100 where the `margin` is positive, 0 where it is not, and NaN where it is missing."""
    return (100.0 * (rows["margin"] > 0)).where(rows["margin"].notna())


def require_rows(benchmark: Benchmark, rows: pd.DataFrame) -> None:
    """Raise an `InputError` with `run`'s file and line, if its rows cannot be summarised."""
    fault = _fault_in_rows(benchmark, rows)
    if fault is not None:
        place = place_of(type(benchmark).run)
        raise InputError(f"{place}: `run` of the benchmark '{benchmark.name}' {fault}")


def _fault_in_rows(benchmark: Benchmark, rows: pd.DataFrame) -> str | None:
    # Only the default `outcomes` and `summarise` are known to need certain columns.
    has_default_outcomes = type(benchmark).outcomes is Benchmark.outcomes
    has_default_summary = has_default_outcomes and type(benchmark).summarise is Benchmark.summarise
    metrics = list(benchmark.metrics) if has_default_summary else []
    required = [benchmark.unit, *metrics] if has_default_outcomes else []

    if not isinstance(rows, pd.DataFrame) or (metrics and rows.empty):
        return "gives no rows. Return a data frame with one for each example."
    for name in required:
        if name not in rows:
            return f"gives no column '{name}'. Add it, for its `unit` or `metrics`."
    for name in metrics:
        if rows[name].dtype.kind not in "biuf":
            return f"gives a column '{name}' that is not numeric. Make it numbers."
    if metrics and OVERALL in set(rows.get("domain", [])):
        return f"gives the domain '{OVERALL}', which is kept for the total. Rename it."
    return None


def with_tolerances(
    metrics: Mapping[str, Metric], tolerances: Mapping[str, float]
) -> dict[str, Metric]:
    """Return the metrics, with a new tolerance for each that `tolerances` names.

    A probe or a price that is given a tolerance becomes a guard. Any other price has no tolerance.
    """
    judged = {}
    for name, metric in metrics.items():
        if name in tolerances:
            metric = replace(metric, tolerance=tolerances[name], is_probe=False, is_price=False)
        judged[name] = replace(metric, tolerance=None) if metric.is_price else metric
    return judged
