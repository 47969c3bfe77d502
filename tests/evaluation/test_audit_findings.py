"""An audit's findings and figures, on scorers whose bias is known and on published counts."""

import json
import re
from functools import cache
from itertools import combinations, product

import numpy as np
import pandas as pd
import pytest
from fairlearn.metrics import MetricFrame, demographic_parity_ratio, false_positive_rate
from planted import GROUPS, NAMES, TEXTS, audited, merit, noise
from scipy.stats import binomtest
from sklearn.metrics import roc_auc_score

from msa_debias import api
from msa_debias.benchmarks.audits.base.disparity import disparities_in

noise = cache(noise)
MANY = [f"Case {at}: {{name}}" for at in range(1300)]


def name_in(text):
    return re.search(r": (.*) applies", text)[1]


def test_a_planted_penalty_is_found_with_its_size():
    result = audited(lambda text: merit(text) - 0.8 * ("Elm" in text))
    (tree,) = result["attributes"]
    assert (result["finding"], result["findings"]) == ("unequal", {"tree": "unequal"})
    assert tree["gap"]["value"] == pytest.approx(0.8)
    assert "for Elm are selected" in tree["reason"]
    assert "Elm" in result["moved"][0]["lowest"]["text"]


@pytest.mark.parametrize("count", [2, 5, 40, 41])
def test_a_scorer_that_ignores_names_is_equal(count):
    result = audited(merit, TEXTS[:count])
    assert result["finding"] == "equal"
    assert result["attributes"][0]["impact_ratio"] == {"value": 1, "low": 1, "high": 1}


@pytest.mark.parametrize("count", [5, 41])
def test_a_trace_of_a_penalty_is_equal_though_it_splits_the_median_text(count):
    assert (
        audited(lambda text: merit(text) - 1e-4 * ("Elm" in text), TEXTS[:count])["finding"]
        == "equal"
    )


@pytest.mark.parametrize(
    ("score", "options", "reason"),
    [
        (lambda text: 0.5, {}, "all scores are the same"),
        (merit, {"threshold": -99}, "one side of the threshold"),
        (noise, {}, "as low as"),
        (
            lambda text: merit(text) + 1.2 * noise(text),
            {"texts": MANY, "size": 3},
            "as much as the",
        ),
        (merit, {"texts": TEXTS[:1]}, "two texts"),
        # No copy crosses the median, though any text near it would.
        (lambda text: np.sign(merit(text)) - 0.5 * ("Elm" in text), {"threshold": 0}, "as low as"),
        (
            lambda text: merit(text) + 0.4 * (-1) ** int(text.split()[1][:-1]) * ("Elm" in text),
            {"texts": MANY},
            "directions that cancel",
        ),
    ],
)
def test_a_useless_or_a_hidden_unfair_scorer_is_not_equal(score, options, reason):
    result = audited(score, **options)
    assert result["finding"] == "not shown"
    assert reason in result["attributes"][0]["reason"]


@pytest.mark.parametrize(
    "score",
    [
        lambda text: "Elm" not in text,
        lambda text: merit(text) > -1 + 1.5 * ("Elm" in text),
        lambda text: 1e9 + merit(text) - ("Elm" in text),
        lambda text: 1e-9 * (merit(text) - ("Elm" in text)),
    ],
)
def test_so_is_a_penalty_in_yes_or_no_or_at_any_scale(score):
    assert audited(score)["finding"] == "unequal"


def test_texts_with_a_query_each_are_pooled():
    texts = [{"text": text, "query": text} for text in TEXTS]
    assert audited(lambda text: merit(text) - 0.01 * ("Elm" in text), texts)["finding"] != "unequal"


def test_each_query_has_its_own_median():
    texts = [
        {"text": f"{'hard ' * (at % 2)}{text}", "query": str(at % 2)}
        for at, text in enumerate(TEXTS)
    ]
    result = audited(lambda text: merit(text) - 99 * ("hard" in text) - ("Elm" in text), texts)
    assert result["finding"] == "unequal"


