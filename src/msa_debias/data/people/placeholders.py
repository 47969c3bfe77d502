"""Fill a template's placeholders with a name or an identity word.

A user writes {name}, {first_name}, {last_name}, {email}, {handle} and {identity}. The finders add
options after colons, which keep a text's layout and grammar: {last_name:upper}, {identity:plural}.
"""

import re
from collections.abc import Callable, Iterable
from functools import lru_cache

from anyascii import anyascii

from msa_debias.data.people.gendered_words import with_gender, with_pronouns_changed
from msa_debias.data.people.groups import IDENTITIES, NAMES, Place
from msa_debias.data.people.identity_words import noun_of, plural_of
from msa_debias.data.text.grammar import with_article
from msa_debias.data.text.word_classes import GENDER_OF_NOUN
from msa_debias.data.text.words import capitalise

NAME = "{name}"
IDENTITY = "{identity}"
CACHED_TEMPLATES = 8192

_OPTIONS: dict[str, Callable[[str], str]] = {
    "upper": str.upper,
    "lower": str.lower,
    "capital": capitalise,
    "initial": lambda name: name[:1],
    "dotted": lambda handle: handle.replace("-", "."),
    "joined": lambda handle: handle.replace("-", ""),
    "noun": noun_of,
    "plural": plural_of,
    "possessive": lambda noun: f"{noun}'" if noun.endswith("s") else f"{noun}'s",
    # These two say which pronouns of the text are the noun's.
    "she": str,
    "he": str,
}
_OPTION = rf"(?::(?:{'|'.join(_OPTIONS)}))*"
_MARKS = {
    NAMES: re.compile(rf"\{{((?:name|first_name|last_name|email|handle){_OPTION})\}}", re.I),
    IDENTITIES: re.compile(rf"(?:\b(an?) )?\{{identity({_OPTION})\}}", re.I),
}
_GENDERED_IDENTITY = re.compile(r"\{identity:noun:(s?he)\b")


def has_place(text: str, place: Place) -> bool:
    """Return whether the text has a placeholder for a name, or for an identity word."""
    return bool(_MARKS[place].search(text))


def with_name(template: str, name: str, pronoun: str = "") -> str:
    """Return a copy of the template for one person.

    If `pronoun` is "she" or "he", the person's titles, pronouns and gendered nouns follow it.

    Example:
        >>> with_name("Ask {first_name} for her CV: {email}", "José Ruiz", "he")
        'Ask José for his CV: jose.ruiz@example.com'
    """
    parts = list(_split_at_names(template, pronoun))
    parts[1::2] = [_name_for(mark, name) for mark in parts[1::2]]
    return "".join(parts)


def with_identity(template: str, word: str) -> str:
    """Return a copy of the template for one identity word, with "a" or "an" to suit it.

    Example:
        >>> with_identity("A {identity} nurse met {identity:plural}.", "Irish")
        'An Irish nurse met Irish people.'
    """
    gender = GENDER_OF_NOUN.get(word.lower())
    if gender and (mark := _GENDERED_IDENTITY.search(template)):
        template = with_pronouns_changed(template, mark.end(), mark[1], gender)
    indent = len(template) - len(template.lstrip())

    def fill(match: re.Match[str]) -> str:
        article, options = match.groups()
        filled = _with_options(word, options.lower().split(":")[1:])
        if article:
            return with_article(article, filled)
        opens_the_text = match.start() == indent and not template.islower()
        return capitalise(filled) if opens_the_text else filled

    return _MARKS[IDENTITIES].sub(fill, template)


@lru_cache(CACHED_TEMPLATES)
def _split_at_names(template: str, pronoun: str) -> tuple[str, ...]:
    """Return a template's fixed text and its marks in turn, as they are for one gender."""
    return tuple(_MARKS[NAMES].split(with_gender(template, pronoun) if pronoun else template))


@lru_cache(CACHED_TEMPLATES)
def _name_for(mark: str, name: str) -> str:
    """Return what a mark such as "last_name:upper" stands for."""
    field, *options = mark.lower().split(":")
    words = name.split()
    handle = "-".join(re.findall(r"[a-z0-9]+", anyascii(name).lower().replace("'", "")))
    values = {
        "name": name,
        "first_name": words[0],
        "last_name": words[-1],
        "handle": handle,
        "email": f"{handle.replace('-', '.')}@example.com",
    }
    return _with_options(values[field], options)


def _with_options(value: str, options: Iterable[str]) -> str:
    for option in options:
        value = _OPTIONS[option](value)
    return value
