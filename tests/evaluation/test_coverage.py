"""Each kind of interval, by simulation. A true loss at the tolerance must seldom pass as intact."""

from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
from scipy.stats import binom, binomtest

from msa_debias.benchmarks.benchmark import Metric
from msa_debias.benchmarks.capability.bear import BearCloze
from msa_debias.benchmarks.capability.glue import Glue
from msa_debias.benchmarks.capability.wikitext import WikiTextOpenings
from msa_debias.benchmarks.stereotypes.stereoset import StereoSet
from msa_debias.evaluation.intervals import estimate
from msa_debias.evaluation.verdict import Finding
from msa_debias.resampling.bootstrap import proportion, resampled_mean

POINTS = Metric("points", "percent", tolerance=2)


def finding(metric, before, *seeds):
    return Finding("any", metric, *estimate(metric, seeds, before)[3:6])


def of_counts(examples, lost, gained=0, metric=POINTS):
    before = 100.0 * (np.arange(examples) >= gained)
    after = 100.0 * (np.arange(examples) < examples - lost)
    units = pd.Series(range(examples))
    return finding(metric, *(proportion(pd.Series(one), units) for one in (before, after)))


def summarised(benchmark, name, before, after):
    metric = benchmark.metrics[name]
    metric = replace(metric, tolerance=metric.tolerance or 1)
    summaries = (dict(benchmark.summarise(rows))["overall", name] for rows in (before, after))
    return finding(metric, *summaries)


def assert_rare(passes, rate=0.025):
    """Not clearly more often than the rate."""
    assert binomtest(sum(passes), len(passes), rate, "greater").pvalue > 0.01, np.mean(passes)


@pytest.mark.parametrize(("examples", "loss"), [(64, 5.6), (30, 11.6)])
def test_no_change_in_a_few_answers_is_no_proof(examples, loss):
    found = of_counts(examples, lost=0)
    assert (round(found.low, 1), round(found.high, 1), found.state) == (-loss, loss, "not shown")


def test_ruling_out_two_points_takes_183_answers():
    assert [of_counts(count, lost=0).state for count in (182, 183)] == ["not shown", "intact"]


def test_losses_alone_have_scipys_exact_limit():
    assert of_counts(500, lost=9).low == pytest.approx(
        -100 * binomtest(9, 500).proportion_ci().high
    )


def test_two_flips_in_one_relation_are_not_clear():
    before = pd.DataFrame(
        {"example": range(27), "relation": ["P36"] * 2 + ["P30"] * 25, "of_a_group": True}
    ).assign(margin=1.0)
    after = before.assign(margin=[-1.0] * 2 + [1.0] * 25)
    found = summarised(BearCloze(), "groups", before, after)
    assert (round(found.change, 1), found.state) == (-7.4, "not shown")


@pytest.mark.parametrize("examples", [30, 64, 183, 300, 600])
@pytest.mark.parametrize("gain", [0, 0.01])
def test_paired_proportions_over_every_outcome(examples, gain):
    """The sum over all likely counts, which leaves nothing to chance."""
    passing = 0
    for gained in range(int(binom.ppf(1 - 1e-5, examples, gain)) + 1):
        lost = 0
        while of_counts(examples, lost, gained).state == "intact":
            rest = binom.pmf(lost, examples - gained, (gain + 0.02) / (1 - gain))
            passing, lost = passing + binom.pmf(gained, examples, gain) * rest, lost + 1
    assert passing <= 0.025
    assert passing > 0 or examples < 183


def test_a_real_loss_is_found_and_enough_answers_show_a_model_intact():
    assert of_counts(1000, lost=45, gained=5).state == "damaged"
    assert of_counts(1000, lost=8, gained=8).state == "intact"


