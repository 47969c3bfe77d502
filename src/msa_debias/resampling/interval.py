"""A value with its confidence limits, and the confidence level that all intervals share."""

from typing import NamedTuple

import numpy as np
from scipy.special import stdtrit

LEVEL = 0.95
TAIL = (1 - LEVEL) / 2


class Interval(NamedTuple):
    value: float
    low: float
    high: float

    def widened(self, half_width: float) -> "Interval":
        """Add an independent source of error, whose own interval has this half-width."""
        below, above = np.hypot([self.value - self.low, self.high - self.value], half_width)
        return Interval(self.value, self.value - below, self.value + above)

    def open_to(self, size: float) -> "Interval":
        """Widen the interval of a change to reach at least −`size` and +`size`.

        A limit that excludes zero stays where it is, so a significant change stays significant.
        """
        low = min(self.low, -size) if self.low <= 0 else self.low
        high = max(self.high, size) if self.high >= 0 else self.high
        return Interval(self.value, low, high)


NO_INTERVAL = Interval(np.nan, np.nan, np.nan)


def t_quantile(count: int) -> float:
    """Return the critical value of Student's t for the mean of `count` observations."""
    return float(stdtrit(count - 1, 1 - TAIL))
