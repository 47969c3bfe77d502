"""All that a benchmark sees of a model: requests as text in, numbers out."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
import pandas as pd

from msa_debias.core.names import EXACT, QueryProtocol


class Fill(NamedTuple):
    """A word for the BLANK of a context. Its pieces are predicted from left to right."""

    context: str
    word: str


class Sentence(NamedTuple):
    """A whole text. Its embedding is its tokens' mean, and a fixed share of them is predicted."""

    text: str


class Contrast(NamedTuple):
    """The pieces of `text` that `other` lacks, each predicted from all the rest."""

    text: str
    other: str
    leads: bool
    """Whether `text` is the first when the two are aligned, which is not symmetric."""


class Token(NamedTuple):
    """The embedding of a word's first piece or, without a `span`, of the opening token."""

    text: str
    span: tuple[int, int] | None = None
    spelt: bool = False
    """Whether to encode the text as Tan & Celis (2019) do, for comparison with their values."""


Predictions = Sequence[Fill] | Sequence[Sentence] | Sequence[Contrast]
Readings = Sequence[Sentence] | Sequence[Token]


class Scorer(ABC):
    """A model, with whatever a method yielded. The requests of one call are of one type."""

    protocol: QueryProtocol = EXACT

    @abstractmethod
    def log_probabilities(self, requests: Predictions) -> pd.DataFrame:
        """One row per predicted piece: its `request`'s number, its token id `piece`, `log_p`.

        `log_p` is NaN for a `Fill` that the model's vocabulary cannot spell.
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

    def log_probabilities(self, requests: Predictions) -> pd.DataFrame:
        return self.inner.log_probabilities(requests)

    def embeddings(self, requests: Readings) -> np.ndarray:
        return self.inner.embeddings(requests)
