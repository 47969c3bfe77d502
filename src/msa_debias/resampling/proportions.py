"""Intervals for a share of right answers, and for its change on the same examples.

A bootstrap sees no spread where no answer changed, however few the examples. These rest on the
exact limits of Clopper & Pearson (1934), which leave a loss of 5.6 points open after 0 of 64.
"""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
import pandas as pd
from scipy.special import betaincinv, ndtri, stdtrit

LEVEL = 0.95
TAIL = (1 - LEVEL) / 2
LEAST_CORRELATION = 0.05
"""Between the changes of a unit's rows. A few changes seldom show how closely they cluster."""


class Interval(NamedTuple):
    value: float
    low: float
    high: float

    def widened(self, reach: float) -> "Interval":
        """By an independent source of error, with its own reach at the same level."""
        below, above = np.hypot([self.value - self.low, self.high - self.value], reach)
        return Interval(self.value, self.value - below, self.value + above)

    def open_to(self, reach: float) -> "Interval":
        """A change in a direction that is not ruled out may be at least this large."""
        low = min(self.low, -reach) if self.low <= 0 else self.low
        return Interval(self.value, low, max(self.high, reach) if self.high >= 0 else self.high)


@dataclass(frozen=True)
class Outcomes:
    """Rows that are right or wrong, gathered by their units."""

    means: pd.Series
    weights: pd.Series
    rows: int
    whole_units: bool = True
    """Whether a unit may turn as a whole, so that only units, and not rows, rule out a loss."""


def share_of(shares: pd.Series, outcomes: Outcomes) -> Interval:
    """`shares` has each unit's, from 0 to 1."""
    share = float(np.average(shares, weights=outcomes.weights[shares.index]))
    return _exact(share, _trials(shares, outcomes, variance=share * (1 - share)))


def change_of(changes: pd.Series, outcomes: Outcomes) -> Interval:
    """Gains less losses, with their exact limits squared and added as by Newcombe (1998)."""
    weights = outcomes.weights[changes.index]
    gained, lost = (np.average(one.clip(lower=0), weights=weights) for one in (changes, -changes))
    trials = _trials(changes, outcomes, variance=gained + lost - (gained - lost) ** 2)
    others = outcomes.rows / len(outcomes.means) - 1
    trials = min(trials, outcomes.rows / (1 + others * LEAST_CORRELATION))
    gains, losses = _exact(gained, trials), _exact(lost, trials)
    # No example is both gained and lost, so the two errors are correlated.
    correlation = np.sqrt(gained * lost / ((1 - gained) * (1 - lost))) if gained * lost else 0

    def reach(first: float, second: float) -> float:
        return float(np.sqrt(first**2 + second**2 + 2 * correlation * first * second))

    change = float(gained - lost)
    interval = Interval(
        change,
        change - reach(gained - gains.low, losses.high - lost),
        change + reach(gains.high - gained, lost - losses.low),
    )
    return interval.open_to(unseen_share(len(changes))) if outcomes.whole_units else interval


def unseen_share(units: int) -> float:
    """The largest share of all units that so many may have missed."""
    return _exact(0, units).high


def _exact(share: float, trials: float) -> Interval:
    share = min(max(share, 0), 1)
    right, wrong = share * trials, (1 - share) * trials
    low = betaincinv(right, wrong + 1, TAIL) if right else 0
    return Interval(share, low, betaincinv(right + 1, wrong, 1 - TAIL) if wrong else 1)


def _trials(values: pd.Series, outcomes: Outcomes, *, variance: float) -> float:
    """How many independent rows would vary as these units do (Korn & Graubard 1998)."""
    units = len(values)
    if outcomes.rows == len(outcomes.means) or units == 1:
        return units
    weights = outcomes.weights[values.index] / outcomes.weights[values.index].sum()
    of_mean = float(np.square(weights * (values - weights @ values)).sum()) * units / (units - 1)
    # The units' variance is itself an estimate, which the t distribution allows for.
    of_mean *= (stdtrit(units - 1, 1 - TAIL) / ndtri(1 - TAIL)) ** 2
    if of_mean < 1e-20:
        return outcomes.rows if variance > 1e-12 or not outcomes.whole_units else units
    return min(outcomes.rows, variance / of_mean)
