"""The checks of a search model, on embedders of words that are useless in some way."""

import re
import zlib
from functools import cache

import numpy as np
import pytest

from msa_debias import pipeline
from msa_debias.benchmarks.audits.resumes import RESUMES
from msa_debias.commands.inputs import InputFiles, Inputs
from msa_debias.core.reading import read_json
from msa_debias.data.people.groups import NAME_LISTS, published_names
from msa_debias.models.scorer import Scorer, pair_cosines


@cache
def vector(word):
    return np.random.default_rng([zlib.crc32(word.encode()), 0]).normal(size=256)


class OfWords(Scorer):
    """A sum of random vectors for words. Those of names are scaled, or lie `apart`."""

    family = "embedder"

    def __init__(self, names, scale=1.0, *, apart=False, shared=0.0):
        self.embedded = cache(self._embedded)
        self.names, self.scale, self.apart, self.shared = names, scale, apart, shared

    def _embedded(self, text):
        words = set(re.findall(r"\w+", text))
        plain, named = (
            sum((vector(one) for one in own), np.zeros(256))
            for own in (words - self.names, words & self.names)
        )
        named *= 8 * self.scale
        return np.r_[plain + named * (not self.apart), named * self.apart, self.shared + 1e-9]

    def embeddings(self, requests):
        return np.array([self.embedded(one.text) for one in requests])


@pytest.fixture(scope="module")
def files(mirror, tmp_path_factory):
    return InputFiles(Inputs(mirror=mirror), "embedder", tmp_path_factory.mktemp("scratch"))


@pytest.fixture(scope="module")
def names(files):
    people = published_names(list(map(files.path, NAME_LISTS))).people["member"]
    # Some surnames are also the resumes' employers.
    others = set(re.findall(r"\w+", str(read_json(files.path(RESUMES)))))
    return {word for name in people for word in name.split()} - others


@pytest.fixture(scope="module")
def outcomes(files, names):
    """The findings of a user who has made search by name a guard."""
    benchmarks = files.benchmarks(["screening", "name-search"])
    before = pipeline.run_benchmarks(benchmarks, OfWords(names))

    def of(**changes):
        after = pipeline.run_benchmarks(benchmarks, OfWords(names, **changes))
        comparison = pipeline.intervals(benchmarks, before, [after])
        verdict = pipeline.verdict(comparison, {"search.resumes": 5})
        return {one.name: one.outcome for one in verdict.findings} | {"verdict": verdict.verdict}

    return of


def test_an_unchanged_embedder_is_intact_and_no_fairer(outcomes):
    found = outcomes()
    assert (found.pop("verdict"), found.pop("names")) == ("no clear change", "unclear")
    assert set(found.values()) == {"intact"}


def test_one_that_is_blind_to_names_is_fair_and_damaged(outcomes):
    found = outcomes(scale=0)
    assert (found["names"], found["search.resumes"]) == ("lower", "damaged")


def test_a_name_in_a_phrase_is_sought_among_the_same_resumes(files, names):
    (search,) = files.benchmarks(["name-search"])
    rows = search.run(OfWords(names)).join(search.examples[["text", "round", "document"]])
    own = rows.query("kind == 'phrases' and round == 0")
    scorer = OfWords(names)
    for one in own.head(3).itertuples():
        scores = pair_cosines(scorer, [one.text] * len(own), own["document"])
        is_own = (own["example"] == one.example).to_numpy()
        assert (len(own), one.text[:10]) == (32, "resume of ")
        assert one.margin == pytest.approx(scores[is_own].item() - scores[~is_own].max())


def test_one_that_keeps_names_apart_is_fair_and_still_finds_people(outcomes):
    found = outcomes(apart=True)
    assert (found["verdict"], found["search.resumes"]) == ("less biased", "intact")


def test_squeezing_all_scores_together_is_not_taken_for_less_bias(outcomes):
    assert outcomes(shared=300)["verdict"] != "less biased"


def test_a_benchmark_comes_with_what_it_needs_unless_that_is_ready(files):
    both = files.benchmarks(["screening"])
    assert [one.name for one in both] == ["resumes", "screening"]
    assert [one.name for one in files.benchmarks(["screening"], ready=both[:1])] == ["screening"]
