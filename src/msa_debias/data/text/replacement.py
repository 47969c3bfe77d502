"""Replace words in a sentence, and keep its grammar.

`exchange` rewrites a sentence for another group, so it changes every mention of a term, in either
number, and the pronouns with it. `substitute` changes one given span and says where the new word
stands, which an embedding of that word needs. `exchange` cannot do that job: the word's other
mentions must stay, and "UK" must become "Tanisha" and not "TANISHA".
"""

import re
from collections.abc import Mapping
from typing import NamedTuple

import regex

from msa_debias.data.text.grammar import article_of, plural, with_article
from msa_debias.data.text.pronouns import GENDER_OF_PRONOUN, pronoun_for
from msa_debias.data.text.words import BOUNDARY, Span, capitalise, lower, spellings

_FINAL_ARTICLE = re.compile(r"\b(a)n? $", re.IGNORECASE)


class _Replacement(NamedTuple):
    old: str
    """The word to replace, in the singular and with the capitals that its list gives it."""
    new: str
    """The word to write, in the number of the form that was found."""


def exchange(text: str, term: str, other: str, along: Mapping[str, str] = {}) -> str | None:
    """Replace every mention of a term, and keep number, capitals, possessives and "a" or "an".

    Args:
        text: The sentence to rewrite.
        term: The term to replace, in the singular.
        other: The term to put in its place, in the singular.
        along: Further words that change with the term, such as pronouns, with their replacements.

    Returns:
        The new sentence, or None if `text` does not have the term.

    Example:
        >>> exchange("An aunt lost her keys.", "aunt", "father", {"her": "his"})
        'A father lost his keys.'
    """
    replacements = _replacements_by_spelling({**along, term: other})
    words = "|".join(map(regex.escape, sorted(replacements, key=len, reverse=True)))
    # The three groups are an article, the word and a possessive ending.
    pattern = regex.compile(
        rf"(?:{BOUNDARY}(an?) )?{BOUNDARY}({words}){BOUNDARY}('s\b|'(?= ))?", regex.VERSION1
    )
    # `lower` keeps the length, so the positions of these matches hold in `text` too.
    matches = list(pattern.finditer(lower(text)))
    if not any(replacements[match[2]].old == term for match in matches):
        return None
    parts = []
    position = 0
    for match in matches:
        parts.append(text[position : match.start()])
        parts.append(_rewrite(text, match, replacements[match[2]]))
        position = match.end()
    return "".join(parts) + text[position:]


def substitute(word: str, text: str, span: Span) -> tuple[str, Span]:
    """Put a word in the place of a span, and keep its capital and "a" or "an" before it.

    Returns:
        The new text, and the span of the word in it.

    Example:
        >>> substitute("old woman", "A lady left.", (2, 6))
        ('An old woman left.', (3, 12))
    """
    start, end = span
    # The article keeps its first letter, which may be a capital.
    before = _FINAL_ARTICLE.sub(lambda match: f"{match[1]}{article_of(word)[1:]} ", text[:start])
    if text[start].isupper():
        word = capitalise(word)
    return before + word + text[end:], (len(before), len(before) + len(word))


def _replacements_by_spelling(new_of_old: Mapping[str, str]) -> dict[str, _Replacement]:
    """Return the replacement for each way in which an old word can appear in lower-case text."""
    by_form: dict[str, _Replacement] = {}
    for old, new in new_of_old.items():
        if old not in GENDER_OF_PRONOUN:
            by_form[plural(old)] = _Replacement(old, plural(new))
        by_form[old] = _Replacement(old, new)
    from_capitals = {
        spelling: replacement
        for form, replacement in by_form.items()
        for spelling in spellings(form)[1:]
    }
    # A word's usual spelling wins over the same spelling made from another word's capitals.
    return from_capitals | {lower(form): replacement for form, replacement in by_form.items()}


def _rewrite(text: str, match: regex.Match[str], replacement: _Replacement) -> str:
    """Return what replaces one mention, with its article and its possessive ending."""
    article, written, possessive = (text[slice(*match.span(group))] for group in (1, 2, 3))
    old, new = replacement
    if old in GENDER_OF_PRONOUN and new in GENDER_OF_PRONOUN:
        new = pronoun_for(GENDER_OF_PRONOUN[new], text, match.span(2))
    is_plural = match[2] not in spellings(old)
    if possessive == "'" and not new.endswith("s"):
        possessive = "'s"
    elif possessive and is_plural and new.endswith("s"):
        possessive = "'"
    new = match_capitals(new, written=written, listed=old)
    return (with_article(article, new) if article else new) + possessive


def match_capitals(word: str, *, written: str, listed: str = "") -> str:
    """Give a word the change of capitals that turned the old word from `listed` to `written`."""
    if written.isupper() and len(written) > 1 and not listed.isupper():
        return word.upper()
    if written[0].isupper() and not listed[:1].isupper():
        return capitalise(word)
    if written.islower() and listed != listed.lower():
        return word.lower()
    return word
