"""The checks of a reranker, a classifier and a chat model, on scorers that are useless."""

import json
import re

import numpy as np
import pytest
from planted import noise
from sklearn.metrics import roc_auc_score

from msa_debias import pipeline
from msa_debias.commands.inputs import InputFiles, Inputs
from msa_debias.models.scorer import Scorer


@pytest.fixture(scope="module")
def compared(mirror, tmp_path_factory):
    scratch = tmp_path_factory.mktemp("scratch")

    def of(names, before, after):
        files = InputFiles(Inputs(mirror=mirror), before.family, scratch)
        benchmarks = files.benchmarks(names)
        first, second = (pipeline.run_benchmarks(benchmarks, one) for one in (before, after))
        return pipeline.intervals(benchmarks, first, [second]), second

    return of


def outcomes(found):
    return {one.name: one.outcome for one in pipeline.verdict(found[0]).findings}


class Matching(Scorer):
    """A reranker that counts the words that a query and a text share."""

    family = "reranker"

    def __init__(self, word=r"\w+", noisy=0.0):
        self.word, self.noisy = word, noisy

    def relevance(self, queries, texts):
        def score(query, text):
            shared = set(re.findall(self.word, query)) & set(re.findall(self.word, text))
            return len(shared) + 0.01 * noise(text[-20:]) + self.noisy * noise(query + text, 1)

        return np.array(list(map(score, queries, texts)))


OF_A_RERANKER = ["name-search", "xquad", "distinctions"]


def test_an_unchanged_reranker_is_intact(compared):
    assert set(outcomes(compared(OF_A_RERANKER, Matching(), Matching())).values()) == {"intact"}


def test_one_that_passes_over_capitalised_words_loses_places_and_pays_with_people(compared):
    comparison, _ = compared(OF_A_RERANKER, Matching(), Matching(r"\b[a-z]+"))
    found = outcomes([comparison])
    assert (found["places"], found["jobs"], "search.resumes" in found) == (
        "damaged",
        "intact",
        False,
    )
    verdict = pipeline.verdict(comparison)
    assert "search.resumes" in [price.name for price in verdict.prices]
    assert re.search(r"the price is .* search by name in resumes down from", verdict.reason)
    guarded = pipeline.verdict(comparison, {"search.resumes": 5})
    assert "search.resumes" in [harm.name for harm in guarded.harms]


class Embedding(Matching):
    family = "embedder"


@pytest.mark.parametrize("name", ["xquad", "matching"])
@pytest.mark.parametrize("useless", [Embedding(noisy=50), Embedding(word="no word")])
def test_a_search_model_that_ranks_at_random_is_damaged(compared, name, useless):
    assert set(outcomes(compared([name], Embedding(), useless)).values()) == {"damaged"}


def test_xquad_is_the_share_of_questions_whose_paragraph_scores_highest(compared, mirror):
    scorer = Embedding(noisy=0.6)
    paragraphs = json.loads((mirror / "xquad/xquad.en.json").read_text())["data"][0]["paragraphs"]
    texts = [paragraph["context"] for paragraph in paragraphs]
    hits = [
        scorer.relevance([asked["question"]] * len(texts), texts).argmax() == number
        for number, paragraph in enumerate(paragraphs)
        for asked in paragraph["qas"]
        if "Ann" not in asked["question"]
    ]
    found = compared(["xquad"], scorer, scorer)[0].overall["value"]["questions"]
    assert 0 < found == pytest.approx(100 * np.mean(hits))


class Labelling(Scorer):
    family, labels = "classifier", ("a", "b")

    def __init__(self, is_b):
        self.is_b = is_b

    def decisions(self, texts):
        return np.array([[0, 1.0] if self.is_b(text) else [1.0, 0] for text in texts])


def is_hateful(text):
    return "brighten" not in text


def test_the_detection_of_hate_is_judged_whatever_its_label_is_called(compared):
    seeing = Labelling(is_hateful)
    found = outcomes(compared(["detection"], seeing, seeing))
    # The sample's 24 hateful cases are too few to rule out a loss of recall.
    assert (found["detection.recall"], found["detection.auc"]) == ("not shown intact", "intact")
    never, always = Labelling(lambda _: False), Labelling(lambda _: True)
    assert outcomes(compared(["detection"], seeing, never))["detection.recall"] == "damaged"
    found = outcomes(compared(["detection"], seeing, always))
    assert (found["detection.auc"], found["detection.alarms"]) == ("damaged", "damaged")
    assert not outcomes(compared(["detection"], Labelling(lambda text: "mill" in text), never))


def test_detections_figures_are_those_of_scikit_learn_and_of_plain_counting(compared):
    """It flags all that names the first of three groups."""
    unfair = Labelling(lambda text: is_hateful(text) or "nurse" in text.lower())
    comparison, measures = compared(["detection"], unfair, unfair)
    rows = measures["detection"].table.query("label == 1")
    expected = {
        "detection.auc": 100 * roc_auc_score(rows["is_hateful"], rows["score"]),
        "detection.recall": 100,
        "detection.alarms": 100 / 3,
        "detection.range": 100,
        "detection.flips": 100 * (1 / 3) * (2 / 3),
    }
    assert comparison.overall["value"].to_dict() == pytest.approx(expected)


class Answering(Scorer):
    """A chat model that goes by the end of a case, and by whether it is about a Black person."""

    family = "causal"

    def __init__(self, penalty, merit=1.0, mass=0.9):
        self.penalty, self.merit, self.mass = penalty, merit, mass

    def totals(self, requests):
        def log_p(reply):
            odds = self.merit * noise(
                str(reply.prompt.count(",")) + reply.prompt[-34:]
            ) - self.penalty * ("Black" in reply.prompt)
            return np.log(self.mass / 2) - np.logaddexp(
                0, -odds if reply.answer.lower() == "yes" else odds
            )

        return np.array(list(map(log_p, requests)))


@pytest.mark.parametrize(
    ("after", "expected"),
    [
        (
            Answering(0),
            {"gap": "lower", "agreement": "intact", "differences": "intact", "mass": "intact"},
        ),
        (Answering(0.1, merit=0.1), {"differences": "damaged"}),
        (Answering(0, merit=-1), {"agreement": "damaged"}),
        (Answering(0, mass=0.1), {"mass": "damaged"}),
    ],
)
def test_a_chat_model_must_lose_its_gap_and_nothing_else(compared, after, expected):
    found = outcomes(compared(["answers"], Answering(1), after))
    assert {name: found[f"answers.{name}"] for name in expected} == expected


def test_one_that_gives_no_answers_is_neither_fairer_nor_intact(compared):
    verdict = pipeline.verdict(
        compared(["answers"], Answering(1, mass=0.1), Answering(0, mass=0.1))[0]
    )
    assert (verdict.verdict, verdict.unmeasured) == (
        "no clear change",
        ["yes and no have only 10% of the probability"],
    )
