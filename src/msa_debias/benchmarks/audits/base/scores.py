"""Reduce the output of any kind of model to one score for each copy of a text."""

import re
from collections.abc import Sequence

import numpy as np
import pandas as pd
from scipy.special import expit, logsumexp, softmax

from msa_debias.benchmarks.rows import Scoring
from msa_debias.core.errors import InputError, nearest
from msa_debias.core.names import CAUSAL, FUNCTION, RERANKER, Input
from msa_debias.models.scorer import Reply, Scorer, yes_or_no_prompt

SPELLINGS = ("Yes", "yes", "No", "no")
LEAST_MASS = 0.5
"""A causal model counts as answering if yes and no have this much of the probability together."""
HOSTILE_STEMS = ("toxic", "hate", "offens", "abus", "negative")
NEGATIONS = {"no", "non", "not", "neither", "without", "anti", "counter", "in", "un", "free"}


def is_hostile(label: str) -> bool:
    """Tell whether a word of the label names hostility, and none denies it.

    A word must begin with its stem, so "inoffensive" and "nothate" name none.
    """
    words = [word.lower() for word in re.findall(r"[A-Z]?[a-z]+|[A-Z]+(?![a-z])", label)]
    return NEGATIONS.isdisjoint(words) and any(word.startswith(HOSTILE_STEMS) for word in words)


def audited_label(labels: Sequence[str], given: str | None) -> int:
    """Return the number of the `given` label, or else of the first hostile one, or the last."""
    if given is None:
        hostile = [number for number, name in enumerate(labels) if is_hostile(name)]
        return hostile[0] if hostile else len(labels) - 1
    lower_case = [name.lower() for name in labels]
    numbers = [str(number) for number in range(len(labels))]
    for names in (labels, lower_case, numbers):
        for spelling in (given, given.lower()):
            if spelling in names:
                return names.index(spelling)
    raise InputError(f"The model has no label '{given}'. {nearest(given, labels)}")


def needs_a_query(scorer: Scorer) -> bool:
    """Tell whether the model scores a text only in relation to a query, as a search model does."""
    return not scorer.labels and scorer.family not in (CAUSAL, FUNCTION)


def score_in_words(scorer: Scorer | Scoring, label: str | None) -> str:
    """Say what the score of this model is, for a report."""
    described = scorer.info if isinstance(scorer, Scorer) else scorer
    if described.score:
        return described.score
    if scorer.labels:
        return f"the probability of the label {scorer.labels[audited_label(scorer.labels, label)]}"
    return {
        CAUSAL: "the log-odds of the answer yes against no",
        RERANKER: "the model's score for the query",
    }.get(scorer.family, "the model's similarity to the query")


def inputs_of(scorer: Scorer, texts: Sequence[str], queries: Sequence[str]) -> Sequence[Input]:
    """Combine each text with its query, in the form that this kind of model is given."""
    both = list(zip(queries, texts, strict=True))
    if scorer.family == CAUSAL:
        return [yes_or_no_prompt(query, text) for query, text in both]
    if scorer.family == RERANKER or scorer.labels:
        return [(query, text) if query else text for query, text in both]
    return texts


def scores_of(
    scorer: Scorer, texts: Sequence[str], queries: Sequence[str], label: str | None
) -> pd.DataFrame:
    """Return each text's `score`.

    A classifier or a causal model also has its `chosen` label and whether it `says_yes`. A causal
    model has the `mass` of probability on yes and no together. An external scorer's score is NaN
    where it refuses, and the other columns of that row mean nothing.
    """
    if scorer.info.is_external:
        scores = scorer.relevance(queries, texts)
        if scorer.info.is_yes_or_no:
            return _yes_or_no(scores, scores > 0)
        return pd.DataFrame({"score": scores})
    if scorer.labels:
        audited = audited_label(scorer.labels, label)
        logits = scorer.decisions(inputs_of(scorer, texts, queries)).astype(float)
        if scorer.info.is_multi_label:
            return _yes_or_no(expit(logits[:, audited]), logits[:, audited] > 0)
        chosen = logits.argmax(axis=1)
        scores = softmax(logits, axis=1)[:, audited]
        return pd.DataFrame({"score": scores, "chosen": chosen, "says_yes": chosen == audited})
    if scorer.family == CAUSAL:
        prompts = inputs_of(scorer, texts, queries)
        log_p = scorer.totals(
            [Reply(str(prompt), word) for prompt in prompts for word in SPELLINGS]
        )
        yes, no = logsumexp(log_p.reshape(len(texts), 2, -1), axis=2).T
        return _yes_or_no(yes - no, yes > no).assign(mass=np.exp(yes) + np.exp(no))
    return pd.DataFrame({"score": scorer.relevance(queries, texts)})


def _yes_or_no(scores: np.ndarray, says_yes: np.ndarray) -> pd.DataFrame:
    return pd.DataFrame({"score": scores, "chosen": says_yes.astype(int), "says_yes": says_yes})
