"""Find whole words and phrases in a sentence, ignoring case."""

import itertools
from collections import defaultdict
from collections.abc import Iterable
from typing import Any

from msa_debias.sentences.wordlists import normalise
from msa_debias.sentences.words import ASCII_TOKEN, TOKEN, lower, spellings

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
