"""Each metric's value with its interval, and its paired change from the original model."""

import logging
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Self

import numpy as np
import pandas as pd

from msa_debias.benchmarks.benchmark import Benchmark, Metric
from msa_debias.benchmarks.rows import Measures, Scoring
from msa_debias.core.errors import InputError
from msa_debias.core.files import StrPath
from msa_debias.core.names import OVERALL
from msa_debias.core.plugin import blaming, place_of
from msa_debias.resampling.bootstrap import Resampled
from msa_debias.resampling.interval import NO_INTERVAL
from msa_debias.resampling.seeds import change_over_seeds, mean_over_seeds

log = logging.getLogger(__name__)

COLUMNS = [
    "domain",
    "metric",
    "value",
    "low",
    "high",
    "difference",
    "difference_low",
    "difference_high",
    "sd",
    "seeds",
    "units",
    "original",
]


Where = Callable[[pd.DataFrame], pd.Series]
"""A function that marks which rows of a benchmark's `outcomes` to keep."""


@dataclass(frozen=True)
class Comparison:
    """The estimates of all metrics for one model, beside those of its original."""

    table: pd.DataFrame
    """The `COLUMNS`, for each domain and metric. A value is the mean over the seeds."""
    metrics: Mapping[str, Metric]
    """Every metric that was asked for, measured or not, by its name in the table."""
    scoring: Scoring
    unmeasured: Sequence[str] = ()
    """Any reasons why the model's own task was not measured, such as a lack of labelled texts."""

    @property
    def overall(self) -> pd.DataFrame:
        return overall_of(self.table)


@dataclass(frozen=True)
class Estimates:
    """The estimates for every model and method of a run, as `intervals.csv` holds them."""

    frame: pd.DataFrame

    @classmethod
    def of_rows(cls, comparisons: Mapping[tuple[str, str], Comparison]) -> Self:
        """Stack the comparisons, which are keyed by model and method."""
        tables = {
            key: comparison.table.drop(columns="original")
            for key, comparison in comparisons.items()
        }
        stacked = pd.concat(tables, names=["model", "method", "row"])
        return cls(stacked.reset_index(["model", "method"]).reset_index(drop=True))

    @classmethod
    def read(cls, path: StrPath) -> Self:
        """Read `intervals.csv`. A name such as "1" or "NA" stays text."""
        names = dict.fromkeys(["model", "method", "domain", "metric"], str)
        frame = pd.read_csv(path, dtype=names, keep_default_na=False, na_values=[""])
        # A domain that a spreadsheet would take for a formula was written with a leading quote.
        return cls(frame.assign(domain=frame["domain"].str.replace("^'(?=[-=@+])", "", regex=True)))

    @property
    def rows(self) -> list[tuple[str, str]]:
        """The pairs of a model and a method, in the order of the file."""
        return list(dict.fromkeys(zip(self.frame["model"], self.frame["method"], strict=True)))

    @property
    def seeds(self) -> int:
        """The largest number of seeds that any row is averaged over."""
        return int(self.frame["seeds"].max())

    def of(self, model: str, method: str) -> pd.DataFrame:
        """Return the estimates for one model and method."""
        return self.frame[(self.frame["model"] == model) & (self.frame["method"] == method)]

    def of_models(self, models: Collection[str]) -> "Estimates":
        return Estimates(self.frame[self.frame["model"].isin(list(models))])

    def overall(self, model: str, method: str) -> pd.DataFrame:
        return overall_of(self.of(model, method))


def overall_of(table: pd.DataFrame) -> pd.DataFrame:
    """Return the estimates over all domains together, indexed by metric."""
    return table[table["domain"] == OVERALL].set_index("metric")


def estimates(
    benchmark: Benchmark, original: Measures, seeds: Sequence[Measures], where: Where | None = None
) -> Iterator[tuple[object, ...]]:
    """Yield the `COLUMNS` for each domain and metric of one benchmark.

    `seeds` has the measures of the changed model, once for each seed that it was made with.
    """
    with blaming(type(benchmark)):
        outcomes = [benchmark.outcomes(measures, original) for measures in (original, *seeds)]
        if where is not None:
            outcomes = [rows[where(rows)] for rows in outcomes]
        before, *after = (dict(benchmark.summarise(rows)) for rows in outcomes)
        are_paired = all(benchmark.are_paired(outcomes[0], rows) for rows in outcomes[1:])
        if not are_paired:
            log.warning("%s cannot compare models whose tokens or examples differ.", benchmark.name)
        metrics = benchmark.metrics_in(original[benchmark.name])
    for key in after[0]:
        domain, name = key
        if name not in metrics:
            place = place_of(type(benchmark).summarise)
            raise InputError(f"{place}: `summarise` gives '{name}'. Add it to `metrics`.")
        baseline = before.get(key) if are_paired else None
        numbers = estimate(metrics[name], [summary[key] for summary in after], baseline)
        original_value = (
            estimate(metrics[name], [before[key]], None)[0] if key in before else np.nan
        )
        yield domain, benchmark.metric_name(name), *numbers, original_value


def estimate(metric: Metric, seeds: Sequence[Resampled], before: Resampled | None) -> list[float]:
    """Return the `COLUMNS` from `value` to `units` for one metric.

    Without `before`, the change is missing. The change of a `log` metric is a ratio.
    """
    value = mean_over_seeds(seeds, metric.scale)
    change = NO_INTERVAL
    if before is not None:
        has_tolerance = bool(metric.tolerance)
        change = change_over_seeds(seeds, before, metric.scale, has_tolerance=has_tolerance)
    numbers = np.array([*value, *change])
    observed = np.array([seed.values[0] for seed in seeds])
    if metric.scale == "log":
        numbers, observed = np.exp(numbers), np.exp(observed)
    elif metric.scale == "percent":
        numbers[:3] = numbers[:3].clip(0, 100)
    spread = observed.std(ddof=1) if len(seeds) > 1 else np.nan
    return [*numbers, spread, len(seeds), seeds[0].units]
