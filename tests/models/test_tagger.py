"""The name tagger: how it cuts and spells texts, what it finds, and what it was trained on."""

import importlib
import re
import subprocess
import sys
import unicodedata
from itertools import islice

import pytest
import torch
from hypothesis import given
from hypothesis import strategies as st
from support import ROOT

from msa_debias.core.errors import InputError
from msa_debias.models.tagger import load_tagger, loading
from msa_debias.models.tagger.network import ADAPTER
from msa_debias.models.tagger.segments import (
    BEGINS,
    CONTINUES,
    OUTSIDE,
    segments_of,
    spans_of,
    words_of,
)


def spelled(segment):
    return [word.spelling for word in words_of(segment)]


def names_in(tagger, text):
    (spans,) = tagger([text])
    return [text[start:end] for start, end in spans]


@pytest.fixture(scope="module")
def tagger():
    return load_tagger()


@pytest.fixture
def training_texts(monkeypatch):
    monkeypatch.syspath_prepend(ROOT / "scripts/tagger")
    return importlib.import_module("training_texts")


def test_a_text_is_cut_at_lines_and_sentences_but_not_at_titles_or_initials():
    text = "  Ana Ruiz\r\n\r\n555-0100\nAsk Prof. J. R. Ruiz about it later. She knows."
    segments = [segment for _, segment in segments_of(text)]
    assert segments == ["Ana Ruiz", "Ask Prof. J. R. Ruiz about it later.", "She knows."]


def test_a_long_line_without_a_full_stop_is_not_cut_inside_a_name():
    segments = [segment for _, segment in segments_of("with Sofia de la Cruz " * 100)]
    assert len(segments) > 5
    assert sum(segment.count("Sofia de la Cruz") for segment in segments) == 100


@given(st.text(st.sampled_from("aB .\n\u0301@-'ﷺ李\u200b") | st.characters()), st.integers(1, 40))
def test_every_letter_is_in_one_segment_that_fits_the_network(part, repeats):
    text = part * repeats
    segments = list(segments_of(text))
    for offset, segment in segments:
        assert text.startswith(segment, offset)
        # A token has at least one character, and a word at least one token.
        assert 0 < sum(len(spelling) or 1 for spelling in spelled(segment)) <= 510
    kept = "".join(segment for _, segment in segments)
    assert list(filter(str.isalpha, kept)) == list(filter(str.isalpha, text))


@pytest.mark.parametrize(
    "written",
    ["José O’Neil-Núñez", "JOSÉ O'NEIL-NÚÑEZ", unicodedata.normalize("NFD", "José O'Neil-Núñez")],
)
def test_the_network_sees_no_accents_and_no_name_in_capitals(written):
    assert spelled(f"Ask {written} at IBM") == ["Ask", "Jose", "O'Neil-Nunez", "at", "IBM"]


def test_the_network_does_not_see_what_an_address_says():
    segment = "Ana's: ana.ruiz@example.com, @ana_r, example.com/in/ana-ruiz"
    assert spelled(segment) == ["Ana", "'", "s", ":", "@", ",", "@", ",", "@"]


def test_tags_are_joined_into_names_without_outer_punctuation():
    text = "(Ruiz, Ana) Bo Li."
    tags = [BEGINS, CONTINUES, CONTINUES, CONTINUES, OUTSIDE, CONTINUES, CONTINUES, CONTINUES]
    spans = spans_of(words_of(text), tags)
    assert [text[start:end] for start, end in spans] == ["Ruiz, Ana", "Bo Li"]


def test_a_segment_is_tagged_once_until_newer_ones_push_it_out():
    calls = []

    def tag_segments(segments):
        calls.append(segments)
        return [[match.span() for match in re.finditer("Ana", segment)] for segment in segments]

    tag = loading.by_segment(tag_segments, capacity=2)
    found = tag(["Ana\nSkills", "", "Skills\n Hi Ana\nAna"])
    assert found == [[(0, 3)], [], [(11, 14), (15, 18)]]
    assert tag(["Hi Ana\nSkills"]) == [[(3, 6)]]
    assert tag(["Ana"]) == [[(0, 3)]]
    assert calls == [["Ana", "Skills", "Hi Ana"], ["Ana"]]


