"""Every metric with its interval, and its paired difference from the original."""

import logging
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Self

import numpy as np
import pandas as pd
from scipy.special import stdtrit

from msa_debias.benchmarks.benchmark import Benchmark, Metric
from msa_debias.benchmarks.rows import Measures, Scoring
from msa_debias.core.errors import InputError
from msa_debias.core.files import StrPath
from msa_debias.core.names import OVERALL
from msa_debias.core.plugin import blaming, place_of
from msa_debias.resampling.bootstrap import Resampled
from msa_debias.resampling.proportions import TAIL, Interval, change_of, share_of, unseen_share

log = logging.getLogger(__name__)

_MISSING = Interval(np.nan, np.nan, np.nan)
COLUMNS = [
    "domain",
    "metric",
    "value",
    "low",
    "high",
    "difference",
    "difference_low",
    "difference_high",
    *("sd", "seeds", "units", "original"),
]


Where = Callable[[pd.DataFrame], pd.Series]
"""Marks the examples to keep, in a benchmark's `outcomes`."""


@dataclass(frozen=True)
class Comparison:
    """A model against its original."""

    table: pd.DataFrame
    """The `COLUMNS`, for each domain and metric. A value is the mean over the seeds."""
    metrics: Mapping[str, Metric]
    """All that were asked for, by their names in the table, whether or not they were measured."""
    scoring: Scoring
    unmeasured: Sequence[str] = ()
    """Why the model's own task was not measured."""

    @property
    def overall(self) -> pd.DataFrame:
        return overall_of(self.table)


@dataclass(frozen=True)
class Estimates:
    """Those of all of a run's rows, as `intervals.csv` has them."""

    frame: pd.DataFrame

    @classmethod
    def of_rows(cls, comparisons: Mapping[tuple[str, str], Comparison]) -> Self:
        tables = {key: one.table.drop(columns="original") for key, one in comparisons.items()}
        stacked = pd.concat(tables, names=["model", "method", "row"])
        return cls(stacked.reset_index(["model", "method"]).reset_index(drop=True))

    @classmethod
    def read(cls, path: StrPath) -> Self:
        """A name such as "1" or "NA" is still a name."""
        names = dict.fromkeys(["model", "method", "domain", "metric"], str)
        frame = pd.read_csv(path, dtype=names, keep_default_na=False, na_values=[""])
        # A user's domain may have been kept from looking like a formula.
        return cls(frame.assign(domain=frame["domain"].str.replace("^'(?=[-=@+])", "", regex=True)))

    @property
    def rows(self) -> list[tuple[str, str]]:
        return list(dict.fromkeys(zip(self.frame["model"], self.frame["method"], strict=True)))

    @property
    def seeds(self) -> int:
        return int(self.frame["seeds"].max())

    def of(self, model: str, method: str) -> pd.DataFrame:
        return self.frame[(self.frame["model"] == model) & (self.frame["method"] == method)]

    def of_models(self, models: Collection[str]) -> "Estimates":
        return Estimates(self.frame[self.frame["model"].isin(list(models))])

    def overall(self, model: str, method: str) -> pd.DataFrame:
        return overall_of(self.of(model, method))


def overall_of(table: pd.DataFrame) -> pd.DataFrame:
    return table[table["domain"] == OVERALL].set_index("metric")


def estimates(
    benchmark: Benchmark, original: Measures, seeds: Sequence[Measures], where: Where | None = None
) -> Iterator[tuple[object, ...]]:
    """The `COLUMNS` of one benchmark."""
    with blaming(type(benchmark)):
        first, *measured = (benchmark.outcomes(one, original) for one in (original, *seeds))
        if where is not None:
            first, *measured = (rows[where(rows)] for rows in (first, *measured))
        before, *runs = (dict(benchmark.summarise(rows)) for rows in (first, *measured))
        if not (are_paired := all(benchmark.are_paired(first, rows) for rows in measured)):
            log.warning("%s cannot compare models whose tokens or examples differ.", benchmark.name)
        metrics = benchmark.metrics_in(original[benchmark.name])
    for key in runs[0]:
        domain, name = key
        if name not in metrics:
            place = place_of(type(benchmark).summarise)
            raise InputError(f"{place}: `summarise` gives '{name}'. Add it to `metrics`.")
        values = estimate(
            metrics[name], [run[key] for run in runs], before.get(key) if are_paired else None
        )
        earlier = estimate(metrics[name], [before[key]], None)[0] if key in before else np.nan
        yield domain, benchmark.metric_name(name), *values, earlier


def estimate(metric: Metric, seeds: Sequence[Resampled], before: Resampled | None) -> list[float]:
    """The value and its change from `before`, each with its limits; the spread, seeds and units."""
    observed = np.array([seed.values[0] for seed in seeds])
    repeats = np.mean([seed.repeats for seed in seeds], axis=0)
    value = _over_units(metric, seeds, None).widened(np.hypot(_reach(observed), _reach(repeats)))
    change = _MISSING
    if before is not None:
        reach = np.hypot(_reach(observed), _reach(repeats - before.repeats))
        change = _over_units(metric, seeds, before).widened(reach)
    limits = np.array([*value, *change])
    if metric.scale == "log":
        limits, observed = np.exp(limits), np.exp(observed)
    elif metric.scale == "percent":
        limits[:3] = limits[:3].clip(0, 100)
    spread = observed.std(ddof=1) if len(seeds) > 1 else np.nan
    return [*limits, spread, len(seeds), seeds[0].units]


def _over_units(metric: Metric, seeds: Sequence[Resampled], before: Resampled | None) -> Interval:
    """The seeds' mean, or its change from `before`, as if there were no other seeds."""
    runs = [*seeds] if before is None else [*seeds, before]
    if not all(run.units for run in runs):
        return _MISSING
    outcomes = [run.outcomes for run in runs if run.outcomes is not None]
    if len(outcomes) == len(runs) and metric.scale != "log":
        # A model may be unable to spell some examples, and only those that all share are paired.
        means = pd.concat([one.means for one in outcomes], axis=1, join="inner")
        if means.empty:
            return _MISSING
        whole = 100 if metric.scale == "percent" or means.to_numpy().max() > 1 else 1
        shares = means.iloc[:, : len(seeds)].mean(axis=1) / whole
        if before is None:
            return Interval(*np.multiply(share_of(shares, outcomes[0]), whole))
        changes = shares - means.iloc[:, -1] / whole
        return Interval(*np.multiply(change_of(changes, outcomes[0]), whole))
    if before is None and all(seed.limits for seed in seeds):
        return Interval(*np.mean([seed.interval() for seed in seeds], axis=0))
    mean = np.mean([seed.values for seed in seeds], axis=0)
    if before is None:
        return seeds[0].with_values(mean).interval()
    change = seeds[0].with_values(mean - before.values).interval()
    is_bounded = metric.scale == "percent" and metric.tolerance
    return change.open_to(100 * unseen_share(seeds[0].units)) if is_bounded else change


def _reach(values: np.ndarray) -> float:
    """Of their mean's interval. With three seeds, Welch's degrees of freedom would cover less."""
    if len(values) < 2:
        return 0
    return float(stdtrit(len(values) - 1, 1 - TAIL) * values.std(ddof=1) / np.sqrt(len(values)))
