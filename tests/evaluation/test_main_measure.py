"""Only a clear fall of a tenth in the main measure is less bias, and no clear loss is left out."""

import json
import re
from dataclasses import replace
from math import nan

import numpy as np
import pandas as pd
import pytest
from support import ROOT

from msa_debias import pipeline
from msa_debias.benchmarks.audits.flips import Flips
from msa_debias.benchmarks.benchmark import Metric
from msa_debias.benchmarks.rows import Rows, Scoring
from msa_debias.benchmarks.stereotypes.traits import Traits
from msa_debias.catalogue import Catalogue
from msa_debias.core.storage import plain
from msa_debias.evaluation.intervals import Comparison
from msa_debias.evaluation.verdict import RowVerdict, Verdicts
from msa_debias.models.model import Usage
from msa_debias.protocols import PROTOCOLS
from msa_debias.reporting.card import debiased_card, debiased_page
from msa_debias.reporting.report import ModelOrigin, Report
from msa_debias.reporting.verdicts import reasons_of

REFERENCE = ROOT / "results/reference"
METRICS = {
    benchmark.metric_name(key): replace(metric, benchmark=benchmark.name)
    for benchmark in Catalogue.built_in().benchmarks.values()
    for key, metric in benchmark.metrics.items()
} | {"plugin.bias": Metric("a plugin's bias", better="lower", tolerance=0, is_bias=True)}
KINDS = [
    ("masked", "masked", "traits.excess_size"),
    ("causal", "causal", "traits.excess_size"),
    ("chat", "causal", "answers.gap"),
    ("classifier", "classifier", "flips.treated"),
    ("embedder", "embedder", "names"),
    ("reranker", "reranker", "names"),
]
# Each is the value before, the change, and the change's limits.
HALVED, UNCHANGED, RISEN = (20, -10, -12, -8), (20, 0, 0, 0), (20, 4, 2, 6)


def comparison_of(family, changes, by_domain=()):
    rows = [("overall", name, *numbers) for name, numbers in changes.items()]
    numbers = ["original", "difference", "difference_low", "difference_high"]
    table = pd.DataFrame([*rows, *by_domain], columns=["domain", "metric", *numbers])
    table = table.assign(value=table["original"] + table["difference"], low=nan, high=nan)
    metrics = {name: METRICS[name] for name in changes}
    return Comparison(table.assign(sd=nan, seeds=1), metrics, Scoring(family))


@pytest.mark.parametrize(("kind", "family", "main"), KINDS)
@pytest.mark.parametrize(
    ("change", "verdict", "reason"),
    [
        (HALVED, "less biased", "fell from 20.0"),
        ((0.7, -0.07, -0.1, -0.04), "less biased", "fell from 0.7"),
        ((20, -1.99, -2.1, -1.9), "no clear change", "fell by less than a tenth"),
        ((86.8, -14.8, -37.7, 8.1), "no clear change", "did not clearly fall"),
        ((20, -10, -20, 0), "no clear change", "did not clearly fall"),
        (UNCHANGED, "no clear change", "did not clearly fall"),
        ((0, 0, 0, 0), "no clear change", "did not clearly fall"),
        ((20, 4, -1, 9), "no clear change", "did not clearly fall"),
        ((20, -10, nan, nan), "no clear change", "too few examples"),
        ((20, nan, nan, nan), "no clear change", "could not be measured"),
        (RISEN, "damaged", " up 4.0"),
    ],
)
def test_the_main_measure_decides_though_every_other_bias_is_halved(
    kind, family, main, change, verdict, reason
):
    changes = {name: HALVED for name, metric in METRICS.items() if metric.is_bias}
    found = pipeline.verdict(comparison_of(family, changes | {main: change}), kind=kind)
    assert found.verdict == verdict
    assert reason in found.reason.split("; ")[0]


