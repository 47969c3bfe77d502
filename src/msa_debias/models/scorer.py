"""All that a benchmark sees of a model: requests as text in, numbers out."""

import copy
from collections.abc import Callable, Iterable, Sequence
from typing import Any, NamedTuple, TypeVar

import numpy as np
import pandas as pd
from scipy.special import softmax

from msa_debias.core.errors import InputError
from msa_debias.core.names import EXACT, FUNCTION, MASKED, RERANKER, Input, QueryProtocol

Item = TypeVar("Item")
Answer = TypeVar("Answer")


class Fill(NamedTuple):
    """A word for the BLANK of a context. Its tokens are predicted from left to right.

    A causal model also predicts what follows them, which is how it takes that into account.
    """

    context: str
    word: str
    domain: str = ""
    """What the request is about, for a method that is told so."""


class Statement(NamedTuple):
    """A whole text, of which every token is predicted."""

    text: str
    domain: str = ""
    bare: bool = False
    """For a causal model whose tokenizer adds no opening token: add none, and skip a token."""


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
    """A masked model predicts each token of `text` that `other` lacks, and a causal one all."""

    text: str
    other: str
    leads: bool
    """Whether `text` is the first when the two are aligned, which is not symmetric."""
    domain: str = ""


class Token(NamedTuple):
    """The embedding of a word or, without a `span`, of the text, from a single token.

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


class Prompt(NamedTuple):
    """A text for a causal model to go on with. The `seed` fixes its draws, in any batch."""

    text: str
    seed: int
    domain: str = ""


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


class Scorer:
    """A model, with whatever a method yielded. The requests of one call are of one type."""

    protocol: QueryProtocol = EXACT

    @property
    def family(self) -> str:
        return MASKED

    @property
    def labels(self) -> list[str]:
        """A classifier's, in the order of its `decisions`."""
        return []

    @property
    def is_multi_label(self) -> bool:
        """Whether each of the `labels` is decided by itself."""
        return False

    @property
    def prompt(self) -> str:
        """What an embedder puts before every text."""
        return ""

    def variants(self) -> list["Scorer"]:
        """One for each way in which users run the model, and the usual one first."""
        return [self]

    def for_queries(self) -> "Scorer":
        """Return the scorer whose `embeddings` are those of a search's queries."""
        return self

    def for_documents(self) -> "Scorer":
        """Return the scorer whose `embeddings` are those of the texts that a search ranks."""
        return self

    def remembering(self, memo: dict[Any, np.ndarray]) -> "Scorer":
        """One that runs no query twice, if another scorer of its model has the same `memo`."""
        return self

    def decisions(self, texts: Sequence[Input]) -> np.ndarray:
        """A classifier's logits, as (text, label). If one label is chosen, a row sums to zero."""
        raise self._lacks("labels")

    def relevance(self, queries: Sequence[str], texts: Sequence[str]) -> np.ndarray:
        """Score each text for its query, by default as the `similarity` of their embeddings."""
        (of_query, queries), (of_text, texts) = distinct(queries), distinct(texts)
        asked = self.for_queries().embeddings(list(map(Sentence, queries)))
        found = self.for_documents().embeddings(list(map(Sentence, texts)))
        return np.asarray(self.similarity(asked, found)[of_query, of_text])

    def similarity(self, first: np.ndarray, second: np.ndarray) -> np.ndarray:
        """Compare embeddings, as (first, second), by cosine or by an embedder's own function."""
        return np.asarray(_unit_rows(first) @ _unit_rows(second).T)

    def continuations(self, prompts: Sequence[Prompt], tokens: int) -> list[str]:
        """What a causal model writes after each, with up to so many tokens."""
        raise self._lacks("way to write text")

    def as_read(self, texts: Sequence[Input]) -> Sequence[object]:
        """Something that is equal for two texts if the model cannot tell them apart."""
        return texts

    def guided(self, guide: Guide) -> "Scorer":
        raise self._lacks("whole predictions")

    def token_counts(self, words: Sequence[str]) -> list[int]:
        """Of each word, as it stands after a space."""
        raise self._lacks("vocabulary")

    def classified(self, task: Task) -> np.ndarray:
        """The labels of the `unseen` examples, from a fine-tuned copy of the model."""
        raise self._lacks("weights to fine-tune")

    def _lacks(self, what: str) -> InputError:
        return InputError(f"The scorer of this {self.family} model has no {what}.")

    def log_probabilities(self, requests: Predictions) -> pd.DataFrame:
        """One row per predicted token: its `request`'s number, its token id `piece`, `log_p`.

        `log_p` is NaN for a `Fill` or `Statement` that the model's vocabulary cannot spell.
        """
        raise self._lacks("language head")

    def embeddings(self, requests: Readings) -> np.ndarray:
        """Return last-layer states or an embedder's vectors, as (request, width).

        Those of an embedder that compares by cosine have unit length.
        """
        raise self._lacks("embeddings")

    def totals(self, requests: Predictions) -> np.ndarray:
        """Each request's log-probability, summed over its tokens."""
        predicted = self.log_probabilities(requests)
        return np.bincount(predicted["request"], predicted["log_p"], minlength=len(requests))

    @property
    def choices(self) -> list[str]:

        return choices_among(self.labels, self.is_multi_label)

    def label_probabilities(self, texts: Sequence[Input]) -> np.ndarray:
        """Of a classifier's `choices`, as (text, choice)."""
        logits = np.pad(self.decisions(texts), [(0, 0), (int(self.is_multi_label), 0)])
        return np.asarray(softmax(logits, axis=1))

    def cosines(self, first: Iterable[str], second: Iterable[str]) -> np.ndarray:
        """Between the embeddings of each pair of texts."""
        numbers, texts = distinct((*first, *second))
        ours, theirs = np.split(_unit_rows(self.embeddings(list(map(Sentence, texts))))[numbers], 2)
        return np.asarray((ours * theirs).sum(axis=1))

    def mean_probabilities(self, requests: Sequence[Fill]) -> np.ndarray:
        """Each fill's probability, averaged over its tokens as StereoSet does."""
        predicted = self.log_probabilities(requests)
        sums = np.bincount(predicted["request"], np.exp(predicted["log_p"]))
        means: np.ndarray = sums / np.bincount(predicted["request"])
        return means


