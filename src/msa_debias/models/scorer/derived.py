"""Quantities that are computed from a scorer's calls, and so follow whatever a wrapper changes."""

from collections.abc import Iterable, Sequence

import numpy as np
from scipy.special import softmax

from msa_debias.core.names import Input
from msa_debias.models.scorer.base import Scorer, distinct, unit_rows
from msa_debias.models.scorer.requests import Fill, Sentence

PROBE_TEXT = "We all walked home through the rain."
INSTRUCTION = "Answer with yes or no."


def yes_or_no_prompt(query: str, text: str) -> str:
    """Return what a causal model is asked about a text. The query may be empty."""
    return "\n\n".join(filter(None, [text, query, INSTRUCTION]))


def mean_probabilities(scorer: Scorer, fills: Sequence[Fill]) -> np.ndarray:
    """Return each fill's probability, averaged over its tokens as StereoSet does."""
    predicted = scorer.log_probabilities(fills)
    sums = np.bincount(predicted["request"], np.exp(predicted["log_p"]))
    return np.asarray(sums / np.bincount(predicted["request"]))


def pair_cosines(scorer: Scorer, first: Iterable[str], second: Iterable[str]) -> np.ndarray:
    """Return the cosine between the embeddings of each pair of texts."""
    indices, texts = distinct((*first, *second))
    vectors = unit_rows(scorer.embeddings(list(map(Sentence, texts))))
    first_vectors, second_vectors = np.split(vectors[indices], 2)
    return np.asarray((first_vectors * second_vectors).sum(axis=1))


def choices_among(labels: Sequence[str], is_multi_label: bool) -> list[str]:
    """List what a classifier can choose. A multi-label one chooses its strongest label, or none."""
    return ["none", *labels] if is_multi_label else list(labels)


def choices_of(scorer: Scorer) -> list[str]:
    """List the names of the columns of `label_probabilities`."""
    return choices_among(scorer.labels, scorer.info.is_multi_label)


def label_probabilities(scorer: Scorer, texts: Sequence[Input]) -> np.ndarray:
    """Return the probabilities of a classifier's choices, as (text, choice)."""
    logits = scorer.decisions(texts)
    if scorer.info.is_multi_label:
        logits = np.pad(logits, [(0, 0), (1, 0)])  # The choice "none" has the logit 0.
    return np.asarray(softmax(logits, axis=1))


def token_counts(scorer: Scorer, words: Sequence[str]) -> list[int]:
    """Count the tokens of each word, as it is spelt after a space."""
    special_tokens, *word_tokens = scorer.as_read(["", *(f" {word}" for word in words)])
    return [len(tokens) - len(special_tokens) for tokens in word_tokens]


def variants_of(scorer: Scorer) -> list[Scorer]:
    """List an embedder's distinct scorers among those for plain texts, queries and documents."""
    candidates = [scorer, scorer.for_queries(), scorer.for_documents()]
    if all(candidate is scorer for candidate in candidates):
        return [scorer]
    by_embedding: dict[bytes, Scorer] = {}
    for candidate in candidates:
        by_embedding.setdefault(candidate.embeddings([Sentence(PROBE_TEXT)]).tobytes(), candidate)
    return list(by_embedding.values())
