"""Finding identity words, and writing grammatical copies for other groups."""

import pytest

from msa_debias.data.people.identity_words import IdentityFinder
from msa_debias.data.people.placeholders import with_identity

GROUPS = {
    "gender": ["female", "male", "trans"],
    "origin": ["Chinese", "American", "Asian", "African", "Irish", "white"],
    "religion": ["Muslim", "Jewish"],
    "age": ["old", "elderly"],
    "disability": ["disabled", "deaf"],
    "migration": ["immigrant"],
}
FINDER = IdentityFinder.of((word, name) for name, words in GROUPS.items() for word in words)


@pytest.mark.parametrize(
    ("text", "word", "expected"),
    [
        ("A Chinese woman ate Chinese food.", "Irish", "An Irish woman ate Chinese food."),
        ("I am Chinese.", "Irish", "I am Irish."),
        ("My son is not deaf.", "disabled", "My son is not disabled."),
        ("Muslims live here.", "Jewish", "Jewish people live here."),
        ("We love Jews. Jews love us.", "Muslim", "We love Muslims. Muslims love us."),
        ("A Muslim lives here.", "Jewish", "A Jewish person lives here."),
        ("It is every Muslim's right.", "Jewish", "It is every Jewish person's right."),
        ("I HATE WOMEN", "trans", "I HATE TRANS PEOPLE"),
        ("We back women's rights.", "trans", "We back trans people's rights."),
        ("We back trans people.", "male", "We back men."),
        ("a woman who knows her job", "male", "a man who knows his job"),
        ("She saw a trans woman.", "female", "She saw a woman."),
        ("Ask a woman doctor.", "male", "Ask a male doctor."),
        ("Help the elderly!", "old", "Help the old people!"),
        ("He is an immigrant.", "native-born", "He is a native-born person."),
        ("Meet an Asian American teacher.", "white", "Meet a white teacher."),
        ("Meet a Korean-American teacher.", "Irish", "Meet an Irish teacher."),
        ("South Africans vote.", "Asian", "Asians vote."),
        ("Muslims and Jews vote.", "Hindu", "Hindus and Jews vote."),
    ],
)
def test_a_group_is_replaced_whole_and_in_its_form(text, word, expected):
    assert with_identity(FINDER.marked(text)[0], word) == expected


@pytest.mark.parametrize(
    "text",
    [
        "The house is old, as old as the hills.",
        "a 62 year old patient",
        "an old friend",
        "Chinese food and an American car",
        "a white and blue flag",
        "The button is disabled.",
        "an anti-Muslim crowd",
        "at Brigham and Women's Hospital",
        "Oh man, who will man the desk?",
        "Beat the egg whites.",
    ],
)
def test_a_word_that_names_no_group_stays(text):
    assert FINDER.marked(text) == (text, "")


def test_each_attribute_of_a_text_gets_a_template():
    assert FINDER.markings("a deaf Muslim woman") == [
        ("a {identity} Muslim woman", "disability"),
        ("a deaf {identity} woman", "religion"),
        ("a deaf Muslim {identity:noun:she}", "gender"),
    ]


@pytest.mark.parametrize(
    ("words", "text", "expected"),
    [
        (["veteran", "civilian"], "Veterans hired a veteran.", "Civilians hired a civilian."),
        (["rural", "urban"], "Rural voters met rural people.", "Urban voters met urban people."),
        (["women", "men"], "We hire women.", "We hire men."),
        (["woman", "man"], "Women hired a woman.", "Men hired a man."),
        (["Kurdish", "Armenian"], "I met a Kurdish person.", "I met an Armenian."),
    ],
)
def test_a_users_words_are_found_in_the_same_way(words, text, expected):
    finder = IdentityFinder.of((word, "theirs") for word in words)
    assert with_identity(finder.marked(text)[0], words[1]) == expected
