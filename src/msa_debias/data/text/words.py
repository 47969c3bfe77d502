"""Split text into words in any script, and find listed words in a sentence."""

import itertools
import re
from collections import defaultdict
from collections.abc import Iterable, Mapping
from typing import Any

import regex

from msa_debias.core.reading import tidy

Span = tuple[int, int]
"""The start and the end of a word in a text, in characters."""
Grouping = Mapping[str, str | None]
"""The group of each word of one attribute, or None for a word that names no single group."""

# Scripts without spaces, where any character can begin a word. Unicode's own rules for word
# boundaries are no help there, and elsewhere would make "nurse's" one word.
_UNSPACED = r"[\p{Ideographic}\p{Script=Hiragana}\p{Line_Break=Complex_Context}]"
_KATAKANA = r"\p{Word_Break=Katakana}"
# Unlike the standard library's, this \w includes combining marks and joiners.
_LETTER = rf"[[\w\p{{N}}]--{_UNSPACED}--{_KATAKANA}]"

TOKEN = regex.compile(rf"{_LETTER}+|{_KATAKANA}+|\S\p{{M}}*", regex.VERSION1)
"""Matches a run of letters, or else a single character with its marks."""
ASCII_TOKEN = re.compile(r"\w+|\S", re.ASCII)
"""Matches the same as `TOKEN` in ASCII text, and is several times as fast."""
BOUNDARY = rf"(?!(?<={_LETTER}){_LETTER}|(?<={_KATAKANA}){_KATAKANA}|\p{{M}})"
"""Matches the position between two tokens, in a pattern compiled with `regex.VERSION1`."""


def lower(text: str) -> str:
    """Return the text in lower case, with the same length.

    `str.lower` alone would turn the Turkish İ into two characters.
    """
    return text.replace("İ", "i").lower()


def capitalise(text: str) -> str:
    """Return the text with a capital first letter. Unlike `str.capitalize`, keep the rest."""
    return text[:1].upper() + text[1:]


def with_replacements(text: str, replacements: Mapping[Span, str]) -> str:
    """Return the text with each span replaced. A span that overlaps an earlier one is ignored."""
    parts = []
    position = 0
    for start, end in sorted(replacements, key=lambda span: (span[0], -span[1])):
        if start >= position:
            parts += [text[position:start], replacements[start, end]]
            position = end
    return "".join(parts) + text[position:]


def normalise(entry: str) -> str:
    """Return the form in which a word list's entries and a corpus's words are compared."""
    return lower(tidy(entry.replace("_", " ")))


def spellings(word: str) -> list[str]:
    """Return the lower-case spellings under which a word can appear, the usual one first.

    Most words have one. The Turkish "kadın" has two, because in capitals it is "KADIN", which
    `lower` turns into "kadin".
    """
    return list(dict.fromkeys(lower(form) for form in (word, word.upper(), capitalise(word))))


def tokens_of(text: str) -> list[str]:
    """Split a text into words and punctuation marks, in lower case."""
    if text.isascii():
        return ASCII_TOKEN.findall(text.lower())
    return [lower(token) for token in TOKEN.findall(text.replace("’", "'"))]


class Matcher:
    """Finds listed words and phrases in sentences, whatever their capitals.

    Each token is looked up in a table, so the cost does not grow with the number of words. A word
    does not count inside one of the `excluded` phrases.
    """

    def __init__(self, words: Iterable[str], *, excluded: Iterable[str] = ()) -> None:
        # An excluded phrase is matched like any other, and stands for no word.
        entries: list[tuple[str, str | None]] = [(word, word) for word in sorted(words)]
        entries += [(phrase, None) for phrase in excluded]
        usual: dict[tuple[str, ...], str | None] = {}
        from_capitals: dict[tuple[str, ...], str | None] = {}
        for entry, word in entries:
            spelling, *other_spellings = spellings(normalise(entry))
            usual[tuple(tokens_of(spelling))] = word
            for other in other_spellings:
                from_capitals[tuple(tokens_of(other))] = word
        # An entry's usual spelling wins over the same spelling made from another's capitals.
        word_of_phrase = from_capitals | usual
        self._starting_with = defaultdict(list)
        for phrase in sorted(word_of_phrase, key=len, reverse=True):
            self._starting_with[phrase[0]].append((list(phrase), word_of_phrase[phrase]))
        self.first_tokens = frozenset(self._starting_with)

    def find(self, text: str, tokens: list[str] | None = None) -> dict[str, Span]:
        """Return the first span of each listed word that the text has.

        The longest entry wins, so "African-American" is not also "African". Pass `tokens_of(text)`
        as `tokens` to split a text only once for several matchers.
        """
        if tokens is None:
            tokens = tokens_of(text)
        if self.first_tokens.isdisjoint(tokens):
            return {}
        token_ranges: dict[str, tuple[int, int]] = {}
        matched_until = 0
        starts = [index for index, token in enumerate(tokens) if token in self.first_tokens]
        for start in starts:
            for phrase, word in self._starting_with[tokens[start]]:
                if start >= matched_until and tokens[start : start + len(phrase)] == phrase:
                    matched_until = start + len(phrase)
                    if word is not None:
                        token_ranges.setdefault(word, (start, matched_until - 1))
        if not token_ranges:
            return {}
        pattern: Any = ASCII_TOKEN if text.isascii() else TOKEN
        matches = list(itertools.islice(pattern.finditer(text), matched_until))
        return {
            word: (matches[first].start(), matches[last].end())
            for word, (first, last) in token_ranges.items()
        }