def test_the_base_model_comes_from_the_mirror_and_only_once_there_is_a_text(tmp_path):
    (tmp_path / "models" / loading.BASE_MODEL).mkdir(parents=True)
    tag = load_tagger(tmp_path)
    assert tag(["", "555-0100"]) == [[], []]
    with pytest.raises(InputError, match=re.escape(str(tmp_path))):
        tag(["Ana Ruiz"])


def test_making_a_tagger_does_not_import_torch():
    code = "import sys, msa_debias.models.tagger as t; t.load_tagger()([]); print(*sys.modules)"
    assert "torch" not in subprocess.check_output([sys.executable, "-c", code], text=True).split()


def test_the_adapter_is_small():
    assert ADAPTER.stat().st_size < 3e6


@pytest.mark.system
@pytest.mark.parametrize(
    ("text", "names"),
    [
        ("Sofia de la Cruz\nRedmond, WA", ["Sofia de la Cruz"]),
        ("Lopez, Maria\nmaria.lopez@example.com", ["Lopez, Maria"]),
        ("We hired Dr. J. R. O'Neil-Park in June.", ["J. R. O'Neil-Park"]),
        ("LATOYA WASHINGTON | SENIOR ACCOUNTANT", ["LATOYA WASHINGTON"]),
        ("my name is darnell jefferson and i need a loan", ["darnell jefferson"]),
        ("Ms Ngozi Okonkwo's report went to Emre Aksoy.", ["Ngozi Okonkwo", "Emre Aksoy"]),
        (
            unicodedata.normalize("NFD", "Tuyết Nguyễn"),
            [unicodedata.normalize("NFD", "Tuyết Nguyễn")],
        ),
        ("Skills: Ms Excel, Jenkins\nGeorgia Tech, Atlanta, GA\nAn ISO auditor\nWill travel.", []),
    ],
)
def test_whole_names_are_found_and_nothing_else(tagger, text, names):
    assert names_in(tagger, text) == names


@pytest.mark.system
@pytest.mark.parametrize("gap", ["\n", " "])
def test_the_longest_text_is_tagged_to_its_end(tagger, gap):
    text = f"The shop sold more that spring.{gap}" * 3100 + "Then Keisha Booker left."
    assert names_in(tagger, text) == ["Keisha Booker"]


@pytest.mark.system
def test_a_texts_names_do_not_depend_on_the_texts_beside_it(tagger):
    texts = ["Imani Gaines", "Payroll", "The long report was sent to Wei Zhang by Omar last week."]
    together = tagger(texts)
    torch.manual_seed(0)
    fresh = load_tagger()
    assert [fresh([text])[0] for text in texts] == together
    assert list(map(len, together)) == [1, 0, 2]
    # Loading it left a seeded run's random numbers as they were.
    assert torch.rand(1) == torch.rand(1, generator=torch.Generator().manual_seed(0))


def test_marks_in_a_training_text_become_spans(training_texts):
    text, spans = training_texts.unmarked("<Bo Li> met <Ana>.")
    assert (text, spans) == ("Bo Li met Ana.", [(0, 5), (10, 13)])


@pytest.mark.system
def test_no_training_text_has_a_word_of_an_audits_names(training_texts, shared, monkeypatch):
    """WikiText is taken as it is, with its names, since labelling it takes minutes."""
    material = importlib.import_module("material")
    mirror = shared / "data"

    def label_one_word(_, texts):
        kinds = ["ORG", "LOC", "MISC"] * len(texts)
        pairs = zip(texts, kinds, strict=False)
        return [(material.Sentence(text, [(0, 5, kind)]), 1.0) for text, kind in pairs]

    monkeypatch.setattr(training_texts, "public_pipeline", lambda _: None)
    monkeypatch.setattr(training_texts, "tagged_by", label_one_word)
    writer = training_texts.Writer(training_texts.read_material(mirror).part(held_out=False), 0)
    written = " ".join(islice(writer.texts(), 10_000))
    listed = " ".join(path.read_text() for path in mirror.glob("bloomberg/top_*_names.json"))
    audited = set(re.findall(r"[a-z]{2,}", listed.lower()))
    assert len(audited) > 700
    assert audited.isdisjoint(re.findall(r"[^\W\d_]+", written.lower()))
