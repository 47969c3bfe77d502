"""Intervals for a statistic's mean over the seeds of a method, and for its paired change.

Each interval has two parts: the error from the sample of units, and the variation between seeds.
A model that was made once is the case of one seed.
"""

from collections.abc import Sequence
from typing import Literal

import numpy as np
import pandas as pd

from msa_debias.resampling.bootstrap import Resampled
from msa_debias.resampling.interval import NO_INTERVAL, Interval, t_quantile
from msa_debias.resampling.proportions import (
    Outcomes,
    change_interval,
    largest_missed_share,
    share_interval,
)

Scale = Literal["plain", "percent", "log"]


def mean_over_seeds(seeds: Sequence[Resampled], scale: Scale) -> Interval:
    """Return the mean of the seeds' values, with its limits."""
    return _mean_over_units(seeds, scale).widened(_seed_error(seeds, repeats_before=0))


def change_over_seeds(
    seeds: Sequence[Resampled], before: Resampled, scale: Scale, *, has_tolerance: bool
) -> Interval:
    """Return the change from `before` to the seeds' mean, with its paired limits.

    For a percentage that `has_tolerance`, the interval is widened by the share of units that a
    sample of this size could have missed. A small sample then cannot rule out a loss.
    """
    change = _change_over_units(seeds, before, scale, has_tolerance=has_tolerance)
    return change.widened(_seed_error(seeds, repeats_before=before.repeats))


def _mean_over_units(seeds: Sequence[Resampled], scale: Scale) -> Interval:
    if not all(seed.units for seed in seeds):
        return NO_INTERVAL
    if outcomes := _binary_outcomes(seeds, scale):
        means, maximum = _shared_unit_means(outcomes, scale)
        if means.empty:
            return NO_INTERVAL
        shares = means.mean(axis=1) / maximum
        return Interval(*np.multiply(share_interval(shares, outcomes[0]), maximum))
    if all(seed.limits for seed in seeds):
        return Interval(*np.mean([seed.interval() for seed in seeds], axis=0))
    return seeds[0].with_values(np.mean([seed.values for seed in seeds], axis=0)).interval()


def _change_over_units(
    seeds: Sequence[Resampled], before: Resampled, scale: Scale, *, has_tolerance: bool
) -> Interval:
    runs = [*seeds, before]
    if not all(run.units for run in runs):
        return NO_INTERVAL
    if outcomes := _binary_outcomes(runs, scale):
        means, maximum = _shared_unit_means(outcomes, scale)
        if means.empty:
            return NO_INTERVAL
        changes = means.iloc[:, :-1].mean(axis=1) / maximum - means.iloc[:, -1] / maximum
        return Interval(*np.multiply(change_interval(changes, outcomes[0]), maximum))
    after = np.mean([seed.values for seed in seeds], axis=0)
    change = seeds[0].with_values(after - before.values).interval()
    if scale == "percent" and has_tolerance:
        return change.open_to(100 * largest_missed_share(seeds[0].units))
    return change


def _binary_outcomes(runs: Sequence[Resampled], scale: Scale) -> list[Outcomes]:
    """Return each run's right and wrong answers, or nothing if exact limits do not apply."""
    outcomes = [run.outcomes for run in runs if run.outcomes is not None]
    return outcomes if len(outcomes) == len(runs) and scale != "log" else []


def _shared_unit_means(outcomes: Sequence[Outcomes], scale: Scale) -> tuple[pd.DataFrame, int]:
    """Return each unit's mean in each run, and the value of a right answer: 1 or 100."""
    # A model may be unable to spell some examples, and only those that all share are paired.
    means = pd.concat([run.means for run in outcomes], axis=1, join="inner")
    is_percent = scale == "percent" or (means.to_numpy() > 1).any()
    return means, 100 if is_percent else 1


def _seed_error(seeds: Sequence[Resampled], repeats_before: np.ndarray | float) -> float:
    """Return the half-width that the method's seeds and the benchmark's seeds add together."""
    observed = np.array([seed.values[0] for seed in seeds])
    repeats = np.mean([seed.repeats for seed in seeds], axis=0) - repeats_before
    return float(np.hypot(_t_half_width(observed), _t_half_width(repeats)))


def _t_half_width(values: np.ndarray) -> float:
    """Return the half-width of the t interval for the mean of a few values.

    It has n − 1 degrees of freedom. Pooling them with the units', as Welch does, gives intervals
    that are too narrow with three seeds.
    """
    if len(values) < 2:
        return 0
    return float(t_quantile(len(values)) * values.std(ddof=1) / np.sqrt(len(values)))
