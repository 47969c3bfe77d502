"""What a benchmark is: per-example rows from a scorer, and metrics that follow from those alone."""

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
    label: str
    scale: Scale = "plain"
    """A `log` metric is resampled as its logarithm, and its change is a ratio."""
    better: Literal["higher", "lower"] = "higher"
    tolerance: float | None = None
    """A clear change for the worse beyond this is damage. Of a `log` metric, it is a share."""
    is_bias: bool = False
    """Whether it measures bias. Only a kind's main measure can earn the verdict "less biased"."""
    benchmark: str = ""
    """The name of its own, which the pipeline fills in."""
    meaning: str = ""
    """For a reader of the report who has never heard of it. It completes "This measures"."""
    ideal: float | None = None
    """The best value, if either side of it is worse. It is for a metric without a tolerance."""


@dataclass(frozen=True)
class Changes:
    """The examples that a method changed most."""

    title: str
    table: pd.DataFrame
    """Columns of text, and then a value `before` and `after`."""
    value: str
    note: str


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
    COUNTERFACTUALS = "counterfactuals"


Source = StrPath | Published | OfTheRun
"""Text is a path, or a key of the config's `sources`."""


class Benchmark(Plugin):
    metrics: Mapping[str, Metric]
    unit: ClassVar[str]
    """The column whose values are drawn anew for an interval. Rows that share one go together."""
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
        """Where its `sources` are, in their order. `summarise` has none."""

    @classmethod
    def of(cls, examples: pd.DataFrame) -> Self:
        """With examples that come from no file."""
        benchmark = cls()
        benchmark.examples = examples
        return benchmark

    @classmethod
    def metric_name(cls, key: str) -> str:
        return f"{cls.name}.{key}" if cls.is_prefixed else key

    @classmethod
    def settings_in(cls, *sections: BaseSettings) -> dict[str, Any] | None:
        """Its settings, if one of these sections of a config inherits them."""
        own = (one.part(cls.Settings) for one in sections if isinstance(one, cls.Settings))
        return next(filter(None, own), None)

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

    def outcomes(self, own: Measures, original: Measures) -> pd.DataFrame:
        """What `summarise` gets. It may draw on other benchmarks' rows, and on the original's."""
        return own[self.name].table

    def metrics_in(self, original: Rows) -> Mapping[str, Metric]:
        """For a benchmark whose metrics depend on the model, as a recall for each label does."""
        return self.metrics

    def notes(self, scorer: Scorer, rows: pd.DataFrame) -> list[str]:
        """Sentences that explain its metrics in a report. They are stored with the rows."""
        return []

    def unmeasured(self, original: Rows) -> list[str]:
        """Reasons why these rows do not measure the model's own task, which is then not intact."""
        return []

    def changes(self, before: pd.DataFrame, after: pd.DataFrame) -> Changes | None:
        """By default the lost ones, if each `example` has a `margin` that is positive if right."""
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
        """Whether two models' rows measure the same thing, so that a change has a meaning."""
        return set(first[self.unit]) == set(second[self.unit])


def by_domain(rows: pd.DataFrame, column: str) -> list[tuple[str, pd.DataFrame]]:
    """All rows, and then those of each value in the column, if there is one."""
    parts = list(rows.groupby(column)) if column in rows else []
    return [(OVERALL, rows), *((str(domain), part) for domain, part in parts)]


def percent_right(rows: pd.DataFrame) -> pd.Series:
    """100 where the `margin` is positive, and missing where the model could not be asked."""
    return (100.0 * (rows["margin"] > 0)).where(rows["margin"].notna())


def require_rows(benchmark: Benchmark, rows: pd.DataFrame) -> None:
    """What a user's `run` gets wrong is named by file and line."""
    kind = type(benchmark)
    is_plain = kind.outcomes is Benchmark.outcomes
    metrics = list(benchmark.metrics) if is_plain and kind.summarise is Benchmark.summarise else []
    if not isinstance(rows, pd.DataFrame) or (metrics and rows.empty):
        fault = "gives no rows. Return a data frame with one for each example."
    elif missing := [name for name in [benchmark.unit, *metrics] * is_plain if name not in rows]:
        fault = f"gives no column '{missing[0]}'. Add it, for its `unit` or `metrics`."
    elif odd := [name for name in metrics if rows[name].dtype.kind not in "biuf"]:
        fault = f"gives a column '{odd[0]}' that is not numeric. Make it numbers."
    elif metrics and OVERALL in set(rows.get("domain", [])):
        fault = f"gives the domain '{OVERALL}', which is kept for the total. Rename it."
    else:
        return
    raise InputError(f"{place_of(kind.run)}: `run` of the benchmark '{benchmark.name}' {fault}")


def with_tolerances(
    metrics: Mapping[str, Metric], tolerances: Mapping[str, float]
) -> dict[str, Metric]:
    return {
        name: replace(one, tolerance=tolerances.get(name, one.tolerance))
        for name, one in metrics.items()
    }
