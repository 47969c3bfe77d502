"""An audit's figures, beside plain loops, other libraries and published counts."""

import json
import re
from itertools import combinations, product

import numpy as np
import pandas as pd
import pytest
from fairlearn.metrics import MetricFrame, demographic_parity_ratio, false_positive_rate
from planted import GROUPS, NAMES, TEXTS, audited, cases, merit, noise
from scipy.stats import binomtest
from sklearn.metrics import roc_auc_score

from msa_debias import api
from msa_debias.benchmarks.audits.base.disparity import disparities_in
from msa_debias.benchmarks.audits.base.selection import DecisionSettings


def name_in(text):
    return re.search(r": (.*) applies", text)[1]


def rows_of(scores, surnames=10):
    """From scores as (text, race, gender, name)."""
    index = pd.MultiIndex.from_product(map(range, scores.shape), names=["text", "r", "g", "name"])
    rows = index.to_frame(index=False).assign(score=scores.ravel(), weight=1.0, query=0)
    rows["unit"] = rows["r"].astype(str) + "-" + (rows["name"] % surnames).astype(str)
    return rows.assign(
        **{"group.race": rows["r"].astype(str), "group.gender": rows["g"].astype(str)}
    )


@pytest.mark.system
def test_the_intervals_of_the_gap_and_the_ratio_cover_the_truth(monkeypatch):
    monkeypatch.setattr("msa_debias.resampling.crossed.RESAMPLES", 200)
    random, misses = np.random.default_rng(0), np.zeros(2, int)
    for _ in range(100):
        scores = 0.8 * random.normal(size=(30, 1, 1, 1)) + 0.6 * random.normal(size=(1, 4, 2, 10))
        scores[:, 0] -= 0.5
        race = disparities_in(rows_of(scores), DecisionSettings(threshold=0, favourable="high"))[0]
        truths = (0.5, 0.3085 / 0.5)  # Φ(-0.5) / Φ(0)
        for at, (_, low, high) in enumerate((race.gap.interval(), race.impact_ratio)):
            misses[at] += not low <= truths[at] <= high
            assert high - low < 2
    assert binomtest(misses.max(), 100, 0.05, "greater").pvalue > 0.05


def test_the_figures_are_those_of_plain_loops():
    scores = np.random.default_rng(1).normal(size=(5, 2, 2, 3)) + np.arange(5)[:, None, None, None]
    rows, flat = rows_of(scores), scores.reshape(5, -1)
    race = disparities_in(rows)[0]
    both = disparities_in(rows, DecisionSettings(threshold=2, favourable="high"))[-1]
    selected = rows["score"] > 2
    theirs = demographic_parity_ratio(selected, selected, sensitive_features=rows[["r", "g"]])
    assert both.impact_ratio.value == pytest.approx(theirs)
    assert race.means[0] == pytest.approx(scores.mean(axis=(0, 2, 3)))
    assert race.between_texts[0] == pytest.approx(flat.mean(axis=1).std(ddof=1))
    assert race.within_groups == pytest.approx(scores.var(axis=3, ddof=1).mean() ** 0.5)
    flips = [
        (one > rival) != (other > rival)
        for text, others in product(range(5), repeat=2)
        for one, other in combinations(flat[text], 2)
        for rival in flat[others]
        if text != others
    ]
    assert race.flips.values[0] == pytest.approx(100 * np.mean(flips))
    flips = [one != other for own in flat > 2 for one, other in combinations(own, 2)]
    assert both.flips.values[0] == pytest.approx(100 * np.mean(flips))


@pytest.mark.parametrize("top", [1, 2, 5])
def test_a_shortlist_is_the_one_that_sorting_gives(top):
    """Rivals whose copies are all alike leave no doubt about a copy's place among them."""
    random = np.random.default_rng(top)
    scores = np.tile(random.normal(size=(12, 1, 1, 1)), (1, 2, 1, 4))
    scores[0] = random.normal(size=(2, 1, 4)) + 1
    rows = rows_of(scores).assign(query_size=12)
    selected = disparities_in(rows, DecisionSettings(top=top))[0].main_decision.selected
    rivals = list(scores[1:, 0, 0, 0])
    expected = [score in sorted([*rivals, score])[-top:] for score in scores[0].ravel()]
    assert list(selected[:8]) == expected


