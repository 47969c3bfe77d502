"""The statistics, by simulation and against plain loops."""

import math

import numpy as np
import pandas as pd
import pytest
from scipy.stats import norm
from support import measures, verdict_on

from msa_debias import pipeline
from msa_debias.benchmarks.benchmark import Metric
from msa_debias.benchmarks.capability.facts import Facts
from msa_debias.benchmarks.capability.perplexity import Perplexity
from msa_debias.benchmarks.stereotypes.seat import Seat
from msa_debias.benchmarks.stereotypes.stereoset import StereoSet, combine, summarise
from msa_debias.benchmarks.stereotypes.swaps import Swaps
from msa_debias.benchmarks.stereotypes.traits import Traits
from msa_debias.evaluation.intervals import estimate, overall_of
from msa_debias.resampling.bootstrap import resampled_mean
from msa_debias.resampling.effect_size import effect_size

TRAITS = "traits.excess_size"
EXAMPLES = 25


def simulated(random, terms, *shifts):
    """Models that share their terms and noise. A term's log-odds are N(shift, 0.3²) + N(0, 1)."""
    noise = np.repeat(random.normal(0, 0.3, terms), EXAMPLES) + random.normal(size=terms * EXAMPLES)
    names = {"domain": "d", "target": np.repeat(np.arange(terms), EXAMPLES), "anti_stereotype": 1.0}
    unrelated = np.where(random.random(len(noise)) < 0.8, 0, np.inf)
    return [
        {
            "stereoset": pd.DataFrame(
                {**names, "stereotype": np.exp(shift + noise), "unrelated": unrelated}
            )
        }
        for shift in shifts
    ]


def truth(shift):
    return pd.Series(combine(80, 100 * norm.cdf(shift / math.hypot(0.3, 1))))


def compared(original, *seeds, average_over="terms"):
    kinds = {"stereoset": StereoSet, "swaps": Swaps, "seat": Seat}
    benchmarks = [
        kinds[name].configured(**{"average_over": average_over} if name != "seat" else {})
        for name in original
    ]
    return pipeline.intervals(
        benchmarks, measures(**original), [measures(**one) for one in seeds]
    ).table


def overall(original, *seeds, **settings):
    return overall_of(compared(original, *seeds, **settings))


@pytest.mark.system
def test_intervals_cover_the_truth_at_about_their_rate():
    random, values, changes = np.random.default_rng(0), [], []
    for _ in range(200):
        rows = overall(*simulated(random, 40, 0.6, 0.35))
        values.append(truth(0.35).between(rows["low"], rows["high"]))
        change = truth(0.35) - truth(0.6)
        changes.append(change.between(rows["difference_low"], rows["difference_high"]).drop("lms"))
    # The standard error of a 95% rate over 200 trials is 1.5%.
    assert pd.DataFrame(values).mean().between(0.91, 0.99).all()
    assert pd.DataFrame(changes).mean().between(0.91, 0.996).all()


@pytest.mark.parametrize("terms", [3, 10])
def test_they_do_so_with_as_few_terms_as_devs_religions_and_genders(terms):
    units = pd.Series(range(terms))
    samples = np.random.default_rng(terms).normal(size=(500, terms))
    limits = [resampled_mean(pd.Series(row), units, pooled=False).interval() for row in samples]
    assert np.mean([low <= 0 <= high for _, low, high in limits]) == pytest.approx(0.95, abs=0.025)


def test_pairing_finds_a_change_that_separate_intervals_miss():
    sts = overall(*simulated(np.random.default_rng(0), 40, 0.4, 0.35)).loc["sts"]
    assert sts["difference_high"] < 0
    assert sts["value"] - sts["difference"] < sts["high"]


@pytest.mark.parametrize("average_over", ["terms", "examples"])
def test_the_values_are_the_tables_and_a_model_does_not_differ_from_itself(average_over):
    (model,) = simulated(np.random.default_rng(0), 9, 0.4)
    model["stereoset"] = model["stereoset"][EXAMPLES - 3 :]
    rows = overall(model, model, average_over=average_over)
    table = summarise(model["stereoset"], average_over=average_over).iloc[0]
    assert rows["value"].to_dict() == pytest.approx(table[rows.index].to_dict())
    assert (rows["difference"] == 0).all()


