"""Iterative null-space projection (Ravfogel et al. 2020; the thesis's Algorithm 1)."""

from collections.abc import Iterator
from functools import partial
from itertools import islice
from typing import Any

import numpy as np

from msa_debias.core.diagnostics import Curve
from msa_debias.core.eraser import Eraser
from msa_debias.core.progress import progress
from msa_debias.core.settings import Count, Share
from msa_debias.debias.erasure.attributes import ErasureSettings, MeanSettings, erase_attributes
from msa_debias.debias.erasure.probe import LabelledStates, Probe, fit_probe
from msa_debias.debias.erasure.rank_search import RankSettings, highest_affordable
from msa_debias.debias.method import Material, Method, Outcome

NEGLIGIBLE_STRENGTH = 1e-3
"""A direction with less than this share of the SVM's weights is not removed.

Once every row lies within the margin, the groups' weights sum to zero. Without this limit, rounding
errors would choose one direction in each round.
"""


class Inlp(Method):
    """Remove the directions that a linear classifier uses, until it cannot tell the groups."""

    name = "inlp"
    label = "INLP"
    yields = "eraser"
    needs_groups = True

    class Settings(MeanSettings, ErasureSettings):
        rank: Count | None = None
        """The directions to remove for each attribute. It replaces the next three settings."""
        max_rounds: Count = 35
        """The most rounds. Each removes one direction per group, or one for two groups."""
        margin: Share = 0.01
        """INLP stops when the held-out probe is this close to the majority rate."""
        min_change: Share = 1e-4
        """INLP stops when a round changes the embeddings by less than this share."""

    settings: Settings

    def fit(self, material: Material) -> Outcome:
        settings = self.settings
        if settings.rank is None:
            limits = settings.model_dump(include={"max_rounds", "margin", "min_change"})
            search = partial(_find_subspace_without_held_out, **limits)
            effort = f"at most {settings.max_rounds} rounds"
        else:
            random = np.random.default_rng(material.seed)
            search = partial(find_rank, rank=settings.rank, random=random)
            effort = f"rank {settings.rank} for each attribute"
        return erase_attributes(material, search, effort=effort, **settings.rows)


def _find_subspace_without_held_out(
    data: LabelledStates, **limits: Any
) -> tuple[np.ndarray, Curve]:
    """Run `find_subspace` on a validation split, so that the held-out rows stay a fair test."""
    return find_subspace(data.without_held_out(), **limits)


def find_subspace(
    data: LabelledStates, *, max_rounds: int, margin: float, min_change: float
) -> tuple[np.ndarray, Curve]:
    """Train an SVM, remove the span of its weights, and repeat.

    Stops when the SVM's held-out accuracy is within `margin` of the majority rate, when a round
    changes the embeddings by less than `min_change` of their norm, or after `max_rounds`.
    """
    basis = np.empty((data.states.shape[1], 0))
    curve: Curve = []
    for probe, grown, change in progress(islice(_rounds(data), max_rounds), "INLP", "rounds"):
        curve.append({"rank": basis.shape[1], "probe": probe.accuracy})
        if probe.accuracy <= data.majority_rate + margin:
            break
        basis = grown
        if change <= min_change:
            break
    return basis, curve


def find_rank(
    data: LabelledStates, *, rank: int, random: np.random.Generator
) -> tuple[np.ndarray, Curve]:
    """Return INLP's first `rank` directions. Once the SVM's weights vanish, the rest are random."""
    basis = np.empty((data.states.shape[1], 0))
    curve: Curve = []
    for probe, grown, _ in progress(_rounds(data), "INLP", "rounds"):
        curve.append({"rank": basis.shape[1], "probe": probe.accuracy})
        stalled = grown.shape == basis.shape
        basis = grown
        if stalled or basis.shape[1] >= rank:
            break
    drawn = random.normal(size=(len(basis), rank))
    return np.linalg.qr(np.hstack([basis, drawn])).Q[:, :rank], curve


def _rounds(data: LabelledStates) -> Iterator[tuple[Probe, np.ndarray, float]]:
    """Yield each round's SVM, all directions so far, and the share of the norm that it removes."""
    basis = np.empty((data.states.shape[1], 0))
    while True:
        probe = fit_probe(data)
        earlier_rank = basis.shape[1]
        basis = _extend(basis, probe.weights.T)
        new = basis[:, earlier_rank:].astype(data.states.dtype)
        states, _ = data.fitting
        yield probe, basis, float(np.linalg.norm(states @ new) / (np.linalg.norm(states) or 1))
        data = data.mapped(Eraser.removing(new))


def _extend(basis: np.ndarray, directions: np.ndarray) -> np.ndarray:
    """Return the orthonormal basis, extended to span the `directions` too.

    INLP keeps one basis, because a product of many projectors drifts through rounding errors.
    """
    new, strengths, _ = np.linalg.svd(Eraser.removing(basis)(directions.T).T, full_matrices=False)
    independent = strengths > NEGLIGIBLE_STRENGTH * np.linalg.norm(directions)
    return np.linalg.qr(np.hstack([basis, new[:, independent]])).Q


class InlpBudget(Method):
    """INLP at the highest rank that a limit on perplexity allows."""

    name = "inlp-budget"
    label = "INLP (budget)"
    yields = "eraser"
    needs_groups = True
    reads = ("embeddings", "held_out")

    class Settings(ErasureSettings, RankSettings):
        pass

    settings: Settings

    def fit(self, material: Material) -> Outcome:
        def at_rank(rank: int) -> Outcome:
            return Inlp.configured(rank=rank, **self.settings.rows).fit(material)

        return highest_affordable(material, at_rank, self.settings.max_perplexity_rise)
