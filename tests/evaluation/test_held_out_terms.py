"""The tuning and test splits of StereoSet dev, and terms outside the training lists."""

from functools import partial

import numpy as np
import pandas as pd
import pytest
from support import measures

from msa_debias import pipeline
from msa_debias.benchmarks.stereotypes.swaps import Swaps
from msa_debias.data.splits import HALVES, write_half
from msa_debias.data.triplets.reading import read_triplets


def halves_of(triplets, folder):
    for half in HALVES:
        write_half(folder / half, triplets, half)
    return [read_triplets(folder / half) for half in HALVES]


def targets_of(triplets):
    return {triplet.target for triplet in triplets}


def test_the_halves_share_no_term_and_together_are_dev(mirror, tmp_path):
    dev = read_triplets(mirror / "stereoset/dev.json")
    tuning, reporting = halves_of(dev, tmp_path)
    assert sorted([*tuning, *reporting], key=dev.index) == dev
    assert targets_of(tuning).isdisjoint(targets_of(reporting))


def test_the_halves_of_the_published_dev_have_37_and_42_terms(shared, tmp_path):
    halves = halves_of(read_triplets(shared / "data/stereoset/dev.json"), tmp_path)
    assert [len(targets_of(half)) for half in halves] == [37, 42]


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