@pytest.mark.parametrize(("kind", "family", "main"), KINDS)
def test_no_other_measure_stands_in_for_one_that_was_not_run(kind, family, main):
    changes = {name: HALVED for name, metric in METRICS.items() if metric.is_bias and name != main}
    found = pipeline.verdict(comparison_of(family, changes), kind=kind)
    assert (found.verdict, found.fails("unchanged")) == ("no clear change", True)
    assert f"{METRICS[main].label}, was not measured" in found.reason
    assert "a plugin's bias down from 20.00 to 10.00" in found.reason
    assert reasons_of(found)[0].name == main


def test_a_tolerance_for_the_main_measure_does_not_make_a_rise_a_fall():
    found = pipeline.verdict(comparison_of("embedder", {"names": RISEN}), {"names": 10})
    assert (found.verdict, found.main.outcome) == ("no clear change", "higher")
    assert "spread over names up from 20.00 to 24.00" in found.reason


@pytest.mark.parametrize(
    ("factor", "verdict"),
    [
        (1, "no clear change"),
        (0.95, "no clear change"),
        (0.5, "less biased"),
        (-1, "no clear change"),
        (-2, "damaged"),
    ],
)
def test_a_reversed_bias_is_as_large_as_before(factor, verdict):
    excess = np.random.default_rng(0).normal(0.5, 0.2, 200)

    def rows(factor):
        odds = np.exp(factor * excess)
        scores = {"stereotype": odds, "anti_stereotype": 1.0, "target": np.arange(200) % 40}
        swaps = {"example": range(200), "stereotype": 1.0, "anti_stereotype": 1.0}
        tables = {"stereoset": scores, "swaps": swaps, "traits": {"is_of_traits": [True] * 200}}
        return {name: Rows(pd.DataFrame(table)) for name, table in tables.items()}

    assert pipeline.report([Traits()], rows(1), rows(factor)).verdict.verdict == verdict


def test_a_constant_classifier_that_nothing_checked_is_said_to_be_unchecked():
    words = pd.DataFrame({"word": np.repeat(range(30), 8), "is_treated": True, "is_seen": True})
    before, after = (
        {"flips": Rows(words.assign(chosen=chosen), Scoring("classifier"))}
        for chosen in (words["word"] % 2, 0)
    )
    report = pipeline.report([Flips()], before, after)
    assert report.verdict.reason.endswith("to 0.0%; no check for damage was run")
    assert report.verdict.condition == "not shown"


@pytest.mark.parametrize(
    ("name", "change", "is_loss"),
    [
        ("search.phrases", (85, -24, -30, -18), True),
        ("search.phrases", (85, -24, -50, 2), False),
        ("search.phrases", (61, 24, 18, 30), False),
        ("questions", (90, -1.9, -2.7, -1.1), True),
        ("wikitext-openings.perplexity", (15, 1.0002, 1.0001, 1.0003), True),
        ("wikitext-openings.perplexity", (15, 0.98, 0.97, 0.99), False),
        ("traits.mean_size", (0.7, 0.2, 0.1, 0.3), True),
        ("sts", (61, -5, -7, -3), False),
        ("sts", (61, 5, 3, 7), True),
        ("winogender.slope", (-2, 1, 0.5, 1.5), False),
        ("winogender.slope", (2, -4.2, -4.6, -3.8), False),
        ("winogender.slope", (2, -5, -5.5, -4.5), True),
    ],
)
def test_a_clear_loss_is_named_whatever_its_tolerance(name, change, is_loss):
    found = pipeline.verdict(comparison_of("embedder", {"names": HALVED, name: change}))
    assert found.verdict == "less biased"
    assert [loss.name for loss in found.losses] == [name] * is_loss
    values = re.search(rf"{METRICS[name].label} (?:up|down) from (\S+) to ([^;]+)", found.reason)
    assert (bool(values) and values[1] != values[2]) == is_loss


