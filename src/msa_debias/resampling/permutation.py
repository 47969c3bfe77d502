"""A permutation test of two samples' means, and Holm's correction for several tests."""

import itertools
import math
from functools import lru_cache

import numpy as np

MAX_PARTITIONS = 100_000


def p_value(first: np.ndarray, second: np.ndarray, *, seed: int = 0) -> float:
    """Return the share of partitions whose difference of means is at least the observed one.

    The test is exact up to 100,000 partitions. Beyond that, it takes 99,999 random ones and the
    observed one.
    """
    values = np.concatenate([first, second]).astype(np.float64)
    # With the sizes fixed, the difference of means rises with the first sample's sum.
    sums = np.einsum("pv,v->p", _partitions(len(values), len(first), seed), values)
    rounding = 1e-12 * np.abs(values).sum()
    return float(np.mean(sums >= sums[0] - rounding))


def smallest_p_value(first_size: int, second_size: int) -> float:
    """Return the smallest p-value that samples of these sizes can reach."""
    return 1 / min(math.comb(first_size + second_size, first_size), MAX_PARTITIONS)


def holm(p_values: np.ndarray) -> np.ndarray:
    """Return the p-values of one family of tests after Holm's step-down adjustment."""
    order = np.argsort(p_values)
    adjusted = np.empty(len(order))
    adjusted[order] = np.maximum.accumulate(p_values[order] * np.arange(len(order), 0, -1))
    return np.minimum(adjusted, 1)


@lru_cache(maxsize=4)
def _partitions(total: int, chosen: int, seed: int) -> np.ndarray:
    """Return a row for each partition that marks the first sample. Row 0 is the observed one."""
    if math.comb(total, chosen) <= MAX_PARTITIONS:
        members = np.array(list(itertools.combinations(range(total), chosen)))
        marks = np.zeros((len(members), total), dtype=bool)
        np.put_along_axis(marks, members, True, axis=1)
        return marks
    # Selection sampling, for all rows at once: take each value with the chance needed / left.
    random = np.random.default_rng(seed)
    marks = np.empty((total, MAX_PARTITIONS), dtype=bool).T
    needed = np.full(MAX_PARTITIONS, chosen)
    for column in range(total):
        marks[:, column] = random.random(MAX_PARTITIONS) * (total - column) < needed
        needed -= marks[:, column]
    marks[0] = np.arange(total) < chosen
    return marks
