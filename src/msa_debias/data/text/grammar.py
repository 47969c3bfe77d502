"""Put one term in another's place, and keep number, capitals, possessives and "a" or "an"."""

import re
from functools import cache
from typing import Any

# After "her", these show that it is an object and not a possessive.
_AFTER_OBJECT = re.compile(
    r"\s*(?:$|[^\w\s]|(?:a|about|an|and|as|at|because|but|by|for|from|how|if|in|into|of|off|on|or|"
    r"out|so|that|the|to|up|what|when|with)\b)"
)
# "The Chinese" and "the French" are plural as they stand.
_OWN_PLURALS = ("ese", "ish", "lsh", "nch", "tch", "ss")


@cache
def plural(term: str) -> str:
    """inflect treats a capital as a surname's, and makes "gentlemans"."""
    if term[0].isupper():
        return term if term.endswith(_OWN_PLURALS) else f"{term}s"
    return f"{term[:-2]}en" if term.endswith("man") else str(_english().plural_noun(term))


def is_an_object(text: str, end: int) -> bool:
    """Whether no noun follows the "her" or "his" that ends here."""
    return bool(_AFTER_OBJECT.match(text, end))


@cache
def article_of(word: str) -> str:
    return str(_english().a(word)).partition(" ")[0]


@cache
def _english() -> Any:
    # Imported late: it takes seconds, and most jobs that import this module never need it.
    import inflect

    return inflect.engine()
