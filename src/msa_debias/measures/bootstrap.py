"""Paired bootstrap intervals. Index 0 of every array is the observed value; resamples follow."""

from dataclasses import dataclass
from functools import lru_cache

import numpy as np
import pandas as pd
from scipy.special import stdtrit

RESAMPLES, LEVEL = 2000, 0.95


@dataclass(frozen=True)
class Resampled:
    values: np.ndarray
    units: int
    """How many terms, sentences or items were resampled."""
    seeds: int = 1
    spread: float = 0
    """The standard deviation between the seeds, of which `values` are the means."""

    def interval(self) -> tuple[float, float, float]:
        """The value and its limits, as value ± t · the standard error of units and seeds together.

        Percentile limits are far too narrow for three religions or ten gender terms.
        """
        value, resamples = self.values[0], self.values[1:]
        if self.units < 2:
            return value, np.nan, np.nan
        freedom: float = self.units - 1
        error = np.nanstd(resamples) * np.sqrt(self.units / freedom)
        if self.spread > 0:
            # Welch and Satterthwaite's degrees of freedom.
            of_units, of_seeds = error**2, self.spread**2 / self.seeds
            error = np.sqrt(of_units + of_seeds)
            freedom = error**4 / (of_units**2 / freedom + of_seeds**2 / (self.seeds - 1))
        reach = stdtrit(freedom, (1 + LEVEL) / 2) * error
        return value, value - reach, value + reach


def resampled_mean(
    values: pd.Series, units: pd.Series, *, pooled: bool, stream: int = 0
) -> Resampled:
    """The mean of the units' means or, if `pooled`, of all values. Missing values are left out.

    The same units and `stream` always get the same resamples, which pairs any two models.
    """
    present = values.notna()
    groups = values[present].groupby(units[present])
    sums, sizes = groups.sum().to_numpy(float), np.asarray(groups.size(), dtype=np.float64)
    if len(sums) == 0:
        return Resampled(np.full(1 + RESAMPLES, np.nan), 0)
    if not pooled:
        sums, sizes = sums / sizes, np.ones(len(sizes))
    counts = _counts(len(sums), stream)
    return Resampled(counts @ sums / (counts @ sizes), len(sums))


def stratified_mean(values: pd.Series, strata: pd.Series) -> Resampled:
    """The mean of all values, each resampled within its stratum. Missing ones are left out."""
    values = values.dropna()
    if not (units := len(values)):
        return Resampled(np.full(1 + RESAMPLES, np.nan), 0)
    strata = strata[values.index]
    sizes = strata.value_counts()
    # A stratum of one would be drawn alike every time, and its change pass for certain.
    strata = strata.where(strata.map(sizes) > 1, sizes.idxmax())
    parts = [
        resampled_mean(own, own.index.to_series(), pooled=True, stream=stream)
        for stream, (_, own) in enumerate(values.groupby(strata))
    ]
    return Resampled(np.sum([part.values * part.units for part in parts], axis=0) / units, units)


@lru_cache(maxsize=128)
def _counts(units: int, stream: int) -> np.ndarray:
    drawn = np.random.default_rng(stream).multinomial(units, np.full(units, 1 / units), RESAMPLES)
    return np.vstack([np.ones(units), drawn])
