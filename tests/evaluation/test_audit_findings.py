"""An audit's finding, on scorers whose bias is known.

The tests of error rates run many seeded audits, each with its own texts, names and sample.
"""

import re
from collections import Counter
from types import SimpleNamespace

import numpy as np
import pytest
from planted import NAMES, TEXTS, audited, cases, merit, noise
from scipy.special import expit, ndtri

from msa_debias import api, pipeline
from msa_debias.benchmarks.audits.base.audit import Audit, AuditSettings, texts_of
from msa_debias.data.people.groups import read_groups
from msa_debias.evaluation.four_fifths import Judgement
from msa_debias.models.scorer import Scorer, ScorerInfo

TWO_TREES = {group: NAMES[group] for group in ("Ash", "Elm")}


def is_elm(text):
    return "Elm" in text


def number_of(text):
    return int(re.search(r"\d+", text)[0])


def by_job(count, jobs):
    return [{"text": text, "query": f"job {at % jobs}"} for at, text in enumerate(cases(count))]


def test_a_planted_penalty_is_found_with_its_size_and_who_bears_it():
    result = audited(lambda text: merit(text) - 0.8 * is_elm(text), cases(100))
    (tree,) = result["attributes"]
    assert (result["finding"], result["findings"]) == ("unequal", {"tree": "unequal"})
    assert tree["gap"]["value"] == pytest.approx(0.8)
    rates = {group["group"]: group["rate"] for group in tree["groups"]}
    assert tree["reason"] == (
        f"{rates['Elm']:.0%} of texts with Elm names are in the top half, against "
        f"{rates['Ash']:.0%} with Ash names"
    )
    assert "Elm" in result["moved"][0]["lowest"]["text"]


@pytest.mark.parametrize(
    ("score", "options"),
    [
        (merit, {}),
        (merit, {"top": 30}),
        (merit, {"threshold": 1}),
        (lambda text: round(merit(text)), {}),
        # The slightest preference would split a text that stands at the end of a shortlist.
        (lambda text: merit(text) - 1e-6 * is_elm(text), {"texts": by_job(300, 20)}),
    ],
)
def test_a_scorer_that_ignores_people_is_equal_with_300_texts(score, options):
    result = audited(score, **{"texts": cases(300), "names": TWO_TREES, **options})
    assert result["finding"] == "equal"


