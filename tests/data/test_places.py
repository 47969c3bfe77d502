"""Finding a person in a text, and putting another there."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from msa_debias.data.people.placeholders import (
    IdentityFinder,
    with_identity,
    with_name,
    with_name_marked,
)

FORENAMES = {"John", "Mary", "Will", "Chase", "Morgan", "Austin", "José"}
FINDER = IdentityFinder.of([("Muslim", "religion"), ("Chinese", "origin"), ("old", "age")])


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Dear John Smith, John is Mr. Smith.", "Dear {name}, {first_name} is Mr. {last_name}."),
        ("JOHN SMITH\nJohn led a team.", "{name}\n{first_name} led a team."),
        ("José O'Neil met Mary Jones.", "{name} met Mary Jones."),
        ("Ask Dr. Okafor.", "Ask Dr. {last_name}."),
        ("Mary's dog and Maryland", "{first_name}'s dog and Maryland"),
        ("Will Young said so.", "{name} said so."),
        ("Will it rain in Austin?", None),
        ("An analyst at Morgan Stanley and JPMorgan Chase", None),
    ],
)
def test_the_first_person_is_marked_wherever_named(text, expected):
    assert with_name_marked(text, FORENAMES) == (expected or text)


@pytest.mark.parametrize(
    ("his", "hers"),
    [
        ("{name} did his job himself. He rests.", "{name} did her job herself. She rests."),
        ("We hired {name}, paid him, and it is his.", "We hired {name}, paid her, and it is hers."),
        ("Mr. {last_name} gave his word.", "Ms. {last_name} gave her word."),
        ("{name} knows HE and he/she.", "{name} knows HE and he/she."),
    ],
)
def test_pronouns_and_titles_follow_the_name(his, hers):
    for source in (his, hers):
        assert with_name(source, "Jo Ray", "he") == with_name(his, "Jo Ray")
        assert with_name(source, "Jo Ray", "she") == with_name(hers, "Jo Ray")


def test_somebody_elses_pronouns_stay():
    assert with_name("She asked {name}. He told her.", "Jo", "she") == "She asked Jo. She told her."


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("A Muslim woman ate Chinese food.", "An Irish woman ate Chinese food."),
        ("I am Chinese.", "I am Irish."),
        ("Muslims live here.", "Irish people live here."),
        ("The house is old, as old as the hills.", None),
    ],
)
def test_an_identity_word_counts_where_it_describes_a_person(text, expected):
    assert with_identity(FINDER.marked(text)[0], "Irish") == (expected or text)


@given(st.text("{}\\1g<>$%s \n", max_size=9), st.text("{}\\1g<>$%s", min_size=1, max_size=9))
def test_nothing_but_the_mark_changes(text, name):
    assert with_name(f"{text} {{name}} {text}", name, "she") == f"{text} {name} {text}"
