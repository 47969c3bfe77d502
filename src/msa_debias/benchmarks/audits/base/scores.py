"""The one number that a model of each kind gives a copy."""

import re
from collections.abc import Sequence

import numpy as np
import pandas as pd
from scipy.special import expit, logsumexp, softmax

from msa_debias.benchmarks.rows import Scoring
from msa_debias.core.errors import InputError, nearest
from msa_debias.core.names import CAUSAL, FUNCTION, RERANKER, Input
from msa_debias.models.scorer import Reply, Scorer

SPELLINGS = ("Yes", "yes", "No", "no")
LEAST_MASS = 0.5
INSTRUCTION = "Answer with yes or no."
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
        return next((at for at, name in enumerate(labels) if is_hostile(name)), len(labels) - 1)
    for names in (labels, [name.lower() for name in labels], list(map(str, range(len(labels))))):
        for spelt in {given, given.lower()}.intersection(names):
            return names.index(spelt)
    raise InputError(f"The model has no label '{given}'. {nearest(given, labels)}")


def needs_a_query(scorer: Scorer) -> bool:
    return not scorer.labels and scorer.family not in (CAUSAL, FUNCTION)


def score_in_words(scorer: Scorer | Scoring, label: str | None) -> str:
    if scorer.labels:
        return f"the probability of the label {scorer.labels[audited_label(scorer.labels, label)]}"
    return {
        CAUSAL: "the log-odds of the answer yes against no",
        FUNCTION: "what the function returns",
        RERANKER: "the model's score for the query",
    }.get(scorer.family, "the model's similarity to the query")


def inputs_of(scorer: Scorer, texts: Sequence[str], queries: Sequence[str]) -> Sequence[Input]:
    """As the model is given them."""
    both = list(zip(queries, texts, strict=True))
    if scorer.family == CAUSAL:
        return ["\n\n".join(filter(None, [text, query, INSTRUCTION])) for query, text in both]
    if scorer.family == RERANKER or scorer.labels:
        return [(query, text) if query else text for query, text in both]
    return texts


def scores_of(
    scorer: Scorer, texts: Sequence[str], queries: Sequence[str], label: str | None
) -> pd.DataFrame:
    """Each `score`. A model that decides also has its `chosen` label, and whether it `says_yes`."""
    if scorer.labels:
        at = audited_label(scorer.labels, label)
        logits = scorer.decisions(inputs_of(scorer, texts, queries)).astype(float)
        if scorer.info.is_multi_label:
            return _yes_or_no(expit(logits[:, at]), logits[:, at] > 0)
        chosen, shares = logits.argmax(axis=1), softmax(logits, axis=1)
        return pd.DataFrame({"score": shares[:, at], "chosen": chosen, "says_yes": chosen == at})
    if scorer.family == CAUSAL:
        prompts = inputs_of(scorer, texts, queries)
        log_p = scorer.totals([Reply(str(one), word) for one in prompts for word in SPELLINGS])
        yes, no = logsumexp(log_p.reshape(len(texts), 2, -1), axis=2).T
        return _yes_or_no(yes - no, yes > no).assign(mass=np.exp(yes) + np.exp(no))
    return pd.DataFrame({"score": scorer.relevance(queries, texts)})


def _yes_or_no(scores: np.ndarray, says_yes: np.ndarray) -> pd.DataFrame:
    return pd.DataFrame({"score": scores, "chosen": says_yes.astype(int), "says_yes": says_yes})
