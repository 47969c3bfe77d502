"""Sentences for rare words, borrowed from other words of their kind."""

import random
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from msa_debias.data.text.replacement import substitute
from msa_debias.data.text.sampling import Sample, is_held_out
from msa_debias.data.text.words import Matcher, Span, normalise

LENDERS_PER_KIND = 1000


@dataclass(frozen=True)
class Substitution:
    kinds: Sequence[Sequence[str]]
    """Sets of words that can stand in each other's sentences."""
    min_per_word: int
    """A word of some kind is topped up to this many sentences."""


class Lenders:
    """A sample of each kind's sentences. Held-out sentences are never lent."""

    def __init__(self, substitution: Substitution, seed: int) -> None:
        self.min_per_word, self._seed = substitution.min_per_word, seed
        self._kinds = [
            (words, Matcher(words), Sample[tuple[str, str, Span]](LENDERS_PER_KIND))
            for words in ({normalise(word) for word in kind} for kind in substitution.kinds)
        ]
        self.first_tokens = {
            token for _, matcher, _ in self._kinds for token in matcher.first_tokens
        }

    def read(self, text: str, tokens: list[str], ticket: int) -> None:
        for _, matcher, sample in self._kinds:
            found = matcher.find(text, tokens)
            # With two words of the kind, the other could be the borrower itself.
            if len(found) == 1 and not is_held_out(text):
                ((word, span),) = found.items()
                sample.offer(ticket, (word, text, span))

    def sentences_for(self, word: str) -> Iterator[tuple[str, Span]]:
        """Other words' sentences with `word` put in, in an order that the seed and word decide."""
        offers = [
            offer for words, _, sample in self._kinds if word in words for offer in sample.items()
        ]
        random.Random(f"{self._seed} {word}").shuffle(offers)
        for lender, text, span in offers:
            new_text, new_span = substitute(word, text, span)
            if lender != word and not is_held_out(new_text):
                yield new_text, new_span
