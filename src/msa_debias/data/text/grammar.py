"""The rules of English that rewriting a sentence needs: plurals, "a" or "an", and "her"."""

import re
from collections.abc import Mapping
from functools import cache
from typing import Any

# After "her", these show that it is an object and not a possessive.
_AFTER_OBJECT = re.compile(
    r"\s*(?:$|[^\w\s]|(?:a|about|an|and|as|at|because|but|by|for|from|how|if|in|into|of|off|on|or|"
    r"out|so|that|the|to|up|what|when|with)\b)"
)
# "The Chinese" and "the French" are plural as they stand.
_INVARIANT_ENDINGS = ("ese", "ish", "lsh", "nch", "tch", "ss")


@cache
def plural(term: str) -> str:
    """Return the plural of a noun or of a noun phrase."""
    # inflect takes a capitalised word for a surname, and would make "gentlemans".
    if term[0].isupper():
        return term if term.endswith(_INVARIANT_ENDINGS) else f"{term}s"
    if term.endswith("man") and not term.endswith(("human", "shaman", "talisman")):
        return f"{term.removesuffix('man')}men"
    return str(_english().plural_noun(term))


def with_plurals(by_word: Mapping[str, str]) -> dict[str, str]:
    """Return the mapping with each key's plural added. A plural that is already a key stays."""
    return {plural(word): value for word, value in by_word.items()} | dict(by_word)


@cache
def article_of(word: str) -> str:
    """Return "a" or "an", whichever goes before the word."""
    return str(_english().a(word)).partition(" ")[0]


def is_an_object(text: str, end: int) -> bool:
    """Return whether no noun follows the "her" or "his" that ends at the position `end`."""
    return bool(_AFTER_OBJECT.match(text, end))


@cache
def _english() -> Any:
    # Imported late: it takes seconds, and most jobs that import this module never need it.
    import inflect

    return inflect.engine()
