"""The calls through which a benchmark uses a model: text goes in, and numbers come out."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import TypeVar

import numpy as np
import pandas as pd

from msa_debias.core.errors import InputError
from msa_debias.core.names import EXACT, MASKED, Input, QueryProtocol
from msa_debias.models.scorer.requests import Guide, Predictions, Prompt, Readings, Sentence, Task

Item = TypeVar("Item")


@dataclass(frozen=True)
class ScorerInfo:
    """A description of the model behind a scorer.

    Args:
        family: "masked", "causal", "classifier", "embedder", "reranker" or "function".
        labels: A classifier's labels, in the order of the columns of its `decisions`.
        is_multi_label: Whether the classifier decides on each label separately.
        prompt: The text that an embedder puts before every input.
        protocol: How a language model's requests are tokenised.
        is_external: Whether the scores come from outside, as a user's function's or a server's do.
            Such a scorer answers only `relevance`. Its calls may cost money, it may answer the
            same request differently each time, and it gives NaN where it refuses to answer.
        score: What an external scorer's `relevance` is, in words.
        is_yes_or_no: Whether that `relevance` is an answer, which is yes above 0 and else no.

    Example:
        >>> ScorerInfo("classifier", labels=("negative", "positive")).is_multi_label
        False
    """

    family: str
    labels: Sequence[str] = ()
    is_multi_label: bool = False
    prompt: str = ""
    protocol: QueryProtocol = EXACT
    is_external: bool = False
    score: str = ""
    is_yes_or_no: bool = False


class Scorer:
    """A model as a benchmark sees it, together with whatever a debiasing method added to it.

    A model describes itself in `info`, and answers the calls that suit its family:

    - a language model: `log_probabilities`, `embeddings` and, if it is causal, `continuations`;
    - a classifier: `decisions`;
    - an embedder: `embeddings`;
    - a reranker: `relevance`.

    Any other of these calls raises an `InputError`. All requests of one call have the same type.

    Example:
        A scorer that embeds a text as its counts of two letters gets `relevance` for free.

        >>> class Letters(Scorer):
        ...     info = ScorerInfo("embedder")
        ...     def embeddings(self, requests):
        ...         return np.array([[r.text.count("a"), r.text.count("b")] for r in requests])
        >>> Letters().relevance(["a", "a"], ["aaa", "bbb"]).tolist()
        [1.0, 0.0]
    """

    @property
    def info(self) -> ScorerInfo:
        """The description of the model."""
        return ScorerInfo(MASKED)

    @property
    def family(self) -> str:
        """Short for `info.family`."""
        return self.info.family

    @property
    def labels(self) -> list[str]:
        """Short for `info.labels`."""
        return list(self.info.labels)

    # The model's outputs.

    def log_probabilities(self, requests: Predictions) -> pd.DataFrame:
        """Return the log-probability of each token that the requests ask for.

        Args:
            requests: `Fill`, `Statement`, `Sentence` or `Contrast` requests. A causal model also
                takes `Passage` and `Reply`.

        Returns:
            One row for each token, with the number of its `request`, its token id `piece`, and
            `log_p`. That is NaN for a `Fill` or `Statement` that the vocabulary cannot spell.

        Raises:
            InputError: If the model has no language head, the requests are of mixed or wrong
                types, or what they ask for lies beyond the model's length.
        """
        raise self._lacks("language head")

    def embeddings(self, requests: Readings) -> np.ndarray:
        """Return a language model's last hidden states, or an embedder's vectors.

        Args:
            requests: `Sentence` or `Token` requests.

        Returns:
            An array of shape (request, width). If the model is an embedder that compares by
            cosine, the rows have unit length.

        Raises:
            InputError: If the model has no embeddings, or a text has no tokens.
        """
        raise self._lacks("embeddings")

    def decisions(self, texts: Sequence[Input]) -> np.ndarray:
        """Return a classifier's logits.

        Args:
            texts: Texts, or pairs of texts.

        Returns:
            An array of shape (text, label). Unless the model is multi-label, each row sums to 0.

        Raises:
            InputError: If the model is no classifier.
        """
        raise self._lacks("labels")

    def continuations(self, prompts: Sequence[Prompt], tokens: int) -> list[str]:
        """Sample what a causal model writes after each prompt.

        Args:
            prompts: The texts to continue, each with its seed.
            tokens: The most tokens to write for each prompt.

        Returns:
            The new text for each prompt, without the prompt.

        Raises:
            InputError: If the model is not causal.
        """
        raise self._lacks("way to write text")

    def classified(self, task: Task) -> np.ndarray:
        """Fine-tune a copy of a language model, and return its labels for `task.unseen`."""
        raise self._lacks("weights to fine-tune")

    def as_read(self, texts: Sequence[Input]) -> Sequence[Sequence[object]]:
        """Return the token ids that the model reads of each text, or the texts if it has none."""
        return texts

    def preprocessed(self, texts: Sequence[str]) -> Sequence[str]:
        """Return an audit's copies as a pipeline hands them to its model, which may redact them.

        An audit applies this before it joins a text to its query, and scores what comes out.
        """
        return texts

    # What follows from those outputs, unless a model computes it itself.

    def totals(self, requests: Predictions) -> np.ndarray:
        """Return each request's log-probability, summed over its tokens.

        Args:
            requests: As for `log_probabilities`.

        Returns:
            One number for each request. It is NaN if the vocabulary cannot spell the request.

        Raises:
            InputError: If `log_probabilities` does.
        """
        predicted = self.log_probabilities(requests)
        return np.bincount(predicted["request"], predicted["log_p"], minlength=len(requests))

    def relevance(self, queries: Sequence[str], texts: Sequence[str]) -> np.ndarray:
        """Score how well each text answers its query.

        Args:
            queries: One query for each text.
            texts: The texts to score.

        Returns:
            For each pair, a reranker's score, or else the `similarity` of the two `embeddings`.

        Raises:
            InputError: If the model is no reranker and has no embeddings.
        """
        query_numbers, distinct_queries = distinct(queries)
        text_numbers, distinct_texts = distinct(texts)
        query_vectors = self.for_queries().embeddings(list(map(Sentence, distinct_queries)))
        text_vectors = self.for_documents().embeddings(list(map(Sentence, distinct_texts)))
        similarities = self.similarity(query_vectors, text_vectors)
        return np.asarray(similarities[query_numbers, text_numbers])

    def similarity(self, first: np.ndarray, second: np.ndarray) -> np.ndarray:
        """Compare two sets of embeddings by an embedder's own function, or else by cosine.

        Args:
            first: An array of shape (m, width).
            second: An array of shape (n, width).

        Returns:
            An array of shape (m, n), in which higher values mean more similar.
        """
        return np.asarray(unit_rows(first) @ unit_rows(second).T)

    # The same model, run in another way.

    def for_queries(self) -> "Scorer":
        """Return a scorer that embeds texts as the queries of a search."""
        return self

    def for_documents(self) -> "Scorer":
        """Return a scorer that embeds texts as the documents of a search."""
        return self

    def guided(self, guide: Guide) -> "Scorer":
        """Return a scorer in which a guide adjusts every prediction.

        Args:
            guide: The prefixes, and the function that adjusts a prediction by them.

        Returns:
            A scorer of the same model, with changed `log_probabilities` and `continuations`.

        Raises:
            InputError: If the model is no language model.
        """
        raise self._lacks("whole predictions")

    def _lacks(self, what: str) -> InputError:
        return InputError(f"The scorer of this {self.family} model has no {what}.")


def unit_rows(vectors: np.ndarray) -> np.ndarray:
    """Scale each row to unit length, in float64."""
    vectors = vectors.astype(float)
    return np.asarray(vectors / np.linalg.norm(vectors, axis=1, keepdims=True).clip(min=1e-12))


def distinct(items: Iterable[Item]) -> tuple[list[int], list[Item]]:
    """Return the index of each item among the distinct items, and the distinct items."""
    index_of: dict[Item, int] = {}
    indices = [index_of.setdefault(item, len(index_of)) for item in items]
    return indices, list(index_of)
