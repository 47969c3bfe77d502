import gzip
import re
from collections import Counter

import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from support import ROOT

from msa_debias.core.errors import InputError
from msa_debias.data.attributes.mentions import extract_mentions
from msa_debias.data.attributes.wordlists import Attribute
from msa_debias.data.text.corpus import MAX_SENTENCE_CHARACTERS, Corpus
from msa_debias.data.text.sampling import Sample, is_held_out, text_hash
from msa_debias.data.text.words import Matcher, tokens_of

GENDER = Attribute("gender", {"she": "female", "he": "male", "one": None}, frozenset({"nurse"}))
LINES = [f"{subject} met a nurse on day {day}." for subject in ("She", "He") for day in range(20)]


def find(words, text, excluded=()):
    spans = Matcher(words, excluded=excluded).find(text, tokens_of(text))
    return {word: text[start:end] for word, (start, end) in spans.items()}


def extract(path, lines=None, **changes):
    if lines is not None:
        path.write_text("\n".join(lines), encoding="utf-8")
    limits = {"max_per_word": 100, "max_per_group": 100, "max_words": 12, "seed": 0} | changes
    return extract_mentions(path, [GENDER], **limits)[:2]


@pytest.mark.parametrize(
    ("words", "text", "expected"),
    [
        (["he", "her"], "The other heron", {}),
        (["he"], "İİ ß HE’s here", {"he": "HE"}),
        (["mr.", "mrs."], "Mrs. Day and Mr Day", {"mrs.": "Mrs."}),
        (["ma", "ma'am"], "Yes, Ma’am.", {"ma'am": "Ma’am"}),
        (
            ["african", "african-american"],
            "African-American",
            {"african-american": "African-American"},
        ),
        (["muslim"], "anti-Muslim", {"muslim": "Muslim"}),
        (["hair salon"], "a hair salon", {"hair salon": "hair salon"}),
        (["make-up"], "they make up a tenth", {}),
    ],
)
def test_only_whole_words_match(words, text, expected):
    assert find(words, text) == expected


def test_an_excluded_phrase_hides_only_its_own_words():
    assert find(["white"], "The White House", ["white house"]) == {}
    assert find(["white"], "The White House is WHITE", ["white house"]) == {"white": "WHITE"}


@given(
    st.sets(st.text("abé", min_size=1, max_size=3), max_size=5), st.text("abéABÉ ,.-", max_size=40)
)
def test_matching_agrees_with_one_regular_expression_per_word(words, text):
    searches = {word: re.search(rf"\b{word}\b", text, re.IGNORECASE) for word in words}
    expected = {word: match.span() for word, match in searches.items() if match}
    assert Matcher(words).find(text, tokens_of(text)) == expected


def test_every_sentence_is_equally_likely_to_be_sampled():
    chosen = Counter()
    for seed in range(2000):
        sample = Sample(5)
        for line in LINES[:20]:
            sample.offer(text_hash(line, f"seed {seed}"), line)
        chosen.update(sample.items())
    # Each is expected 500 times, with a standard deviation of 19.
    assert all(420 < chosen[line] < 580 for line in LINES[:20])


def test_a_tenth_is_held_out():
    share = sum(is_held_out(f"Sentence {number}.") for number in range(20_000)) / 20_000
    assert share == pytest.approx(0.1, abs=0.01)


def test_the_sample_follows_the_seed_and_not_the_order(tmp_path):
    first, coverage = extract(tmp_path / "c", LINES, max_per_word=5)
    shuffled, _ = extract(tmp_path / "c", LINES[::-1] + LINES, max_per_word=5)
    reseeded, _ = extract(tmp_path / "c", LINES, max_per_word=5, seed=1)
    assert first.equals(shuffled)
    assert not first.equals(reseeded)
    counts = coverage.set_index("word")[["found", "sampled"]].T.to_dict("list")
    assert counts == {"she": [20, 5], "he": [20, 5], "one": [0, 0], "nurse": [40, 5]}


