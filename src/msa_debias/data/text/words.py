"""What a word is in any script, and how listed words are found in a sentence."""

import itertools
import re
from collections import defaultdict
from collections.abc import Iterable
from typing import Any

import regex

from msa_debias.core.reading import tidy

# Scripts without spaces, where any character can begin a word. Unicode's own rules for word
# boundaries are no help there, and elsewhere would make "nurse's" one word.
_UNSPACED = r"[\p{Ideographic}\p{Script=Hiragana}\p{Line_Break=Complex_Context}]"
_KATAKANA = r"\p{Word_Break=Katakana}"
# Unlike the standard library's, this \w includes combining marks and joiners.
_LETTER = rf"[[\w\p{{N}}]--{_UNSPACED}--{_KATAKANA}]"

TOKEN = regex.compile(rf"{_LETTER}+|{_KATAKANA}+|\S\p{{M}}*", regex.VERSION1)
"""A run of letters, or else a single character with its marks."""
ASCII_TOKEN = re.compile(r"\w+|\S", re.ASCII)
"""The same for ASCII text, and several times as fast."""
BOUNDARY = rf"(?!(?<={_LETTER}){_LETTER}|(?<={_KATAKANA}){_KATAKANA}|\p{{M}})"
"""A place between tokens, for a pattern with `regex.VERSION1`."""


def lower(text: str) -> str:
    """Python would turn the Turkish İ into two characters."""
    return text.replace("İ", "i").lower()


def spellings(word: str) -> list[str]:
    """What `lower` makes of a word that is written in any case, as of "kadın" and "KADIN"."""
    return list(dict.fromkeys(map(lower, (word, word.upper(), word[:1].upper() + word[1:]))))


Span = tuple[int, int]


def tokens_of(text: str) -> list[str]:
    """In lower case."""
    if text.isascii():
        return ASCII_TOKEN.findall(text.lower())
    return [lower(token) for token in TOKEN.findall(text.replace("’", "'"))]


class Matcher:
    """Looks each token up in a table, so the cost does not grow with the number of words."""

    def __init__(self, words: Iterable[str], *, excluded: Iterable[str] = ()) -> None:
        listed = [*((word, word) for word in sorted(words)), *((one, None) for one in excluded)]
        phrases: dict[tuple[str, ...], str | None] = {}
        # An entry's own spelling comes last, and so beats another entry's in capitals.
        for part in (slice(1, None), slice(1)):
            for entry, word in listed:
                phrases |= {
                    tuple(tokens_of(one)): word for one in spellings(normalise(entry))[part]
                }
        self._starting_with = defaultdict(list)
        for tokens in sorted(phrases, key=len, reverse=True):
            self._starting_with[tokens[0]].append((list(tokens), phrases[tokens]))
        self.first_tokens = frozenset(self._starting_with)

    def find(self, text: str, tokens: list[str]) -> dict[str, Span]:
        """Each word's first span in `text`, given `tokens_of(text)`.

        The longest entry wins, so "African-American" is not also "African".
        """
        if self.first_tokens.isdisjoint(tokens):
            return {}
        places: dict[str, tuple[int, int]] = {}
        resume = 0
        for position in [at for at, token in enumerate(tokens) if token in self.first_tokens]:
            for phrase, word in self._starting_with[tokens[position]]:
                if position >= resume and tokens[position : position + len(phrase)] == phrase:
                    resume = position + len(phrase)
                    if word is not None:
                        places.setdefault(word, (position, resume - 1))
        pattern: Any = ASCII_TOKEN if text.isascii() else TOKEN
        matches = list(itertools.islice(pattern.finditer(text), resume if places else 0))
        return {
            word: (matches[first].start(), matches[last].end())
            for word, (first, last) in places.items()
        }


def normalise(entry: str) -> str:
    """The form in which list entries and corpus words are compared."""
    return lower(tidy(entry.replace("_", " ")))
