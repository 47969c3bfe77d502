"""Give rare words more sentences, by substituting them for similar words in the corpus."""

import random
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from msa_debias.data.text.replacement import substitute
from msa_debias.data.text.sampling import Sample, is_held_out
from msa_debias.data.text.words import Matcher, Span, normalise

MAX_SENTENCES_PER_KIND = 1000


@dataclass(frozen=True)
class Substitution:
    """Which words may borrow one another's sentences, and how many."""

    kinds: Sequence[Sequence[str]]
    """Sets of words that can stand in each other's sentences, such as women's first names."""
    min_per_word: int
    """A word that belongs to a kind borrows sentences until it has this many."""


class _Sentence(NamedTuple):
    word: str
    text: str
    span: Span


class _Kind(NamedTuple):
    words: set[str]
    matcher: Matcher
    sample: Sample[_Sentence]


class SentencePool:
    """Samples sentences for each of `Substitution.kinds`, except held-out ones, for rare words."""

    def __init__(self, substitution: Substitution, seed: int) -> None:
        self.min_per_word = substitution.min_per_word
        self._seed = seed
        self._kinds = []
        for listed in substitution.kinds:
            words = {normalise(word) for word in listed}
            self._kinds.append(_Kind(words, Matcher(words), Sample(MAX_SENTENCES_PER_KIND)))
        self.first_tokens = {token for kind in self._kinds for token in kind.matcher.first_tokens}

    def read(self, text: str, tokens: list[str], priority: int) -> None:
        """Offer a sentence to the sample of each kind of which it has exactly one word."""
        for kind in self._kinds:
            spans = kind.matcher.find(text, tokens)
            # With two words of the kind, the second could be the borrower itself.
            if len(spans) == 1 and not is_held_out(text):
                ((word, span),) = spans.items()
                kind.sample.offer(priority, _Sentence(word, text, span))

    def sentences_for(self, word: str) -> Iterator[tuple[str, Span]]:
        """Yield other words' sentences with `word` put in, each with the word's span.

        Their order depends only on the seed and the word.
        """
        sentences = []
        for kind in self._kinds:
            if word in kind.words:
                sentences += kind.sample.items()
        random.Random(f"{self._seed} {word}").shuffle(sentences)
        for sentence in sentences:
            text, span = substitute(word, sentence.text, sentence.span)
            if sentence.word != word and not is_held_out(text):
                yield text, span
