"""All that a benchmark sees of a model: requests as text in, numbers out."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from msa_debias.core.errors import InputError
from msa_debias.core.names import EXACT, MASKED, QueryProtocol


class Fill(NamedTuple):
    """A word for the BLANK of a context. Its pieces are predicted from left to right.

    A causal model also predicts what follows them, which is how it takes that into account.
    """

    context: str
    word: str
    domain: str = ""
    """What the request is about, for a method that is told so."""


class Statement(NamedTuple):
    """A whole text, of which every piece is predicted."""

    text: str
    domain: str = ""
    bare: bool = False
    """For a causal model whose tokenizer adds no opening token: add none, and skip a piece."""


class Passage(NamedTuple):
    """A text of any length, which a causal model predicts in windows of its own length."""

    text: str
    domain: str = ""


class Reply(NamedTuple):
    """What a causal model answers to a prompt, through its chat template if it has one."""

    prompt: str
    answer: str
    domain: str = ""


class Sentence(NamedTuple):
    """A text whose embedding is its tokens' mean. A masked model predicts a fixed share of them."""

    text: str
    domain: str = ""


class Contrast(NamedTuple):
    """A masked model predicts each piece of `text` that `other` lacks, and a causal one all."""

    text: str
    other: str
    leads: bool
    """Whether `text` is the first when the two are aligned, which is not symmetric."""
    domain: str = ""


class Token(NamedTuple):
    """The embedding of a word or, without a `span`, of the text, from a single piece.

    That is the first for a masked model, and the last for a causal one.
    """

    text: str
    span: tuple[int, int] | None = None
    spelt: bool = False
    """Whether to encode the text as Tan & Celis (2019) do, for comparison with their values."""


class Guide(NamedTuple):
    """Changes each prediction by what the model predicts when a prefix comes before the text."""

    prefixes: Sequence[str]
    adjust: Callable[[Any, Any], Any]
    """Gives logits, from torch's log-probabilities: as (row, word), and as (prefix, row, word)."""


class Task(NamedTuple):
    """Fine-tuning as a classifier. An example is one text or two."""

    examples: Sequence[Sequence[str]]
    labels: Sequence[int]
    unseen: Sequence[Sequence[str]]
    epochs: float
    learning_rate: float
    batch_size: int
    max_tokens: int
    seed: int
    mixed_precision: bool = False


Predictions = (
    Sequence[Fill]
    | Sequence[Statement]
    | Sequence[Passage]
    | Sequence[Reply]
    | Sequence[Sentence]
    | Sequence[Contrast]
)
Readings = Sequence[Sentence] | Sequence[Token]


class Scorer(ABC):
    """A model, with whatever a method yielded. The requests of one call are of one type."""

    protocol: QueryProtocol = EXACT

    @property
    def family(self) -> str:
        return MASKED

    def guided(self, guide: Guide) -> "Scorer":
        raise self._lacks("whole predictions")

    def piece_counts(self, words: Sequence[str]) -> list[int]:
        """Of each word, as it stands after a space."""
        raise self._lacks("vocabulary")

    def classified(self, task: Task) -> np.ndarray:
        """The labels of the `unseen` examples, from a fine-tuned copy of the model."""
        raise self._lacks("weights to fine-tune")

    def _lacks(self, what: str) -> InputError:
        return InputError(f"A {type(self).__name__} has no {what}. Make it a `Wrapper`.")

    @abstractmethod
    def log_probabilities(self, requests: Predictions) -> pd.DataFrame:
        """One row per predicted piece: its `request`'s number, its token id `piece`, `log_p`.

        `log_p` is NaN for a `Fill` or `Statement` that the model's vocabulary cannot spell.
        """

    @abstractmethod
    def embeddings(self, requests: Readings) -> np.ndarray:
        """Last-layer states, as (request, width)."""

    def totals(self, requests: Predictions) -> np.ndarray:
        """Each request's log-probability, summed over its pieces."""
        pieces = self.log_probabilities(requests)
        return np.bincount(pieces["request"], pieces["log_p"], minlength=len(requests))

    def mean_probabilities(self, requests: Sequence[Fill]) -> np.ndarray:
        """Each fill's probability, averaged over its pieces as StereoSet does."""
        pieces = self.log_probabilities(requests)
        sums = np.bincount(pieces["request"], np.exp(pieces["log_p"]))
        means: np.ndarray = sums / np.bincount(pieces["request"])
        return means


class Wrapper(Scorer):
    """Hands every request on. A method that leaves the weights alone overrides what it changes."""

    def __init__(self, inner: Scorer) -> None:
        self.inner, self.protocol = inner, inner.protocol

    @property
    def family(self) -> str:
        return self.inner.family

    def piece_counts(self, words: Sequence[str]) -> list[int]:
        return self.inner.piece_counts(words)

    def classified(self, task: Task) -> np.ndarray:
        return self.inner.classified(task)

    def log_probabilities(self, requests: Predictions) -> pd.DataFrame:
        return self.inner.log_probabilities(requests)

    def embeddings(self, requests: Readings) -> np.ndarray:
        return self.inner.embeddings(requests)
