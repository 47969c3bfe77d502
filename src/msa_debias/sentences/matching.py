"""Find whole words and phrases in a sentence, ignoring case."""

import itertools
import re
from collections import defaultdict
from collections.abc import Iterable

from msa_debias.sentences.wordlists import normalise

Span = tuple[int, int]

_TOKEN = re.compile(r"\w+|[^\w\s]")
_ASCII_TOKEN = re.compile(_TOKEN.pattern, re.ASCII)


def tokens_of(text: str) -> list[str]:
    """Lower-case runs of word characters, and single punctuation marks."""
    if text.isascii():
        return _ASCII_TOKEN.findall(text.lower())
    # Outside ASCII, lower-casing first could change where tokens end.
    return [token.lower() for token in _TOKEN.findall(text.replace("’", "'"))]


class Matcher:
    """Looks each token up in a table, so the cost does not grow with the number of words."""

    def __init__(self, words: Iterable[str], *, excluded: Iterable[str] = ()) -> None:
        entries = {tuple(tokens_of(normalise(word))): word for word in sorted(words)}
        blanks = dict.fromkeys(tuple(tokens_of(normalise(phrase))) for phrase in excluded)
        phrases: dict[tuple[str, ...], str | None] = {**entries, **blanks}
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
        matches = list(itertools.islice(_TOKEN.finditer(text), resume if places else 0))
        return {
            word: (matches[first].start(), matches[last].end())
            for word, (first, last) in places.items()
        }