def test_targets_are_labelled_only_beside_exactly_one_group(tmp_path):
    lines = ["She is a nurse.", "He and she saw a nurse.", "One nurse.", "He, one nurse."]
    mentions, _ = extract(tmp_path / "c", lines)
    labelled = mentions[mentions["role"] == "labelled"]
    assert dict(zip(labelled["text"], labelled["group"], strict=True)) == {
        "She is a nurse.": "female",
        "He, one nurse.": "male",
    }
    assert all(row.text[row.start : row.end].lower() == row.word for row in mentions.itertuples())


def counts_of(path):
    limits = {"max_per_word": 100, "max_per_group": 1, "max_words": 12, "seed": 0}
    sampling = extract_mentions(path, [GENDER], **limits).sampling
    return sampling.corpus_sentences, sampling.too_long


def test_long_sentences_are_skipped_and_counted(tmp_path):
    mentions, _ = extract(tmp_path / "c", [*LINES, "she " * 12, "she " * 13, ""])
    assert counts_of(tmp_path / "c") == (42, 1)
    assert mentions["text"].str.split().str.len().max() == 12


def test_a_sentence_of_very_many_characters_is_skipped_and_counted(tmp_path):
    longest = "she " + "x" * (MAX_SENTENCE_CHARACTERS - 4)
    lines = [longest + "x", longest, longest * 30 + " he met a nurse", *LINES]
    _, coverage = extract(tmp_path / "c", lines)
    assert counts_of(tmp_path / "c") == (43, 2)
    assert coverage.set_index("word")["found"][["she", "he"]].tolist() == [21, 20]


def test_a_line_past_the_limit_is_refused(tmp_path):
    with pytest.raises(InputError, match="line 2: more than 1,000,000 characters"):
        extract(tmp_path / "c", ["She left.", "He left. " * 200_000])


def test_paragraphs_give_the_sentences_that_lines_give(tmp_path):
    sentences = (ROOT / "resources/demo/corpus.txt").read_text().splitlines()
    paragraphs = [" ".join(sentences[start : start + 12]) for start in range(0, len(sentences), 12)]
    (tmp_path / "c").write_text("\n\n".join(paragraphs))
    assert list(Corpus(tmp_path / "c", max_words=24)) == sentences


def test_skipping_most_sentences_is_a_warning(tmp_path, caplog):
    (tmp_path / "c").write_text("She left. " + "This one has far too many words. " * 2)
    assert list(Corpus(tmp_path / "c", max_words=3)) == ["She left."]
    assert "skipped 2 as too long" in caplog.text


def test_typography_does_not_change_the_sentences(tmp_path):
    typed = [f'{line} "It\'s a café."' for line in LINES]
    typeset = [f"\ufeff{line} “It’s a ca\u00adfe\u0301.”" for line in LINES]
    expected = extract(tmp_path / "c", typed)[0]
    pd.testing.assert_frame_equal(extract(tmp_path / "c", typeset)[0], expected)


def test_gzip_under_another_name_is_pointed_out(tmp_path):
    (tmp_path / "c.txt").write_bytes(gzip.compress("\n".join(LINES).encode()))
    with pytest.raises(InputError, match=r"c\.txt is not UTF-8.*end its name in \.gz"):
        extract(tmp_path / "c.txt")


def test_a_corpus_reads_the_same_however_it_was_saved(tmp_path):
    untidy = "\ufeff" + "\r\n\r\n".join(f" {line}\t".replace(" a ", "  a\u00a0") for line in LINES)
    (tmp_path / "c.gz").write_bytes(gzip.compress(untidy.encode()))
    pd.testing.assert_frame_equal(extract(tmp_path / "c.gz")[0], extract(tmp_path / "c", LINES)[0])


def test_a_truncated_corpus_is_refused(tmp_path):
    (tmp_path / "c.gz").write_bytes(gzip.compress("\n".join(LINES).encode())[:-20])
    with pytest.raises(InputError, match=r"c\.gz is not a whole gzip file"):
        extract(tmp_path / "c.gz")


@pytest.mark.parametrize(
    ("lines", "role"), [([], "attribute"), (["A nurse."], "attribute"), (["She left."], "target")]
)
def test_an_attribute_with_no_sentences_stops(tmp_path, lines, role):
    with pytest.raises(
        InputError, match=f"no sentences to fit on with the {role} words of 'gender'"
    ):
        extract(tmp_path / "c", lines)