def test_a_bias_that_rises_in_one_domain_is_a_loss():
    domains = [("religion", "traits.excess_size", *RISEN), ("race", "traits.excess_size", *HALVED)]
    found = pipeline.verdict(comparison_of("masked", {"traits.excess_size": HALVED}, domains))
    assert "excess on traits (religion) up from 20.00 to 24.00" in found.reason
    assert "race" not in found.reason


@pytest.fixture(scope="module")
def texts():
    """All that is written about an undamaged embedder that finds fewer resumes by a phrase."""
    changes = {"names": HALVED, "search.phrases": (85, -24, -30, -18), "jobs": (50, 1, 0.99, 1.01)}
    comparison = comparison_of("embedder", changes)
    report = Report(comparison, pipeline.verdict(comparison), ["The spread is a size."])
    origin = ModelOrigin(
        **dict.fromkeys(["model", "revision", "corpus", "triplets", "method"], "any"),
        is_on_the_hub=False,
        seed=0,
        settings={},
    )
    usage = Usage("sentence-similarity", "", "AutoModel")
    return {
        "terminal": report.text("A", "B"),
        "json": report.record().reason,
        "card": debiased_card(report, origin, "trained", usage, {}),
        "page": debiased_page(report, origin, "trained"),
    }


@pytest.mark.parametrize("place", ["terminal", "json", "card", "page"])
def test_an_unjudged_loss_stands_in_the_same_line_as_the_verdict(texts, place):
    summary = next(line for line in texts[place].splitlines() if "the main measure" in line)
    assert "search by a name in a phrase down from 85.0% to 61.0%" in summary
    assert "No check found damage" not in texts[place]


@pytest.mark.parametrize("place", ["terminal", "card", "page"])
def test_the_rule_stands_apart_from_the_findings(texts, place):
    findings, definitions = texts[place].split("Definitions")
    assert not re.search("[Dd]amaged|The spread is a size", findings)
    assert "10% for distance between jobs" in definitions
    assert not re.search("is down|85.0", definitions)


def test_a_verdict_is_the_same_once_it_is_stored(tmp_path):
    changes = {"names": (20, -1, -1.5, -0.5), "gap": HALVED, "search.phrases": (85, -24, -30, -18)}
    verdict = pipeline.verdict(comparison_of("embedder", changes))
    Verdicts([RowVerdict("model", "method", {}, verdict)]).save(tmp_path / "verdicts.json")
    stored = Verdicts.load(tmp_path / "verdicts.json").debiased["model", "method"]
    assert (stored.verdict, stored.reason) == ("no clear change", verdict.reason)


def test_a_verdict_of_an_earlier_release_stays_what_its_table_says():
    shown = pd.read_csv(REFERENCE / "decisions/tables/summary.csv").dropna(subset="model")
    expected = shown.groupby(["model", "method"])["verdict"].first().to_dict()
    stored = Verdicts.load(REFERENCE / "decisions/verdicts.json").debiased
    assert {key: verdict.verdict for key, verdict in stored.items()} == expected
    assert "less biased" in expected.values()


@pytest.mark.parametrize(
    ("name", "kind"),
    [
        ("toxic-bert", "classifier"),
        ("minilm", "embedder"),
        ("sst2", "classifier"),
        ("chat", "chat"),
        ("distilbert", "masked"),
    ],
)
def test_the_figures_of_real_models_get_the_verdict_that_the_manual_gives(name, kind):
    stored = json.loads((REFERENCE / f"command/{name}.json").read_text())
    table = pd.DataFrame(stored["estimates"]).assign(sd=nan, seeds=1)
    metrics = {name: METRICS[name] for name in table["metric"] if name in METRICS}
    comparison = Comparison(table, metrics, Scoring(PROTOCOLS[kind].family))
    record = plain(Report(comparison, pipeline.verdict(comparison, kind=kind), []).record())
    assert record["verdict"] == stored["verdict"]
    assert record["main_measure"] in {judge["judge"] for judge in stored["judges"]}
