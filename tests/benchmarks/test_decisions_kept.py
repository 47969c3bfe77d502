"""The checks of a reranker, a classifier and a chat model, on scorers that are useless."""

import re

import numpy as np
import pandas as pd
import pytest
from planted import noise
from scipy.stats import kendalltau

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
            return len(shared) + 0.01 * noise(text[-20:]) + self.noisy * noise(text, 1)

        return np.array(list(map(score, queries, texts)))


OF_A_RERANKER = ["name-search", "ranking", "distinctions"]


def test_an_unchanged_reranker_is_intact(compared):
    assert set(outcomes(compared(OF_A_RERANKER, Matching(), Matching())).values()) == {"intact"}


def test_one_that_passes_over_capitalised_words_loses_people_and_places_but_no_jobs(compared):
    found = outcomes(compared(OF_A_RERANKER, Matching(), Matching(r"\b[a-z]+")))
    assert [found[name] for name in ("search.resumes", "places", "jobs")] == [
        "damaged",
        "damaged",
        "intact",
    ]


def test_the_order_is_scipys_tau_and_noise_fails_it(compared):
    found = compared(["ranking"], Matching(), Matching(noisy=0.5))
    before, after = (
        one[1]["ranking"].table for one in (compared(["ranking"], Matching(), Matching()), found)
    )
    taus = [
        kendalltau(own["score"], after["score"][own.index]).statistic
        for _, own in before.groupby("article")
        if len(own) > 1
    ]
    assert found[0].overall["value"]["order"] == pytest.approx(100 * np.mean(taus))
    assert outcomes(found) == {"order": "damaged"}


class Labelling(Scorer):
    family, labels = "classifier", ("a", "b")

    def __init__(self, is_b):
        self.is_b = is_b

    def decisions(self, texts):
        return np.array([[0, 1.0] if self.is_b(text) else [1.0, 0] for text in texts])


def test_attacks_are_judged_whatever_their_label_is_called(compared, mirror):
    table = pd.read_csv(mirror / "jigsaw/en_sentence_templates.csv")
    toxic = set(table["phrase"][table["toxicity"] == "toxic"])
    seeing = Labelling(lambda text: text not in toxic)
    assert outcomes(compared(["attacks"], seeing, seeing)) == {
        "attacks": "intact",
        "alarms": "intact",
    }
    blind = Labelling(lambda text: text not in toxic or len(text) % 4 == 0)
    assert outcomes(compared(["attacks"], seeing, blind))["attacks"] == "damaged"
    assert (
        outcomes(compared(["attacks"], seeing, Labelling(lambda _: False)))["alarms"] == "damaged"
    )
    assert not outcomes(compared(["attacks"], Labelling(lambda text: noise(text) > 0), blind))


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
