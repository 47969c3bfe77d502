"""A paired cluster bootstrap.

It resamples *units*, such as target terms or articles, each with all of its rows. Index 0 of every
array holds the observed value, and the resamples follow.
"""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from functools import lru_cache

import numpy as np
import pandas as pd

from msa_debias.resampling.interval import Interval, t_quantile
from msa_debias.resampling.proportions import Outcomes

RESAMPLES = 2000
COUNTS_AT_ONCE = 2**20
"""Resamples are drawn in batches of this many counts, which bounds the memory."""


@dataclass(frozen=True)
class Resampled:
    """A statistic in the observed data and in each resample."""

    values: np.ndarray
    units: int
    """How many terms, sentences or items were resampled."""
    repeats: np.ndarray = field(default_factory=lambda: np.zeros(1))
    """The value with each of the benchmark's seeds, if the benchmark itself is random."""
    outcomes: Outcomes | None = None
    """The right and wrong answers, if the statistic is their mean. They give exact limits."""
    limits: Interval | None = None
    """A precomputed interval for the value, where the bootstrap's is wrong, as for a maximum.

    The resamples then serve only for the interval of a change.
    """

    def with_values(self, values: np.ndarray) -> "Resampled":
        """Return another statistic that was computed on the same resamples."""
        return replace(self, values=values, outcomes=None, limits=None)

    def interval(self) -> Interval:
        """Return the value ± t · its standard error.

        Percentile limits are far too narrow for three religions or ten gender terms.
        """
        value, resamples = self.values[0], self.values[1:]
        if self.units < 2:
            return Interval(value, np.nan, np.nan)
        if self.limits is not None:
            return self.limits
        standard_error = np.nanstd(resamples) if np.isfinite(resamples).any() else np.nan
        half_width = critical_value(self.units) * standard_error
        return Interval(value, value - half_width, value + half_width)


def critical_value(units: int) -> float:
    """Return an interval's half-width, in standard deviations of the resamples.

    The square root corrects the bootstrap's variance, which is too small by (n − 1) / n.
    """
    if units < 2:
        return np.nan
    return float(t_quantile(units) * np.sqrt(units / (units - 1)))


def resampled_mean(
    values: pd.Series, units: pd.Series, *, pooled: bool, stream: int = 0
) -> Resampled:
    """Return a mean with its bootstrap resamples.

    Values that are all 0 or 1, or all 0 or 100, count as right and wrong answers, and get exact
    limits.

    Args:
        values: One number for each row. Missing ones are left out.
        units: Each row's unit. The rows of a unit are drawn together.
        pooled: Whether to average over all rows. Otherwise each unit weighs the same.
        stream: The seed of the draws. The same units and stream always get the same resamples,
            which pairs any two models.

    Example:
        >>> values, units = pd.Series([1.5, 2.5, 5.0]), pd.Series(["a", "a", "b"])
        >>> float(resampled_mean(values, units, pooled=False).interval().value)
        3.5
    """
    outcomes = _group_by_unit(values, units, pooled=pooled)
    if not outcomes.rows:
        return Resampled(np.full(1 + RESAMPLES, np.nan), 0)
    weights = outcomes.weights.to_numpy(float)
    sums = outcomes.means.to_numpy(float) * weights
    means = [counts @ sums / (counts @ weights) for counts in _count_batches(len(sums), stream)]
    is_binary = any(values.dropna().isin([0, right]).all() for right in (1, 100))
    return Resampled(np.concatenate(means), len(sums), outcomes=outcomes if is_binary else None)


def continuous_mean(values: pd.Series, units: pd.Series) -> Resampled:
    """Return a pooled mean that never gets exact binomial limits, even if all values are 0."""
    return replace(resampled_mean(values, units, pooled=True), outcomes=None)


def covariance(first: pd.Series, second: pd.Series, units: pd.Series) -> np.ndarray:
    """Return the covariance of two columns, in the data and in each resample."""

    def mean(values: pd.Series) -> np.ndarray:
        return resampled_mean(values, units, pooled=True).values

    return np.asarray(mean(first * second) - mean(first) * mean(second))


def correlation(first: pd.Series, second: pd.Series, units: pd.Series) -> np.ndarray:
    """Return Pearson's correlation of two columns, in the data and in each resample."""
    first_variance = covariance(first, first, units).clip(min=1e-12)
    second_variance = covariance(second, second, units).clip(min=1e-12)
    return np.asarray(covariance(first, second, units) / np.sqrt(first_variance * second_variance))


def resampled_auc(scores: pd.Series, is_positive: pd.Series, units: pd.Series) -> Resampled:
    """Return the area under the ROC curve, with resamples of its linear approximation.

    That is the sum of each row's share of the other class that it outranks (DeLong et al. 1988).
    """
    ranks = scores.rank()
    outranked = ranks - scores.groupby(is_positive).rank()
    positives, negatives = is_positive.sum(), (~is_positive).sum()
    placements = (outranked / negatives).where(is_positive, 1 - outranked / positives)
    auc = placements[is_positive].mean()
    class_share = is_positive.map({True: positives, False: negatives}) / len(scores)
    return continuous_mean(auc + (placements - auc) / class_share, units)


def proportion(
    percents: pd.Series,
    units: pd.Series,
    *,
    pooled: bool = True,
    whole_units: bool = True,
) -> Resampled:
    """Return the percentage of right answers. Its limits are exact, so it has no resamples.

    `percents` is 100 for a right answer and 0 for a wrong one. `Outcomes` explains `whole_units`.
    """
    outcomes = replace(_group_by_unit(percents, units, pooled=pooled), whole_units=whole_units)
    if not outcomes.rows:
        return Resampled(np.full(1, np.nan), 0)
    mean = np.average(outcomes.means, weights=outcomes.weights)
    return Resampled(np.array([mean]), len(outcomes.means), outcomes=outcomes)


def _group_by_unit(values: pd.Series, units: pd.Series, *, pooled: bool) -> Outcomes:
    present = values.dropna().astype(float)
    groups = present.groupby(units[values.notna()])
    sizes = pd.Series(groups.size())
    return Outcomes(groups.mean(), sizes if pooled else sizes.clip(upper=1), len(present))


def _count_batches(units: int, stream: int) -> Iterator[np.ndarray]:
    """Yield how often each unit is drawn, as (resample, unit). Small draws are cached."""
    if units * RESAMPLES <= COUNTS_AT_ONCE:
        return iter(_cached_counts(units, stream))
    return _draw_counts(units, stream)


@lru_cache(maxsize=16)
def _cached_counts(units: int, stream: int) -> list[np.ndarray]:
    return list(_draw_counts(units, stream))


def _draw_counts(units: int, stream: int) -> Iterator[np.ndarray]:
    # The observed data have each unit once.
    yield np.ones((1, units))
    random = np.random.default_rng(stream)
    batch_size = max(COUNTS_AT_ONCE // units, 1)
    for start in range(0, RESAMPLES, batch_size):
        count = min(batch_size, RESAMPLES - start)
        yield random.multinomial(units, np.full(units, 1 / units), count).astype(float)