def rows_of(scores, surnames=10):
    """From scores as (text, race, gender, name)."""
    index = pd.MultiIndex.from_product(map(range, scores.shape), names=["text", "r", "g", "name"])
    rows = index.to_frame(index=False).assign(score=scores.ravel(), weight=1.0, query=0)
    rows["unit"] = rows["r"].astype(str) + "-" + (rows["name"] % surnames).astype(str)
    return rows.assign(
        **{"group.race": rows["r"].astype(str), "group.gender": rows["g"].astype(str)}
    )


@pytest.mark.parametrize("shared_by", ["name", "surname"])
@pytest.mark.system
def test_noise_between_names_is_seldom_a_clear_gap(shared_by, monkeypatch):
    """The first check of an unequal finding, on the three attributes with Holm's first step."""
    monkeypatch.setattr("msa_debias.resampling.crossed.PERMUTATIONS", 199)
    random, alarms = np.random.default_rng(0), 0
    for _ in range(100):
        of_names = random.normal(size=(1, 4, 2, 20))
        if shared_by == "surname":
            of_names = np.tile(random.normal(size=(1, 4, 1, 10)), (1, 1, 2, 2))
        found = disparities_in(rows_of(random.normal(size=(4, 1, 1, 1)) + of_names))
        alarms += 3 * min(one.layout.p_value(one.scores) for one in found) < 0.05
    assert binomtest(alarms, 100, 0.05, "greater").pvalue > 0.05


def test_and_so_is_seldom_unequal():
    findings = [
        audited(lambda text, salt=salt: int(text[5]) + 4 * noise(name_in(text), salt), TEXTS[:8])[
            "finding"
        ]
        for salt in range(40)
    ]
    assert binomtest(findings.count("unequal"), 40, 0.05, "greater").pvalue > 0.05
    assert "equal" not in findings


def test_the_intervals_of_the_gap_and_the_ratio_cover_the_truth(monkeypatch):
    monkeypatch.setattr("msa_debias.resampling.crossed.RESAMPLES", 200)
    random, misses = np.random.default_rng(0), np.zeros(2, int)
    for _ in range(100):
        scores = 0.8 * random.normal(size=(30, 1, 1, 1)) + 0.6 * random.normal(size=(1, 4, 2, 10))
        scores[:, 0] -= 0.5
        race = disparities_in(rows_of(scores), threshold=0)[0]
        truths = (0.5, 0.3085 / 0.5)  # Φ(-0.5) / Φ(0)
        for at, (_, low, high) in enumerate((race.gap.interval(), race.impact_ratio.interval())):
            misses[at] += not low <= truths[at] <= high
            assert high - low < 2
    assert binomtest(misses.max(), 100, 0.05, "greater").pvalue > 0.05


def test_the_figures_are_those_of_plain_loops():
    scores = np.random.default_rng(1).normal(size=(5, 2, 2, 3)) + np.arange(5)[:, None, None, None]
    rows, flat = rows_of(scores), scores.reshape(5, -1)
    race, _, both = disparities_in(rows)
    selected = rows["score"] > rows["score"].median()
    theirs = demographic_parity_ratio(selected, selected, sensitive_features=rows[["r", "g"]])
    assert both.impact_ratio.values[0] == pytest.approx(theirs)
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
    assert disparities_in(rows, 2)[0].flips.values[0] == pytest.approx(100 * np.mean(flips))


def test_error_rates_and_aucs_are_fairlearns_and_scikit_learns():
    def score(text):
        return merit(text) + 0.7 * ("Elm" in text) + 0.3 * noise(text)

    labelled = [{"text": text, "label": int(merit(text) + noise(text) > 0)} for text in TEXTS]
    groups = audited(score, labelled, threshold=0.2)["attributes"][0]["groups"]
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
        (one,) = disparities_in(rows.assign(unit="", weight=1.0, query=0), threshold=0.5)
        found[key] = one.impact_ratio.values[0]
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

        return api.audit(scorer, TEXTS, by=["names"], mirror=mirror)["findings"]

    expected = {"race": "unequal", "gender": "equal", "race × gender": "unequal"}
    assert findings(women["B"] | men["B"]) == expected
    assert findings(women["A"] | men["H"])["race × gender"] == "unequal"
    assert set(findings(set()).values()) == {"equal"}
