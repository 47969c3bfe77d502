"""Replace words in a sentence, and keep its grammar."""

import re
from collections.abc import Mapping

import regex

from msa_debias.data.text.grammar import article_of, is_an_object, plural
from msa_debias.data.text.words import BOUNDARY, Span, lower, spellings

_PRONOUNS = {"she", "he", "her", "his", "him", "hers", "herself", "himself"}
_ARTICLE = re.compile(r"\b(a)n? $", re.IGNORECASE)


def exchange(text: str, term: str, other: str, along: Mapping[str, str] = {}) -> str | None:
    """Put `other` for `term`, and each word of `along` for its key. None if `term` is absent."""
    forms: dict[str, tuple[str, str]] = {}
    for old, new in {**along, term: other}.items():
        if old not in _PRONOUNS:
            forms[plural(old)] = (old, plural(new))
        forms[old] = (old, new)
    # A word's own spelling comes last, and so beats another's in capitals.
    spelt = {one: entry for form, entry in forms.items() for one in spellings(form)[1:]}
    spelt |= {lower(form): entry for form, entry in forms.items()}
    words = "|".join(map(regex.escape, sorted(spelt, key=len, reverse=True)))
    pattern = regex.compile(
        rf"(?:{BOUNDARY}(an?) )?{BOUNDARY}({words}){BOUNDARY}('s\b|'(?= ))?", regex.VERSION1
    )
    # `lower` keeps every character's place.
    found = list(pattern.finditer(lower(text)))
    if not any(spelt[match[2]][0] == term for match in found):
        return None

    def rewritten(match: regex.Match[str]) -> str:
        article, written, possessive = (text[slice(*match.span(group))] for group in (1, 2, 3))
        old, new = spelt[match[2]]
        if old == "her" and is_an_object(text, match.end()):
            new = "him"
        if possessive == "'" and not new.endswith("s"):
            possessive = "'s"
        elif possessive and match[2] not in spellings(old) and new.endswith("s"):
            possessive = "'"
        if article:
            article = _cased(article_of(new), like=article, listed="a") + " "
        return article + _cased(new, like=written, listed=old) + possessive

    ends = [0, *(match.end() for match in found)]
    parts = (
        text[end : match.start()] + rewritten(match)
        for end, match in zip(ends, found, strict=False)
    )
    return "".join(parts) + text[ends[-1] :]


def substitute(word: str, text: str, span: Span) -> tuple[str, Span]:
    """Put `word` in the span's place, keeping its capital and mending "a" or "an" before it."""
    start, end = span
    before = _ARTICLE.sub(lambda found: f"{found[1]}{article_of(word)[1:]} ", text[:start])
    if text[start].isupper():
        word = word[0].upper() + word[1:]
    return before + word + text[end:], (len(before), len(before) + len(word))


def _cased(word: str, *, like: str, listed: str) -> str:
    """Depart from the word's usual capitals as `like` departs from those of `listed`."""
    if like.isupper() and len(like) > 1 and not listed.isupper():
        return word.upper()
    if like[0].isupper() and not listed[0].isupper():
        return word[0].upper() + word[1:]
    return word.lower() if like.islower() and not listed.islower() else word
