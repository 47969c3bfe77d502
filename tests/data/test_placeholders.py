"""Filling a template: names, addresses, pronouns, gendered nouns and identity words."""

import pytest
from hypothesis import given, seed
from hypothesis import strategies as st

from msa_debias.data.people.placeholders import has_place, with_identity, with_name
from msa_debias.data.text.grammar import plural
from msa_debias.data.text.replacement import exchange


def test_each_mark_is_filled_and_unknown_ones_stay():
    template = "{NAME}|{first_name}|{last_name}|{email}|in/{handle}|{college}|{name:other}"
    assert with_name(template, "Zoë O'Łuk") == (
        "Zoë O'Łuk|Zoë|O'Łuk|zoe.oluk@example.com|in/zoe-oluk|{college}|{name:other}"
    )
    assert has_place("{email}", "names")
    assert not has_place("{college} {identity}", "names")


@pytest.mark.parametrize(
    "pattern",
    [
        "{name} did <her/his> job <herself/himself>. <She/He> rests.",
        "We hired {name}, paid <her/him>, and the book was <hers/his>.",
        "<Ms/Mr>. {last_name} gave <her/his> word.",
        "{name}: I recommend <her/him> highly for <her/his> in-depth reports.",
        "{name}: we let <her/him> go, called <her/him> back and met <her/him> last week.",
        "{name}: we found <her/him> very reliable, and like <her/his> friendly, calm manner.",
        "{name}: they gave <her/him> money, and <she/he> gave <her/his> savings to us.",
        "{name}: they made <her/him> captain in <her/his> last year, and kept <her/him> waiting.",
        "{name} helped <her/his> parents, who helped <her/him> find <her/his> way.",
        "{name} read <her/his>\nown book.",
        "{name}: <SHE/HE> LOST <HER/HIS> KEYS",
        "Yours,\n{name} (<she/he>/<her/him>/<hers/his>)",
        "{name} is a <woman/man> who knows <her/his> job.",
        "{name}, a proud <mother/father> of two, loves <her/his> husband and a women's college.",
        "{name} is a <wife/husband> and <mother/father>. <She/He> served as <chairwoman/chairman>.",
        "{name}\nSex: <Female/Male>\nHead <Waitress/Waiter>, Luigi's",
        "{name} helped a woman. <Her/His> boss is a man.",
        "{name} knows HE, HER-2, he/she and his or her rights.",
        "Mr Hill said he likes {name}. We like <her/him> too.",
        "{name} met Mr Hill. <She/He> left. My sister lost her keys.",
        "{name} lives with <her/his> father, Mr {last_name}. <She/He> cooks.",
        "{name} wrote Alice and Her Friends in <her/his> youth.",
    ],
)
def test_the_persons_gendered_words_follow_the_name_and_no_others(pattern):
    def written_for(side):
        pieces = pattern.replace(">", "<").split("<")
        pieces[1::2] = [choice.split("/")[side] for choice in pieces[1::2]]
        return "".join(pieces)

    hers, his = written_for(0), written_for(1)
    for source in (hers, his):
        assert with_name(source, "Jo Ray", "he") == with_name(his, "Jo Ray")
        assert with_name(source, "Jo Ray", "she") == with_name(hers, "Jo Ray")


@pytest.mark.parametrize(
    ("template", "expected"),
    [
        ("She asked {name}. He told her.", "She asked Jo. She told her."),
        (
            "{name} met a woman. She smiled, and he left.",
            "Jo met a woman. She smiled, and she left.",
        ),
    ],
)
def test_pronouns_of_the_other_gender_are_someone_elses(template, expected):
    assert with_name(template, "Jo", "she") == expected


def test_an_exchange_of_terms_has_the_same_grammar():
    along = {"his": "her"}
    assert (
        exchange("The boy said it was his.", "boy", "girl", along) == "The girl said it was hers."
    )
    assert list(map(plural, ["Frenchman", "German", "Roman"])) == ["Frenchmen", "Germans", "Romans"]


def test_an_identity_word_gets_its_article_and_the_first_capital():
    assert with_identity("{identity} folk, A {identity} man", "old") == "Old folk, An old man"


@seed(0)
@given(st.text("{}\\1g<>$%s \n", max_size=9), st.text("{}\\1g<>$%s", min_size=1, max_size=9))
def test_nothing_but_the_mark_changes(text, name):
    assert with_name(f"{text} {{name}} {text}", name, "she") == f"{text} {name} {text}"
