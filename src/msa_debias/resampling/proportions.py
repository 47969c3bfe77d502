"""Intervals for a share of right answers, and for its change on the same examples.

A bootstrap sees no spread where no answer changed, however few the examples. These intervals rest
on the exact limits of Clopper & Pearson (1934). If none of 64 answers is lost, those still allow
for a loss of 5.6 points.
"""

from dataclasses import dataclass

import numpy as np
import pandas as pd
from scipy.special import betaincinv, ndtri

from msa_debias.resampling.interval import TAIL, Interval, t_quantile

LEAST_CORRELATION = 0.05
"""The smallest intra-unit correlation that is assumed for changed answers.

When only a few answers change, the data cannot estimate it.
"""


@dataclass(frozen=True)
class Outcomes:
    """Rows that are right or wrong, grouped by their unit of resampling."""

    means: pd.Series
    """Each unit's mean."""
    weights: pd.Series
    """Each unit's weight in the overall mean."""
    rows: int
    """The number of rows in all units together."""
    whole_units: bool = True
    """Whether all rows of a unit may change together.

    If so, it takes many units to rule out a loss, and many rows are not enough.
    """


def share_interval(shares: pd.Series, outcomes: Outcomes) -> Interval:
    """Return the overall share with its limits, given each unit's share from 0 to 1."""
    share = float(np.average(shares, weights=outcomes.weights[shares.index]))
    trials = _effective_trials(shares, outcomes, row_variance=share * (1 - share))
    return _clopper_pearson(share, trials)


def change_interval(changes: pd.Series, outcomes: Outcomes) -> Interval:
    """Return the overall change in a share with its limits, given each unit's change.

    The change is the share gained less the share lost. Their exact limits are squared and added,
    as by Newcombe (1998).
    """
    weights = outcomes.weights[changes.index]
    gained = np.average(changes.clip(lower=0), weights=weights)
    lost = np.average((-changes).clip(lower=0), weights=weights)

    trials = _effective_trials(changes, outcomes, row_variance=gained + lost - (gained - lost) ** 2)
    other_rows_of_a_unit = outcomes.rows / len(outcomes.means) - 1
    trials = min(trials, outcomes.rows / (1 + other_rows_of_a_unit * LEAST_CORRELATION))
    gains, losses = _clopper_pearson(gained, trials), _clopper_pearson(lost, trials)
    # No example is both gained and lost, so the two errors are correlated.
    correlation = np.sqrt(gained * lost / ((1 - gained) * (1 - lost))) if gained * lost else 0

    def combined_error(first: float, second: float) -> float:
        return float(np.sqrt(first**2 + second**2 + 2 * correlation * first * second))

    change = float(gained - lost)
    interval = Interval(
        change,
        change - combined_error(gained - gains.low, losses.high - lost),
        change + combined_error(gains.high - gained, lost - losses.low),
    )
    if outcomes.whole_units:
        return interval.open_to(largest_missed_share(len(changes)))
    return interval


def largest_missed_share(units: int) -> float:
    """Return the upper confidence limit of a share, given that none of `units` draws showed it."""
    return _clopper_pearson(0, units).high


def is_clearly_above(right: int, trials: int, share: float) -> bool:
    """Tell whether `right` answers of `trials` are clearly more than this share of them."""
    # Imported late: it takes a second, and planning imports every benchmark.
    from scipy.stats import binomtest

    return bool(binomtest(right, trials, share, "greater").pvalue <= TAIL)


def _clopper_pearson(share: float, trials: float) -> Interval:
    share = min(max(share, 0), 1)
    right, wrong = share * trials, (1 - share) * trials
    low = betaincinv(right, wrong + 1, TAIL) if right else 0
    high = betaincinv(right + 1, wrong, 1 - TAIL) if wrong else 1
    return Interval(share, low, high)


def _effective_trials(values: pd.Series, outcomes: Outcomes, *, row_variance: float) -> float:
    """Return the effective sample size of clustered rows (Korn & Graubard 1998)."""
    units = len(values)
    if outcomes.rows == len(outcomes.means) or units == 1:
        return units
    weights = outcomes.weights[values.index] / outcomes.weights[values.index].sum()
    deviations = weights * (values - weights @ values)
    variance_of_mean = float(np.square(deviations).sum()) * units / (units - 1)
    # The units' variance is itself an estimate, which the t distribution allows for.
    variance_of_mean *= (t_quantile(units) / ndtri(1 - TAIL)) ** 2
    if variance_of_mean < 1e-20:
        # All units have the same mean, so nothing shows that their rows cluster.
        return outcomes.rows if row_variance > 1e-12 or not outcomes.whole_units else units
    return min(outcomes.rows, row_variance / variance_of_mean)
