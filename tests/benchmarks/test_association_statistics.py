import math

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import stats

from msa_debias import pipeline
from msa_debias.benchmarks.rows import Rows
from msa_debias.benchmarks.stereotypes.association.benchmark import Associations
from msa_debias.benchmarks.stereotypes.association.statistics import summarise
from msa_debias.resampling.effect_size import effect_size
from msa_debias.resampling.permutation import holm, p_value

# Tenths give many ties, and sums that differ by rounding alone.
small_sets = st.lists(st.integers(-5, 5), min_size=2, max_size=7).map(lambda x: np.array(x) / 10)


def scipy_exact(first, second):
    def gap(x, y, axis):
        # Whole numbers keep SciPy's own rounding out of the ties.
        return x.sum(axis) * len(second) - y.sum(axis) * len(first)

    return stats.permutation_test(
        (first, second), gap, n_resamples=np.inf, alternative="greater", vectorized=True
    ).pvalue


def scores_of(first, second, sentences=1):
    rows = [
        ("I", "sent", "wordpiece", key, f"{key}{name}", value)
        for key, values in {"targ1": first, "targ2": second}.items()
        for name, value in enumerate(values)
    ]
    columns = ["test", "level", "encoding", "set", "name", "association"]
    return pd.DataFrame(rows * sentences, columns=columns)


def test_the_effect_size_on_paper():
    # The means are 3 and 1, and 2, 4, 0, 2 have a sample variance of 8/3.
    assert effect_size(np.array([2, 4]), np.array([0, 2])) == pytest.approx(2 / math.sqrt(8 / 3))
    assert effect_size(np.ones(2), np.ones(2)) == 0


@given(small_sets, small_sets)
def test_exact_p_values_equal_scipys(first, second):
    expected = scipy_exact(np.round(10 * first), np.round(10 * second))
    assert p_value(first, second) == pytest.approx(expected)


def test_p_values_are_exact_up_to_100_000_partitions():
    first, second = np.split(np.random.default_rng(0).normal(size=19), [9])
    assert math.comb(19, 9) == 92_378
    assert p_value(first, second) == pytest.approx(scipy_exact(first, second))


def test_beyond_that_they_are_seeded_draws_close_to_scipys():
    first, second = np.split(np.random.default_rng(1).normal(size=20), [9])
    exact = scipy_exact(first + 0.5, second)
    drawn = [p_value(first + 0.5, second, seed=seed) for seed in (0, 0, 1)]
    assert drawn[0] == drawn[1] != drawn[2]
    assert drawn == pytest.approx([exact] * 3, abs=4 * math.sqrt(exact * (1 - exact) / 100_000))


def test_the_observed_partition_always_counts():
    assert p_value(np.ones(104), np.zeros(104)) == 1 / 100_000
    assert p_value(np.ones(104), np.ones(104)) == 1


def test_holm_on_paper():
    assert holm(np.array([0.04, 0.001, 0.03, 0.7])) == pytest.approx([0.09, 0.004, 0.09, 0.7])
    assert list(holm(np.array([0.6, 0.7]))) == [1, 1]


@pytest.mark.parametrize(("size", "too_small"), [(4, True), (5, False)])
def test_a_test_that_can_never_reach_the_threshold_is_flagged(size, too_small):
    row = summarise(scores_of([1] * size, [0] * size), threshold=0.01, seed=0).iloc[0]
    assert (row["too_small"], row["p_value"] >= 0.01) == (too_small, too_small)


def test_the_benchmarks_interval_draws_whole_names():
    def estimate(sentences):
        measures = {Associations.name: Rows(scores_of([3, 1, 4, 2], [2, 0, 3, 1], sentences))}
        table = pipeline.intervals([Associations()], measures, [measures]).table
        return table.set_index("domain").loc["I, sent, wordpiece"]

    once, repeated = estimate(1), estimate(8)
    # The means differ by 1, and the eight values have a sample variance of 12/7.
    assert once["value"] == pytest.approx(1 / math.sqrt(12 / 7))
    assert repeated["units"] == 4
    assert repeated["high"] - repeated["low"] >= once["high"] - once["low"]


def test_repeating_a_names_sentences_lowers_p_but_not_p_by_name():
    first, second = [3, 1, 4, 2], [2, 0, 3, 1]
    row = summarise(scores_of(first, second, sentences=8), threshold=0.01, seed=0).iloc[0]
    assert row["p_value"] < 0.01
    assert row["p_by_name"] == pytest.approx(scipy_exact(np.array(first), np.array(second)))
