"""Write numbers and their intervals as text, alike in tables, on pages and in the terminal."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

import pandas as pd

MISSING = "–"


def decimal(value: float, digits: int = 1) -> str:
    """Round a number to so many decimals. A missing one becomes a dash."""
    return MISSING if pd.isna(value) else f"{value:z.{digits}f}"


def format_interval(interval: Sequence[float], format_number: Callable[[float], str]) -> str:
    """Write a value and its two limits as `value [low, high]`, or the value alone if it has none.

    `interval` holds the three numbers, and `format_number` writes each of them.
    """
    value, low, high = (MISSING if pd.isna(part) else format_number(part) for part in interval)
    return value if low == MISSING else f"{value} [{low}, {high}]"


def with_interval(estimate: Any, digits: int, *, change: bool = False) -> str:
    """Write a row of tidy estimates: its value or its `change` from the original, with limits."""
    keys = ("value", "low", "high")
    if change:
        keys = ("difference", "difference_low", "difference_high")
    return format_interval([estimate[key] for key in keys], partial(decimal, digits=digits))


def with_spread(mean: float, spread: float, digits: int = 1) -> str:
    """Write a mean over seeds as `mean ± spread`, or the mean alone if there is no spread."""
    if pd.isna(spread):
        return decimal(mean, digits)
    return f"{decimal(mean, digits)} ± {decimal(spread, digits)}"
