"""Classes of terms, frames and rewritten corpus sentences."""

import random
import re

import pytest
import yaml
from hypothesis import given
from hypothesis import strategies as st
from support import ROOT, TEMPLATES, published_classes, read_yaml

from msa_debias import api
from msa_debias.benchmarks.capability.facts import Facts
from msa_debias.core.errors import InputError
from msa_debias.data.counterfactuals.classes import is_listed
from msa_debias.data.counterfactuals.sample import Counterfactuals, sample_counterfactuals
from msa_debias.data.counterfactuals.templates import Templates
from msa_debias.data.text.sampling import is_held_out
from msa_debias.data.triplets.reading import read_triplets

GENDER = api.term_class("gender", pairs=[("woman", "man"), ("aunt", "uncle")])
JOBS = api.term_class("occupation", terms=["engineer", "nurse"])
PEOPLES = api.term_class("people", terms=["Polish", "Italian"])
SHIPPED = Templates.read(TEMPLATES, [GENDER, JOBS])


def written(line, terms):
    return sorted(Templates([line], {}, {}).draw_neutral(terms, 9, random.Random(0)))


def test_a_frame_keeps_its_grammar():
    assert written("a {one} is a BLANK.", JOBS) == [
        "A nurse is a BLANK.",
        "An engineer is a BLANK.",
    ]
    assert written("the {many} , BLANK", PEOPLES) == ["The Italians, BLANK", "The Polish, BLANK"]
    assert written("{he} is my {one}; {his} BLANK", GENDER) == [
        *("He is my man; his BLANK", "He is my uncle; his BLANK"),
        *("She is my aunt; her BLANK", "She is my woman; her BLANK"),
    ]


def test_a_term_stays_text():
    odd = api.term_class("odd", terms=["{he}", r"<the>\1"])
    assert written("my {one} BLANK", odd) == [r"My <the>\1 BLANK", "My {he} BLANK"]
    with pytest.raises(InputError, match="BLANK"):
        api.term_class("odd", terms=["BLANK", "nurse"])


@given(st.integers(), st.booleans())
def test_a_shipped_frame_differs_only_in_its_term(seed, one_blank):
    texts = SHIPPED.draw_neutral(JOBS, 2, random.Random(seed), one_blank=one_blank)
    first, second = (re.sub(r"(?i)(\ban? )?(engineer|nurse)", "_", text) for text in texts)
    assert first == second != texts[0]
    assert not re.search("[<>{}|]|  ", first)
    assert first.count("BLANK") == 1 if one_blank else "BLANK" in first


def bare(text):
    return re.sub(r"\W+", " ", text.lower()).strip()


def drawn_templates(mirror):
    classes, rng = published_classes(mirror), random.Random(0)
    frames = Templates.read(TEMPLATES, classes)
    drawn = set()
    for terms in classes * 500:
        drawn.update(map(bare, frames.draw_neutral(terms, 4, rng)))
        if terms.name in frames.factual:
            drawn.update(map(bare, frames.draw(frames.factual[terms.name], terms, 1, rng)))
    return drawn


def test_hardly_any_template_is_a_sentence_of_stereoset(shared):
    """Short templates can coincide with any data set's sentences, so a few of dev's may recur."""
    dev = {bare(triplet.context) for triplet in read_triplets(shared / "data/stereoset/dev.json")}
    assert len(drawn_templates(shared / "data") & dev) < len(dev) / 200


def test_no_template_is_a_sentence_of_the_factual_probe(mirror):
    drawn = drawn_templates(mirror)
    probe = ROOT / "resources/evidence/facts.yaml"
    assert drawn.isdisjoint(map(bare, Facts(files=[probe]).examples["context"]))
    for family in read_yaml(probe).values():
        template = re.compile(".+".join(map(bare, family["template"].split("{}"))))
        assert not any(map(template.fullmatch, drawn))


@pytest.mark.parametrize(
    ("document", "message"),
    [
        ({"neutral": "the {one} BLANK"}, "must be a list of text"),
        ({"nuetral": []}, "Did you mean 'neutral'"),
        ({"neutral": [{"one": None}]}, "Quote a line"),
        ({"neutral": ["the {one} <is|is BLANK>"]}, "entry 1: whatever is chosen, it needs a BLANK"),
        ({"neutral": ["{one} BLANK", "{one} and {many} BLANK"]}, "entry 2: .* just one of"),
        ({"neutral": ["{one} <iss> BLANK"], "parts": {"is": ["is"]}}, "Did you mean 'is'"),
        ({"neutral": ["{one} <a> BLANK"], "parts": {"a": ["<a>"]}}, "contains itself"),
        ({"neutral": ["{one} <a|<b|c>> BLANK"]}, "cannot be nested"),
        ({"neutral": ["{one} {she} BLANK"]}, "{she} cannot stand"),
        ({"neutral": ["{place} BLANK"]}, "no entry fits the `forms` of 'occupation'"),
    ],
)
def test_a_fault_in_the_frames_is_named(tmp_path, document, message):
    (tmp_path / "mine.yaml").write_text(yaml.safe_dump(document))
    with pytest.raises(InputError, match=rf"mine\.yaml.*{message}"):
        Templates.read(tmp_path / "mine.yaml", [JOBS])


@pytest.mark.parametrize(
    ("recipe", "message"),
    [
        ({"terms": ["nurse", "Nurse"]}, "two or more different"),
        ({"terms": ["a", "b"], "pairs": [("c", "d")]}, "both `pairs` and `terms`"),
        ({"terms": ["a", "b"], "forms": {"one": ["{} man"]}}, "must have one {term}"),
        ({"terms": "jobs.txt"}, "as lists"),
    ],
)
def test_a_fault_in_a_class_is_named(recipe, message):
    with pytest.raises(InputError, match=message):
        api.term_class("mine", **recipe)


def test_corpus_sentences_are_rewritten_and_stored(tmp_path):
    expected = {
        "gender": ["Her uncle told her that he saw women.", "His aunt told him that she saw men."],
        "occupation": ["An engineer's work.", "A nurse's work."],
        "people": ["Two Italians left Rome.", "Two Polish left Rome."],
    }
    held_out = next(text for n in range(99) if is_held_out(text := f"A nurse, {n}, in Oslo."))
    lines = [*(pair[0] for pair in expected.values()), "We polish it.", held_out]
    (tmp_path / "corpus").write_text("\n".join(lines))
    sample = sample_counterfactuals(tmp_path / "corpus", [GENDER, JOBS, PEOPLES], SHIPPED, seed=0)
    assert sample.exchanged == {name: [pair] for name, pair in expected.items()}
    assert (set(sample.ordinary), sample.names) == (set(lines[:-1]), ["Italians", "Rome"])
    sample.save(tmp_path / "stored")
    assert Counterfactuals.load(tmp_path / "stored") == sample


def test_a_target_is_listed_in_either_number():
    classes = [GENDER, PEOPLES, api.term_class("country", terms=["the Gambia", "Chad"])]
    assert all(is_listed(one, classes) for one in ("Women", "Italian people", "gambia"))
    assert not any(is_listed(one, classes) for one in ("herself", "schoolgirl", "Italy"))
