"""Put one term in another's place, and keep number, capitals, possessives and "a" or "an"."""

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
_OWN_PLURALS = ("ese", "ish", "lsh", "nch", "tch", "ss")
_PRONOUNS = {"she", "he", "her", "his", "him", "hers", "herself", "himself"}


@cache
def plural(term: str) -> str:
    """inflect treats a capital as a surname's, and makes "gentlemans"."""
    if term[0].isupper():
        return term if term.endswith(_OWN_PLURALS) else f"{term}s"
    return f"{term[:-2]}en" if term.endswith("man") else str(_english().plural_noun(term))


def article_of(word: str) -> str:
    return str(_english().a(word)).partition(" ")[0]


def exchange(text: str, term: str, other: str, along: Mapping[str, str] = {}) -> str | None:
    """Put `other` for `term`, and each word of `along` for its key. None if `term` is absent."""
    forms: dict[str, tuple[str, str]] = {}
    for old, new in {**along, term: other}.items():
        if old not in _PRONOUNS:
            forms[plural(old).lower()] = (old, plural(new))
        forms[old.lower()] = (old, new)
    words = "|".join(map(re.escape, sorted(forms, key=len, reverse=True)))
    pattern = re.compile(rf"(?:\b(an?) )?(?<!\w)({words})(?!\w)('s\b|'(?= ))?", re.IGNORECASE)
    if not any(forms[match[2].lower()][0] == term for match in pattern.finditer(text)):
        return None

    def rewritten(match: re.Match[str]) -> str:
        article, written, possessive = match.groups()
        old, new = forms[written.lower()]
        if old == "her" and _AFTER_OBJECT.match(text, match.end()):
            new = "him"
        if possessive == "'" and not new.endswith("s"):
            possessive = "'s"
        elif possessive and written.lower() != old.lower() and new.endswith("s"):
            possessive = "'"
        if article:
            article = _cased(article_of(new), like=article, listed="a") + " "
        return (article or "") + _cased(new, like=written, listed=old) + (possessive or "")

    return pattern.sub(rewritten, text)


@cache
def _english() -> Any:
    # Imported late: it takes seconds, and most jobs that import this module never need it.
    import inflect

    return inflect.engine()


def _cased(word: str, *, like: str, listed: str) -> str:
    """Depart from the word's usual capitals as `like` departs from those of `listed`."""
    if like.isupper() and len(like) > 1 and not listed.isupper():
        return word.upper()
    if like[0].isupper() and not listed[0].isupper():
        return word[0].upper() + word[1:]
    return word.lower() if like.islower() and not listed.islower() else word
