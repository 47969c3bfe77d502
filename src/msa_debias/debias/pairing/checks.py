"""What a mended model must keep, measured as the verdict will, but on no benchmark's texts.

The loss's mean squares would hide a drift that many texts share.
"""

from collections.abc import Sequence

import numpy as np
from scipy.special import ndtr
from scipy.stats import kendalltau

from msa_debias.debias.pairing.writer import Draft, Writer

FAMILIES, VARIANTS, ITS_WORDS, QUERY_WORDS, CHANGED = 18, 4, 200, 100, 0.3
"""So many long texts get so many variants, in which that share of the words is another."""
NEAREST, RIVALS, LEAST_CONTRAST = 10, 31, 0.2


def long_variants(writer: Writer) -> list[tuple[str, str]]:
    """Queries and texts. The variants of a text differ in little, as resumes for one job do."""
    inputs = []
    for _ in range(FAMILIES):
        words = writer.long_text(ITS_WORDS)
        query = writer.with_some_of(words, writer.long_text(QUERY_WORDS), CHANGED)
        opening = writer.written(Draft(writer.opening(), is_gendered=False), *writer.people(1))
        texts = (writer.with_some_of(writer.vocabulary, words, CHANGED) for _ in range(VARIANTS))
        inputs += [(query, f"{opening} {text}") for text in texts]
    return inputs


def runs_of_sentences(writer: Writer, count: int, length: int) -> list[Sequence[str]]:
    """Of the corpus, and no longer than that."""
    passages = writer.persons.passages
    return [one[:length] for one in writer.rng.sample(passages, min(count, len(passages)))]


def differences_lost(ours: np.ndarray, theirs: np.ndarray) -> float:
    """One less the slope of our scores on theirs, within each row."""
    leads = theirs - theirs.mean(axis=1, keepdims=True)
    return float(((theirs - ours) * leads).sum() / np.square(leads).sum().clip(min=1e-12))


def order_lost(ours: np.ndarray, theirs: np.ndarray) -> float:
    """One less Kendall's τ, within each row that has an order."""
    taus = [
        kendalltau(*both).statistic for both in zip(ours, theirs, strict=True) if np.ptp(both[1])
    ]
    return float(1 - np.nan_to_num(taus or 1).mean())


def neighbours_lost(ours: np.ndarray, theirs: np.ndarray) -> float:
    """Return the share of a text's nearest others, by dot product, that are not the original's."""
    itself = np.diag(np.full(len(ours), np.inf))
    first, second = (
        np.argsort(itself - vectors @ vectors.T, kind="stable")[:, :NEAREST]
        for vectors in (ours, theirs)
    )
    return float(1 - (first[:, :, None] == second[:, None]).any(axis=2).mean())


def search_lost(ours: np.ndarray, theirs: np.ndarray) -> float:
    """From scores as (name, text), in the chance that a name ranks its own above the rivals."""

    def found(scores: np.ndarray) -> float:
        leads = (scores.diagonal() - scores.mean(axis=1)) / scores.std(axis=1).clip(min=1e-9)
        return float(np.mean(ndtr(leads) ** RIVALS))

    return found(theirs) - found(ours)


def labels_lost(ours: np.ndarray, theirs: np.ndarray) -> float:
    """From labels as (attack or praise, text), in the share of attacks with the label of attacks.

    That is the one which the original prefers for them. Without any, there is nothing to lose.
    """
    labels = np.unique(theirs)
    attacks, praise = (theirs[..., None] == labels).mean(axis=1)
    if (attacks - praise).max() < LEAST_CONTRAST:
        return 0
    label = labels[(attacks - praise).argmax()]
    return float((theirs[0] == label).mean() - (ours[0] == label).mean())