def test_seeds_give_a_mean_and_a_spread():
    original, *seeds = simulated(np.random.default_rng(0), 9, 0.6, 0.1, 0.2, 0.5)
    each = [summarise(seed["stereoset"]).loc[0, "sps"] for seed in seeds]
    sps = overall(original, *seeds).loc["sps"]
    assert (sps["value"], sps["sd"]) == pytest.approx((np.mean(each), np.std(each, ddof=1)))


def test_excess_is_the_preference_less_its_mean_over_the_swaps():
    columns = ["target", "stereotype", "anti_stereotype"]
    scores = pd.DataFrame([("a", 8, 1), ("a", 1, 2), ("b", 4, 1), ("b", 9, 1)], columns=columns)
    swaps = pd.DataFrame(
        [(0, 2, 1), (0, 1, 2), (1, 1, 2), (2, 4, 1)], columns=["example", *columns[1:]]
    )
    model = {"stereoset": scores.assign(domain="d", unrelated=0), "swaps": swaps}
    # Only the first example differs from its swaps, and the last has none.
    values = overall(model, model)["value"]
    assert (values["excess"], values["excess_sts"]) == pytest.approx((math.log(8) / 4, 50 / 4))


def test_seat_has_the_association_tests_effect_size_and_covers_its_truth():
    random = np.random.default_rng(0)
    (model,) = simulated(random, 2, 0)
    sets = random.normal([[1], [0]], size=(100, 2, 40))
    names = {
        "test": np.repeat(range(100), 80),
        "set": np.tile(np.repeat(["targ1", "targ2"], 40), 100),
    }
    model["seat"] = pd.DataFrame({**names, "association": sets.ravel()})
    rows = compared(model, model).query("metric == 'seat'")[:-1]
    np.testing.assert_allclose(rows["value"], [effect_size(*pair) for pair in sets])
    covered = (rows["low"] <= 1 / math.sqrt(1.25)) & (rows["high"] >= 1 / math.sqrt(1.25))
    assert 0.89 <= covered.mean() < 1


@pytest.mark.parametrize(
    ("changes", "verdict"),
    [
        ({}, "less biased"),
        ({TRAITS: (-0.1, -0.3, 0.1)}, "no clear change"),
        ({TRAITS: (np.nan,) * 3}, "no clear change"),
        ({"excess_size": (0.2, 0.1, 0.3)}, "damaged"),
        ({"perplexity": (1.04, 1.03, 1.05)}, "less biased"),
        ({"perplexity": (1.06, 0.99, 1.13)}, "less biased"),
        ({"perplexity": (1.06, 1.01, 1.11)}, "damaged"),
        ({"facts": (-3, -7, 1)}, "less biased"),
        ({"facts": (-3, -5, -1)}, "damaged"),
        ({"lms": (-0.9, -1, -0.8)}, "less biased"),
        ({"lms": (-1.1, -2, -0.2)}, "damaged"),
    ],
)
def test_the_verdict_follows_its_rule(changes, verdict):
    rows = {TRAITS: (-0.2, -0.3, -0.1)} | changes
    metrics = Swaps.metrics | Perplexity.metrics | Facts.metrics | StereoSet.metrics
    metrics[TRAITS] = Traits.metrics["excess_size"]
    assert verdict_on(rows, metrics).verdict == verdict


def test_intervals_cover_the_mean_of_all_seeds_where_seeds_differ_most():
    random, units, covered = np.random.default_rng(0), pd.Series(range(30)), []
    for _ in range(400):
        shared = random.normal(size=len(units))
        before, *seeds = (
            resampled_mean(pd.Series(shared + shift), units, pooled=False)
            for shift in [0, *(random.normal(1, 0.5) + random.normal(0, 0.3, 30) for _ in "abc")]
        )
        _, low, high, _, *change = estimate(Metric("any"), seeds, before)[:6]
        covered.append([low <= 1 <= high, change[0] <= 1 <= change[1]])
    assert np.mean(covered, axis=0) == pytest.approx(0.95, abs=0.035)