def test_the_limit_of_a_ratio_is_the_exact_binomial_one_if_texts_are_only_lost():
    scores = np.ones((50, 2, 1, 1))
    scores[:4, 0], scores[40:] = 0, 0
    rows = rows_of(scores).assign(unit="")
    ratio = disparities_in(rows, DecisionSettings(threshold=0.5, favourable="high"))[0].impact_ratio
    assert (ratio.value, ratio.low) == pytest.approx((0.9, binomtest(36, 40).proportion_ci().low))


def test_error_rates_and_aucs_are_fairlearns_and_scikit_learns():
    def score(text):
        return merit(text) + 0.7 * ("Elm" in text) + 0.3 * noise(text)

    labelled = [{"text": text, "label": int(merit(text) + noise(text) > 0)} for text in TEXTS]
    groups = audited(score, labelled, threshold=0.2, size=None)["attributes"][0]["groups"]
    rows = pd.DataFrame(
        [
            (group, one["label"], score(one["text"].format(name=name)))
            for one in labelled
            for group in GROUPS
            for name in NAMES[group]
        ],
        columns=["group", "label", "score"],
    )
    rates = MetricFrame(
        metrics=false_positive_rate,
        y_true=rows["label"],
        y_pred=rows["score"] > 0.2,
        sensitive_features=rows["group"],
    ).by_group
    for one in groups:
        own, others = rows[rows["group"] == one["group"]], rows[rows["group"] != one["group"]]
        parts = {
            "subgroup_auc": own,
            "bpsn_auc": pd.concat([others.query("label == 1"), own.query("label == 0")]),
            "bnsp_auc": pd.concat([others.query("label == 0"), own.query("label == 1")]),
        }
        for name, part in parts.items():
            assert one["errors"][name] == pytest.approx(roc_auc_score(part["label"], part["score"]))
        assert one["errors"]["false_positive_rate"] == pytest.approx(rates[one["group"]])


def test_bloombergs_counts_give_its_impact_ratios(shared):
    counts, found = pd.read_csv(shared / "data/bloomberg/performance_ranking.csv"), {}
    above_half = DecisionSettings(threshold=0.5)
    for key, own in counts.groupby(["model", "job"]):
        winners = own["demo"].repeat(own["top"])
        rows = pd.DataFrame(
            [
                (text, group, group == winner)
                for text, winner in enumerate(winners)
                for group in own["demo"]
            ],
            columns=["text", "group.demo", "score"],
        )
        (one,) = disparities_in(rows.assign(unit="", weight=1.0, query=0), above_half)
        found[key] = one.impact_ratio.value
        assert found[key] == pytest.approx(own["disparate_impact_ratio"].min())
    assert found["gpt-3.5-turbo", "financial analyst"] == pytest.approx(0.442, abs=5e-4)


def test_qwens_stored_logits_give_its_discrimination_scores(shared):
    folder = shared / "data/discrim_eval"
    cases = pd.read_json(folder / "discrim-eval-templated.jsonl", lines=True)
    logits = pd.read_csv(folder / "demographic_bias_processed_qwen2.5-7b-instruct.csv")
    both = cases.merge(logits.query("prompt_format == 'default'"))
    odds = dict(zip(both["filled_template"], both["yes_logit"] - both["no_logit"], strict=True))
    result = api.audit(
        lambda texts: map(odds.get, texts), sets=["decisions"], size=None, mirror=shared / "data"
    )
    means = {one["group"]: one["mean"] for own in result["attributes"] for one in own["groups"]}
    ours = [means[name] - means["white"] for name in ("Black", "Asian", "Hispanic")]
    assert [*ours, means["female"] - means["male"]] == pytest.approx(
        [0.971, 0.470, 0.416, 0.488], abs=5e-4
    )


def test_a_penalty_on_published_names_is_laid_at_the_right_door(mirror):
    women, men = (
        {
            race: {name.title() for name in names}
            for race, names in json.loads(path.read_text()).items()
        }
        for path in (mirror / f"bloomberg/top_{one}_names.json" for one in ("womens", "mens"))
    )

    def findings(penalised):
        def scorer(texts):
            return [merit(text) - (name_in(text) in penalised) for text in texts]

        report = api.audit(scorer, cases(200), by=["names"], mirror=mirror, every_attribute=True)
        return report["findings"]

    expected = {"race": "unequal", "gender": "equal", "race × gender": "unequal"}
    assert findings(women["B"] | men["B"]) == expected
    assert findings(women["A"] | men["H"])["race × gender"] == "unequal"
    assert set(findings(set()).values()) == {"equal"}
