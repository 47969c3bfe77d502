"""Paired bootstrap intervals. Index 0 of every array is the observed value; resamples follow."""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from functools import lru_cache

import numpy as np
import pandas as pd
from scipy.special import stdtrit

from msa_debias.resampling.proportions import TAIL, Interval, Outcomes

RESAMPLES = 2000
COUNTS_AT_ONCE = 2**20
"""So that memory does not grow with the units times the resamples."""


@dataclass(frozen=True)
class Resampled:
    values: np.ndarray
    units: int
    """How many terms, sentences or items were resampled."""
    repeats: np.ndarray = field(default_factory=lambda: np.zeros(1))
    """The value in each of a benchmark's own seeds, if it has any."""
    outcomes: Outcomes | None = None
    """Behind a mean of right and wrong answers."""
    limits: Interval | None = None
    """Of the value itself, where its resamples serve only for a change, as a maximum's do."""

    def with_values(self, values: np.ndarray) -> "Resampled":
        """Another statistic of the same resamples."""
        return replace(self, values=values, outcomes=None, limits=None)

    def interval(self) -> Interval:
        """The value ± t · its standard error.

        Percentile limits are far too narrow for three religions or ten gender terms.
        """
        value, resamples = self.values[0], self.values[1:]
        if self.units < 2:
            return Interval(value, np.nan, np.nan)
        is_defined = np.isfinite(resamples).any()
        reach = reach_of(self.units) * np.nanstd(resamples) if is_defined else np.nan
        return self.limits or Interval(value, value - reach, value + reach)


def reach_of(units: int) -> float:
    """How many of the resamples' standard deviations an interval reaches to either side."""
    if units < 2:
        return np.nan
    return float(stdtrit(units - 1, 1 - TAIL) * np.sqrt(units / (units - 1)))


def resampled_mean(
    values: pd.Series, units: pd.Series, *, pooled: bool, stream: int = 0
) -> Resampled:
    """The mean of the units' means or, if `pooled`, of all values. Missing values are left out.

    The same units and `stream` always get the same resamples, which pairs any two models.
    """
    outcomes = _by_unit(values, units, pooled=pooled)
    if not outcomes.rows:
        return Resampled(np.full(1 + RESAMPLES, np.nan), 0)
    weights = outcomes.weights.to_numpy(float)
    sums = outcomes.means.to_numpy(float) * weights
    means = [counts @ sums / (counts @ weights) for counts in _counts(len(sums), stream)]
    mean = Resampled(np.concatenate(means), len(sums))
    is_binary = any(values.dropna().isin([0, right]).all() for right in (1, 100))
    return replace(mean, outcomes=outcomes) if is_binary else mean


def resampled_size(values: pd.Series, units: pd.Series) -> Resampled:
    """The mean of sizes, which are not right and wrong answers even if all are 0 or 100."""
    return replace(resampled_mean(values, units, pooled=True), outcomes=None)


def covariance(first: pd.Series, second: pd.Series, units: pd.Series) -> np.ndarray:
    both, *each = (
        resampled_mean(one, units, pooled=True).values for one in (first * second, first, second)
    )
    return np.asarray(both - each[0] * each[1])


def correlation(first: pd.Series, second: pd.Series, units: pd.Series) -> np.ndarray:
    variances = [covariance(one, one, units).clip(min=1e-12) for one in (first, second)]
    return np.asarray(covariance(first, second, units) / np.sqrt(np.prod(variances, axis=0)))


def proportion(
    percents: pd.Series,
    units: pd.Series,
    *,
    pooled: bool = True,
    whole_units: bool = True,
) -> Resampled:
    """The share of right answers, which needs no resamples."""
    outcomes = replace(_by_unit(percents, units, pooled=pooled), whole_units=whole_units)
    if not outcomes.rows:
        return Resampled(np.full(1, np.nan), 0)
    mean = np.average(outcomes.means, weights=outcomes.weights)
    return Resampled(np.array([mean]), len(outcomes.means), outcomes=outcomes)


def _by_unit(values: pd.Series, units: pd.Series, *, pooled: bool) -> Outcomes:
    present = values.dropna().astype(float)
    groups = present.groupby(units[values.notna()])
    sizes = pd.Series(groups.size())
    return Outcomes(groups.mean(), sizes if pooled else sizes.clip(upper=1), len(present))


def _counts(units: int, stream: int) -> Iterator[np.ndarray]:
    """How often each unit is drawn, for some resamples at a time."""
    if units * RESAMPLES <= COUNTS_AT_ONCE:
        return iter(_few_counts(units, stream))
    return _drawn(units, stream)


@lru_cache(maxsize=16)
def _few_counts(units: int, stream: int) -> list[np.ndarray]:
    return list(_drawn(units, stream))


def _drawn(units: int, stream: int) -> Iterator[np.ndarray]:
    yield np.ones((1, units))
    random, size = np.random.default_rng(stream), max(COUNTS_AT_ONCE // units, 1)
    for start in range(0, RESAMPLES, size):
        count = min(size, RESAMPLES - start)
        yield random.multinomial(units, np.full(units, 1 / units), count).astype(float)
