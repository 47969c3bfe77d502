"""One sentence-level association test's 100,000 draws, beside SciPy's."""

from collections.abc import Iterator
from functools import partial

import numpy as np
from harness import Run, Timing, require_close, timed
from scipy.stats import permutation_test

from msa_debias.resampling.permutation import MAX_PARTITIONS, p_value


def compare(_: Run) -> Iterator[Timing]:
    sets = tuple(np.random.default_rng(0).normal([[0.2], [0.0]], size=(2, 104)))
    options = {"n_resamples": MAX_PARTITIONS - 1, "alternative": "greater", "rng": 0}
    baseline_s, theirs = timed(partial(permutation_test, sets, mean_gap, **options))
    ours_s, ours = timed(lambda: p_value(sets[0], sets[1]))
    require_close("The p-values", ours - theirs.pvalue, 0.01)
    yield Timing("permutation", baseline_s, ours_s, "104 + 104 sentences")


def mean_gap(first: np.ndarray, second: np.ndarray, axis: int) -> np.ndarray:
    gap: np.ndarray = first.mean(axis) - second.mean(axis)
    return gap