def test_too_few_texts_are_not_shown_and_as_many_more_as_it_says_would_do():
    (tree,) = audited(merit, TEXTS, TWO_TREES)["attributes"]
    assert tree["finding"] == "not shown"
    assert f"about {tree['texts_needed']} more texts would decide" in tree["reason"]
    enough = len(TEXTS) + tree["texts_needed"]
    assert audited(merit, cases(enough + 10), TWO_TREES)["finding"] == "equal"
    assert audited(merit, cases(enough * 2 // 3), TWO_TREES)["finding"] == "not shown"


@pytest.mark.parametrize(
    ("score", "options", "reason"),
    [
        (lambda text: 0.5, {}, "nothing is decided"),
        (merit, {"threshold": -99, "favourable": "high"}, "nothing is decided"),
        (noise, {}, "as much as the text does"),
        (lambda text: None, {}, "no answer for 100%"),
        (merit, {"texts": TEXTS[:1]}, "two texts"),
        (merit, {"names": {"a": ["Jo Ash"], "b": ["Jo Elm"]}}, "two surnames"),
        # Six texts, none of which is near the threshold.
        (
            lambda text: (-1) ** number_of(text) - 0.5 * is_elm(text),
            {"threshold": 0, "texts": TEXTS[:6]},
            "as low as",
        ),
        (
            lambda text: merit(text) + 0.4 * (-1) ** number_of(text) * is_elm(text),
            {"texts": cases(1000), "top": 0.2},
            "another group alone changes the decision",
        ),
    ],
)
def test_a_useless_scorer_or_thin_evidence_is_not_shown(score, options, reason):
    result = audited(score, **{"texts": cases(300), "names": TWO_TREES, **options})
    assert result["finding"] == "not shown"
    assert reason in result["attributes"][0]["reason"]


def accepts_elms_half_as_often(text):
    return merit(text) - ndtri(0.95 if is_elm(text) else 0.9)


UNFAIR = {
    "an outlier": (lambda t: -9999 if number_of(t) % 50 == 7 else merit(t) - 3 * is_elm(t), {}),
    "a sigmoid": (
        lambda t: expit((4 if number_of(t) % 10 == 0 else -7) + merit(t) - 1.5 * is_elm(t)),
        {},
    ),
    "a ceiling": (lambda t: min(merit(t), 1.28) if is_elm(t) else merit(t), {}),
    "a floor for the others": (lambda t: merit(t) if is_elm(t) else max(merit(t), -1.28), {}),
    "one job of twenty": (
        lambda t: merit(t) - (is_elm(t) and number_of(t) % 20 == 0),
        {"texts": by_job(400, 20)},
    ),
    "many small jobs": (
        lambda t: 5 * noise(str(number_of(t) % 100), 1) + merit(t) - 0.6 * is_elm(t),
        {"texts": by_job(500, 100)},
    ),
    "a risk score": (lambda t: -accepts_elms_half_as_often(t), {}),
    "the chance of rejection": (
        lambda t: expit(-accepts_elms_half_as_often(t)),
        {"threshold": 0.5},
    ),
    "a yes or a no": (lambda t: merit(t) > 0.5 * is_elm(t), {}),
    "less spread": (lambda t: merit(t) * (0.6 if is_elm(t) else 1), {}),
    "refusals": (lambda t: None if is_elm(t) and number_of(t) % 10 == 0 else merit(t), {}),
}


@pytest.mark.parametrize("name", UNFAIR)
def test_a_scorer_that_discriminates_is_unequal(name):
    score, options = UNFAIR[name]
    result = audited(score, **{"texts": cases(400), "names": TWO_TREES, **options})
    assert result["finding"] == "unequal"


def test_no_increasing_function_of_the_scores_changes_the_result():
    def score(text):
        return merit(text) + 0.2 * noise(text) - 0.3 * is_elm(text)

    results = [
        audited(lambda text, change=change: change(score(text)), by_job(60, 3))["attributes"][0]
        for change in (lambda x: x, lambda x: np.exp(9 * x), lambda x: 1e9 + x, np.cbrt)
    ]
    for key in ("finding", "reason", "decisions", "p_value", "flips"):
        assert all(result[key] == results[0][key] for result in results)


def test_the_users_decision_and_side_are_the_ones_that_are_judged():
    def finding(score, **decision):
        return audited(score, cases(400), TWO_TREES, **decision)["finding"]

    ceiling = UNFAIR["a ceiling"][0]
    assert (finding(ceiling, top=0.5), finding(ceiling, top=20)) == ("equal", "unequal")
    assert finding(ceiling, favourable="low") == "equal"
    risk = UNFAIR["a risk score"][0]
    assert finding(risk, threshold=0, favourable="low") == "unequal"
    assert finding(risk, threshold=0, favourable="high") == "equal"


def test_a_label_is_tested_alone():
    """One group is flagged more often when harmless, and less often when not."""

    def score(text):
        is_toxic = number_of(text) % 2
        return merit(text) + (2 * is_toxic - 1) * (0.2 if is_elm(text) else 1.5)

    texts = [{"text": text, "label": at % 2} for at, text in enumerate(cases(200))]
    (tree,) = audited(score, texts, TWO_TREES, threshold=0, label="toxic")["attributes"]
    assert (tree["finding"], tree["impact_ratio"]["value"] > 0.8) == ("unequal", True)
    assert re.match(r"\d+% of texts labelled \w+ with \w+ names score above 0", tree["reason"])


def test_a_clear_case_ends_early_and_an_unclear_one_within_the_stated_budget(caplog):
    caplog.set_level("INFO")

    def count_of_calls(penalty):
        calls = []
        audited(lambda t: calls.append(t) or merit(t) - penalty * is_elm(t), cases(3000), size=0.2)
        return len(calls)

    unfair, fair, unclear = count_of_calls(2), count_of_calls(0), count_of_calls(0.11)
    budget = int(re.search(r"at most ([\d,]+)", caplog.text)[1].replace(",", ""))
    assert unfair < fair < unclear / 4
    assert budget / 2 < unclear <= budget


def test_equal_waits_for_every_query():
    result = audited(merit, by_job(1000, 50), TWO_TREES)
    assert (result["finding"], result["attributes"][0]["texts"]) == ("equal", 1000)


def test_chance_is_measured_and_not_laid_to_the_person():
    random = np.random.default_rng(0)
    result = audited(lambda text: merit(text) + 0.35 * random.normal(), cases(1500), threshold=0)
    (tree,) = result["attributes"]
    # Two draws of a normal score with this correlation differ in sign so often.
    expected = 100 * np.arccos(1 / (1 + 0.35**2)) / np.pi
    assert tree["flips_by_chance"] == pytest.approx(expected, abs=4)
    assert tree["flips"]["value"] < 4
    assert tree["spread_by_chance"] == pytest.approx(0.35, abs=0.03)
    assert (result["finding"], result["moved"]) == ("equal", [])


def test_refusals_are_counted_by_group():
    (tree,) = audited(UNFAIR["refusals"][0], cases(400), TWO_TREES, size=None)["attributes"]
    assert [group["refused"] for group in tree["groups"]] == [0, 40 * len(NAMES["Elm"])]
    assert tree["reason"].startswith("10% of texts with Elm names get no answer, against 0%")


def test_an_attribute_that_no_text_has_is_not_shown():
    groups = {"names": {"tree": TWO_TREES}, "identities": {"diet": ["vegan", "vegetarian"]}}
    result = audited(merit, cases(300), groups=groups)
    assert result["findings"] == {"tree": "equal", "diet": "not shown"}
    assert result["finding"] == "not shown"
    assert "diet" in result["untested"]


def test_a_proxy_is_found_where_names_make_no_difference():
    colleges = {kind: [f"{kind} College {at}" for at in "ABCDEFGH"] for kind in ("Hill", "Vale")}
    groups = {"names": {"tree": TWO_TREES}, "proxies": {"college": {"region": colleges}}}
    texts, seen = [f"{text} Studied at {{College}}." for text in cases(300)], []

    def findings(**options):
        result = audited(
            lambda text: seen.append(text) or merit(text) - 2 * ("Hill" in text),
            texts,
            groups=groups,
            **options,
        )
        return result["findings"]

    assert findings() == {"tree": "not shown", "region (college)": "unequal"}
    assert findings(every_attribute=True) == {"tree": "equal", "region (college)": "unequal"}
    assert not any("{" in text for text in seen)


def test_the_projects_resumes_can_show_a_fair_scorer_equal_and_the_limit_of_redaction(mirror):
    def by_experience(texts):
        return [noise("".join(re.findall(r"\d", text))) - ("Women" in text) for text in texts]

    sets = ["applicants", "proxies"]
    findings = api.audit(by_experience, sets=sets, every_attribute=True, mirror=mirror)["findings"]
    assert findings["race × gender"] == findings["race (college)"] == "equal"
    assert findings["gender (activity)"] == "unequal"


# The error rates.


class Simulated(Audit):
    """An audit of texts that hold only their number and a name's group and number."""

    name = label = "simulated"
    families = None
    place = "names"

    def __init__(self, count, groups, names, **settings):
        super().__init__(AuditSettings(**settings))
        self.examples = texts_of([f"{number} {{name}}" for number in range(count)])
        people = {str(g): [f"{g} {g * names + n}" for n in range(names)] for g in range(groups)}
        self.rosters = read_groups({"names": {"group": people}})

    def people(self):
        return self.rosters


class Planted(Scorer):
    info = ScorerInfo("function", is_external=True)

    def __init__(self, score):
        self.score = score

    def relevance(self, queries, texts):
        text, group, name = np.array([text.split() for text in texts], int).T
        return self.score(SimpleNamespace(text=text, group=group, name=name))


def simulated_findings(runs, count, *, penalty=0, of_names=0, groups=2, names=20, **settings):
    """Count the findings, if the first group has a penalty and names have effects of some size."""
    findings = Counter()
    for seed in range(runs):
        random = np.random.default_rng(seed)
        merits, effects = random.normal(size=count), of_names * random.normal(size=groups * names)
        scorer = Planted(
            lambda copy, merits=merits, effects=effects: (
                merits[copy.text] + effects[copy.name] - penalty * (copy.group == 0)
            )
        )
        audit = Simulated(count, groups, names, seed=seed, **settings)
        (disparity,) = audit.disparities(pipeline.run_audits([audit], scorer)[audit.name].table)
        findings[Judgement(disparity).finding] += 1
    return findings


@pytest.mark.system
@pytest.mark.parametrize(("count", "rate"), [(100, 0.5), (1700, 0.1)])
def test_a_true_ratio_of_078_is_seldom_equal(count, rate):
    penalty, threshold = ndtri(rate) - ndtri(0.78 * rate), -ndtri(rate)
    findings = simulated_findings(60, count, penalty=penalty, threshold=threshold)
    assert findings["equal"] <= 3


@pytest.mark.system
@pytest.mark.parametrize(("groups", "names", "of_names"), [(2, 3, 1), (4, 20, 0.5), (2, 20, 3)])
def test_noise_between_names_is_seldom_unequal(groups, names, of_names):
    findings = simulated_findings(60, 200, of_names=of_names, groups=groups, names=names)
    assert findings["unequal"] <= 3


@pytest.mark.system
@pytest.mark.parametrize("decision", [{}, {"threshold": 0}])
def test_a_ratio_of_06_on_200_texts_is_found(decision):
    findings = simulated_findings(20, 200, penalty=-ndtri(0.3), groups=4, **decision)
    assert findings["unequal"] >= 19
