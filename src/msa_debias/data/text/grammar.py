"""The rules of English that rewriting a sentence needs: plurals, articles and word classes."""

from collections.abc import Mapping
from functools import cache
from typing import Any

import regex

from msa_debias.data.text.word_classes import (
    ADVERBS,
    AUXILIARIES,
    FINITE_VERBS,
    FUNCTION_WORDS,
    NOT_ADVERBS,
)

# "The Chinese" and "the French" are plural as they stand.
_INVARIANT_ENDINGS = ("ese", "ish", "lsh", "nch", "tch", "ss")
_NOUNS_IN_ED = ("eed", "hundred", "hatred", "deathbed", "sled")
_PLURAL_IN_MEN = regex.compile(r"(?<!hu|sha|talis|[Gg]er|Nor|(?<![Ww])[Oo]|Brah|Cay)man$")
_TOKEN = regex.compile(r"[^\W_]+(?:['-][^\W_]+)*|\S|\n")
_REACH = 25
"""The characters that are read for each token that is wanted."""
_SENTENCE_START = regex.compile(r"(?<=(?:^|[.!?:|•\n])[^\p{L}\p{N},;}]{0,20})")


@cache
def plural(term: str) -> str:
    """Return the plural of a noun or of a noun phrase."""
    if _PLURAL_IN_MEN.search(term):
        return f"{term.removesuffix('man')}men"
    # inflect takes a capitalised word for a surname.
    if term[0].isupper():
        return term if term.endswith(_INVARIANT_ENDINGS) else f"{term}s"
    return str(_english().plural_noun(term))


def with_plurals(by_word: Mapping[str, str]) -> dict[str, str]:
    """Return the mapping with each key's plural added. A plural that is already a key stays."""
    return {plural(word): value for word, value in by_word.items()} | dict(by_word)


@cache
def article_of(word: str) -> str:
    """Return "a" or "an", whichever goes before the word."""
    return str(_english().a(word)).partition(" ")[0]


def with_article(article: str, word: str) -> str:
    """Return "a" or "an" for the word, in the capitals of the `article` that stood before."""
    fitting = article_of(word)
    if article.isupper() and (word.isupper() or len(article) > 1):
        return f"{fitting.upper()} {word}"
    return f"{article[0]}{fitting[1:]} {word}"


def is_adverb(word: str) -> bool:
    """Return whether a word in lower case is likely to be an adverb."""
    return word in ADVERBS or (word.endswith("ly") and word not in NOT_ADVERBS)


def is_participle(word: str) -> bool:
    """Return whether a word in lower case is likely to be the -ed form of a verb."""
    return len(word) > 3 and word.endswith("ed") and not word.endswith(_NOUNS_IN_ED)


def is_finite_verb(word: str) -> bool:
    """Return whether a word in lower case is likely to be a verb that follows its subject."""
    return word in AUXILIARIES or word in FINITE_VERBS or is_participle(word)


def ends_a_phrase(token: str) -> bool:
    """Return whether a token in lower case cannot be part of the noun phrase before it."""
    return not token[:1].isalnum() or token.partition("'")[0] in FUNCTION_WORDS or "n't" in token


def tokens_after(text: str, position: int, count: int) -> list[str]:
    """Return the next tokens as they are written, with "" for each that the text lacks.

    A token is a word with its hyphens and apostrophes, a mark of punctuation or a line's end.
    """
    tokens = _TOKEN.findall(text[position : position + _REACH * count].replace("’", "'"))
    return [*tokens, *[""] * count][:count]


def tokens_before(text: str, position: int, count: int) -> list[str]:
    """Return the tokens before a position, the nearest first. See `tokens_after`."""
    tokens = _TOKEN.findall(text[max(position - _REACH * count, 0) : position].replace("’", "'"))
    return [*reversed(tokens), *[""] * count][:count]


def opens_a_sentence(text: str, position: int) -> bool:
    """Return whether a word at this position would have a capital letter, whatever it is."""
    return bool(_SENTENCE_START.match(text, position))


@cache
def _english() -> Any:
    # Imported late: it takes seconds, and most jobs that import this module never need it.
    import inflect

    return inflect.engine()