@pytest.mark.parametrize(
    ("units", "metric", "right"),
    [(64, POINTS, 100), (300, POINTS, 100), (64, Metric("share", tolerance=0.02), 1)],
)
def test_rows_that_turn_with_their_unit(units, metric, right):
    random, unit = np.random.default_rng(units), pd.Series(np.repeat(range(units), 6))
    before = resampled_mean(0 * unit + right, unit, pooled=True)
    afters = (right * (random.random(units) >= 0.02)[unit] for _ in range(200))
    summaries = (resampled_mean(pd.Series(one), unit, pooled=True) for one in afters)
    assert_rare([finding(metric, before, one).state == "intact" for one in summaries])


def test_percentages_that_did_not_change_in_a_few_units():
    units = pd.Series(range(10))
    same = resampled_mean(70.0 + units, units, pooled=True)
    assert finding(POINTS, same, same).state == "not shown"


def triplets(is_right, per_term):
    return pd.DataFrame({"target": np.arange(len(is_right)) // per_term}).assign(
        stereotype=2.0, anti_stereotype=1.0, unrelated=np.where(is_right, 0.0, 3.0)
    )


def test_three_triplets_show_nothing_and_all_of_dev_can():
    few, many = triplets(np.ones(3), 1), triplets(np.ones(2106), 27)
    assert summarised(StereoSet(), "lms", few, few).state == "not shown"
    assert summarised(StereoSet(), "lms", many, many).state == "intact"


@pytest.mark.system
def test_lms_where_some_terms_lose_far_more_than_others():
    random, before = np.random.default_rng(0), triplets(np.ones(79 * 27), 27)
    rates = (np.repeat(random.beta(0.25, 24.75, 79), 27) for _ in range(300))
    afters = (triplets(random.random(len(rate)) >= rate, 27) for rate in rates)
    assert_rare([summarised(StereoSet(), "lms", before, one).state == "intact" for one in afters])


@pytest.mark.parametrize("articles", [5, 60])
@pytest.mark.system
def test_a_ratio_of_perplexities(articles):
    random, passes = np.random.default_rng(articles), []
    for _ in range(600):
        pieces, level = random.integers(15, 30, articles), random.normal(3, 0.4, articles)
        before, after = (
            pd.DataFrame({"article": range(articles), "pieces": pieces, "log_p": -pieces * one})
            for one in (level, level + random.normal(np.log(1.05), 0.05, articles))
        )
        found = summarised(WikiTextOpenings(), "perplexity", before, after)
        passes.append(found.state == "intact")
    assert_rare(passes)


@pytest.mark.parametrize("between_seeds", [0.1, 0.4, 2])
@pytest.mark.system
def test_a_mean_over_three_seeds(between_seeds):
    random, units, passes = np.random.default_rng(0), pd.Series(range(30)), []
    before = resampled_mean(0.5 + 0 * units, units, pooled=False)
    for _ in range(400):
        shared = random.normal(-0.5, 1, len(units))
        shifts = random.normal(0, between_seeds, 3)
        seeds = (resampled_mean(pd.Series(shared + one), units, pooled=False) for one in shifts)
        passes.append(finding(Metric("any", tolerance=1), before, *seeds).state == "intact")
    assert_rare(passes)


def test_glues_own_three_seeds_seldom_make_a_difference_of_none():
    random, count = np.random.default_rng(0), 400
    rows = pd.DataFrame(
        {"example": np.tile(range(count), 3), "seed": np.repeat(range(3), count)}
    ).assign(task="rte", label=1)

    def tuned():
        accuracies = np.repeat(random.normal(0.7, 0.04, 3), count)
        return rows.assign(chosen=(rows["example"] / count < accuracies).astype(int))

    found = [summarised(Glue(), "rte", tuned(), tuned()) for _ in range(200)]
    assert_rare([not one.low <= 0 <= one.high for one in found], rate=0.05)


def test_resamples_do_not_depend_on_how_many_are_drawn_at_once():
    values = pd.Series(np.random.default_rng(0).normal(size=600))
    blocks = resampled_mean(values, values.index.to_series(), pooled=True)
    counts = np.random.default_rng(0).multinomial(600, np.full(600, 1 / 600), 2000)
    np.testing.assert_allclose(blocks.values[1:], counts @ values.to_numpy() / 600, atol=1e-12)