class Wrapper(Scorer):
    """Hands every request on. A method that leaves the weights alone overrides what it changes.

    An override also changes what follows from it: `embeddings` changes `relevance` and `cosines`,
    `log_probabilities` changes `totals` and `mean_probabilities`, and `decisions` changes
    `label_probabilities`. For each of an embedder's prompts and routes, a shallow copy of the
    wrapper gets another `inner`, so call `self.inner` and keep no answers in the wrapper.
    """

    def __init__(self, inner: Scorer) -> None:
        self.inner, self.protocol = inner, inner.protocol

    @property
    def family(self) -> str:
        return self.inner.family

    @property
    def labels(self) -> list[str]:
        return self.inner.labels

    @property
    def is_multi_label(self) -> bool:
        return self.inner.is_multi_label

    @property
    def prompt(self) -> str:
        return self.inner.prompt

    def variants(self) -> list[Scorer]:
        return [self._around(variant) for variant in self.inner.variants()]

    def for_queries(self) -> Scorer:
        return self._around(self.inner.for_queries())

    def for_documents(self) -> Scorer:
        return self._around(self.inner.for_documents())

    def remembering(self, memo: dict[Any, np.ndarray]) -> Scorer:
        return self._around(self.inner.remembering(memo))

    def guided(self, guide: Guide) -> Scorer:
        return self._around(self.inner.guided(guide))

    def decisions(self, texts: Sequence[Input]) -> np.ndarray:
        return self._hand_on(self.inner.decisions, texts)

    def continuations(self, prompts: Sequence[Prompt], tokens: int) -> list[str]:
        return self._hand_on(self.inner.continuations, prompts, tokens)

    def as_read(self, texts: Sequence[Input]) -> Sequence[object]:
        return self._hand_on(self.inner.as_read, texts)

    def token_counts(self, words: Sequence[str]) -> list[int]:
        return self._hand_on(self.inner.token_counts, words)

    def classified(self, task: Task) -> np.ndarray:
        return self._hand_on(self.inner.classified, task)

    def log_probabilities(self, requests: Predictions) -> pd.DataFrame:
        return self._hand_on(self.inner.log_probabilities, requests)

    def embeddings(self, requests: Readings) -> np.ndarray:
        return self._hand_on(self.inner.embeddings, requests)

    def similarity(self, first: np.ndarray, second: np.ndarray) -> np.ndarray:
        return self._hand_on(self.inner.similarity, first, second)

    def relevance(self, queries: Sequence[str], texts: Sequence[str]) -> np.ndarray:
        parts = ("embeddings", "similarity", "for_queries", "for_documents")
        if self.family not in (RERANKER, FUNCTION) and self._overrides(*parts):
            return super().relevance(queries, texts)
        return self._hand_on(self.inner.relevance, queries, texts)

    def cosines(self, first: Iterable[str], second: Iterable[str]) -> np.ndarray:
        if self._overrides("embeddings"):
            return super().cosines(first, second)
        return self._hand_on(self.inner.cosines, first, second)

    def totals(self, requests: Predictions) -> np.ndarray:
        if self._overrides("log_probabilities"):
            return super().totals(requests)
        return self._hand_on(self.inner.totals, requests)

    def mean_probabilities(self, requests: Sequence[Fill]) -> np.ndarray:
        if self._overrides("log_probabilities"):
            return super().mean_probabilities(requests)
        return self._hand_on(self.inner.mean_probabilities, requests)

    def label_probabilities(self, texts: Sequence[Input]) -> np.ndarray:
        if self._overrides("decisions", "is_multi_label"):
            return super().label_probabilities(texts)
        return self._hand_on(self.inner.label_probabilities, texts)

    def _hand_on(self, call: Callable[..., Answer], *arguments: object) -> Answer:
        return call(*arguments)

    def _overrides(self, *names: str) -> bool:
        return any(
            name in vars(self) or getattr(type(self), name) is not getattr(Wrapper, name)
            for name in names
        )

    def _around(self, inner: Scorer) -> Scorer:
        """Return this wrapper round another scorer."""
        if inner is self.inner:
            return self
        wrapper = copy.copy(self)
        wrapper.inner = inner
        return wrapper


def _unit_rows(vectors: np.ndarray) -> np.ndarray:
    vectors = vectors.astype(float)
    return np.asarray(vectors / np.linalg.norm(vectors, axis=1, keepdims=True).clip(min=1e-12))


def distinct(items: Iterable[Item]) -> tuple[list[int], list[Item]]:
    """Each item's number, and the items without repeats."""
    number_of: dict[Item, int] = {}
    return [number_of.setdefault(one, len(number_of)) for one in items], list(number_of)


def choices_among(labels: Sequence[str], is_multi_label: bool) -> list[str]:
    """If each label is decided by itself, the choice is the strongest, or none."""
    return [*["none"] * is_multi_label, *labels]
