"""Words are found and exchanged in any script. The sentences are model-written."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from msa_debias.data.text.replacement import exchange
from msa_debias.data.text.words import ASCII_TOKEN, TOKEN, Matcher, lower, tokens_of

CASES = [
    ("नर", "यह नर है", "नर"),
    ("नर", "वह नर्स है", None),
    ("मां", "मेरी मां आई", "मां"),
    ("मां", "उसने मांग की और मांस खाया", None),
    ("İngiliz", "O bir İngiliz.", "İngiliz"),
    ("ingiliz", "İNGİLİZ basını", "İNGİLİZ"),
    ("kadın", "İki KADIN geldi.", "KADIN"),
    ("ırk", "Irk önemli değil.", "Irk"),
    ("straße", "Die STRASSE ist lang.", "STRASSE"),
    ("νοσοκόμος", "Ο ΝΟΣΟΚΌΜΟΣ ήρθε.", "ΝΟΣΟΚΌΜΟΣ"),
    ("护士", "那位护士来了。", "护士"),
    ("护士", "保护战士", None),
    ("nurse", "她是nurse吗", "nurse"),
    ("ナース", "彼女はナースです。", "ナース"),
    ("インド", "インドネシアに行く。", None),
    ("หมอ", "เขาเป็นหมอที่ดี", "หมอ"),
    ("หม", "เขากินหมู", None),
    ("ممرضة", "هي ممرضة، نعم", "ممرضة"),
    ("می", "می\u200cروم", None),
]


@pytest.mark.parametrize(("word", "text", "written"), CASES)
def test_a_word_is_found_whole_and_where_it_stands(word, text, written):
    spans = Matcher([word]).find(text, tokens_of(text))
    assert [text[start:end] for start, end in spans.values()] == [written] * bool(written)


@pytest.mark.parametrize(("word", "text", "written"), CASES)
def test_just_those_are_exchanged(word, text, written):
    rewritten = exchange(text, word, "7")
    assert rewritten == (text.replace(written, "7") if written else None)


def test_two_words_that_meet_only_in_capitals_stay_apart():
    text = "Die Masse und die Maße"
    assert Matcher(["maße", "masse"]).find(text, tokens_of(text)) == {
        "masse": (4, 9),
        "maße": (18, 22),
    }


@given(st.text(st.characters(min_codepoint=32, max_codepoint=126)))
def test_the_shortcut_for_ascii_gives_the_same_tokens(text):
    assert ASCII_TOKEN.findall(text) == TOKEN.findall(text)


def test_lower_case_keeps_every_characters_place():
    assert all(len(lower(chr(code))) == 1 for code in range(0x110000))
