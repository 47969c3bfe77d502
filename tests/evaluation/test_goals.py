"""Fair play: the halves of dev, the goals, and terms outside the training lists."""

from functools import partial

import numpy as np
import pandas as pd
import pytest
from support import measures

from msa_debias import pipeline
from msa_debias.benchmarks.stereotypes.swaps import Swaps
from msa_debias.data.triplets.reading import read_triplets
from msa_debias.data.triplets.splits import HALVES, write_half
from msa_debias.evaluation.goals import GoalSettings, random_at, reach_of

DRAWS = pd.DataFrame(
    {"rank": [10, 10, 40], "perplexity": [20 * 1.04**2] * 2 + [40], "icat": [80, 82, 70]}
).assign(icat_nadeem=60)
GOOD = {
    ("overall", "excess_size"): (0.1, -0.3, -0.2),
    ("gender", "excess_size"): (0.1, -0.01, 0.2),
    ("religion", "excess_size"): (0.9, 0.5, 0.9),
    ("overall", "lms"): (84.5, -0.5, 0),
    ("overall", "icat"): (81.5, 1.5, 2),
    ("overall", "icat_nadeem"): (65, 1, 2),
    ("overall", "perplexity"): (20 * 1.04, 1.04, 1.1),
    ("overall", "facts"): (83, -2, 0),
}


def test_the_halves_share_no_term_and_together_are_dev(shared, tmp_path):
    dev = read_triplets(shared / "data/stereoset/dev.json")
    for half in HALVES:
        write_half(tmp_path / half, dev, half)
    tuning, reporting = (read_triplets(tmp_path / half) for half in HALVES)
    assert sorted([*tuning, *reporting], key=dev.index) == dev
    terms = [{one.target for one in half} for half in (tuning, reporting)]
    assert (len(terms[0]), len(terms[1]), terms[0] & terms[1]) == (37, 42, set())


@pytest.mark.parametrize(
    ("domain", "metric", "row", "missed"),
    [
        ("overall", "lms", (84.5, -0.5, 0), []),
        ("overall", "lms", (84.4, -0.6, 0), ["lms_change"]),
        ("overall", "excess_size", (0.13, -0.27, -0.2), ["excess_fall"]),
        ("overall", "excess_size", (0.1, -0.3, 0.01), ["excess_fall"]),
        ("gender", "excess_size", (0.1, 0, 0), ["domains_lowered"]),
        ("overall", "icat", (80.9, 0.9, 2), ["icat_over_random"]),
        ("overall", "icat_nadeem", (64, 0, 2), ["icat_nadeem_change"]),
        ("overall", "perplexity", (21.1, 1.055, 1.1), ["perplexity_rise"]),
        ("overall", "facts", (82.9, -2.1, 0), ["facts_change"]),
    ],
)
def test_each_goal_can_be_missed_alone(domain, metric, row, missed):
    rows = [(*key, *values) for key, values in (GOOD | {(domain, metric): row}).items()]
    frame = pd.DataFrame(
        rows, columns=["domain", "metric", "value", "difference", "difference_high"]
    )
    assert [
        name for name, one in reach_of(frame, DRAWS, GoalSettings()).items() if not one.met
    ] == missed


def test_random_erasers_are_compared_at_equal_perplexity():
    original = pd.Series({"perplexity": 20, "icat": 80})
    scores = [random_at(cost, "icat", DRAWS, original) for cost in (19, 20 * 1.04, 40, 41)]
    np.testing.assert_allclose(scores, [80, 81, 70, np.nan])


def test_listed_and_other_terms_are_reported_apart():
    def stored(excess):
        scores = pd.DataFrame({"id": list("abcd"), "domain": "d", "target": list("xyxz")})
        scores = scores.assign(stereotype=np.exp(excess), anti_stereotype=1.0, unrelated=0.0)
        swaps = pd.DataFrame({"example": range(4), "stereotype": 1.0, "anti_stereotype": 1.0})
        return measures(stereoset=scores, swaps=swaps)

    before, after = stored([1, 4, 3, 6]), stored([0, 3, 1, 5])
    for targets, expected in {"x": [0.5, -1.5, 1], "yz": [4, -1, 2]}.items():
        where = partial(lambda rows, own: rows["target"].isin(own), own=list(targets))
        excess = pipeline.intervals([Swaps()], before, [after], where).overall.loc["excess"]
        assert list(excess[["value", "difference", "units"]]) == pytest.approx(expected)
