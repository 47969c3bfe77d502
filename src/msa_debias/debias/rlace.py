"""Relaxed linear adversarial concept erasure (Ravfogel et al. 2022; the thesis's eq. 11)."""

from functools import partial
from typing import Any

import numpy as np
from scipy.special import log_softmax

from msa_debias.debias.erasure import erase_attributes
from msa_debias.debias.fantope import Spiked
from msa_debias.debias.method import Curve, Material, Outcome
from msa_debias.debias.probe import LabelledStates
from msa_debias.errors import InputError
from msa_debias.progress import progress

# Guessing has a log loss of ln(groups).
DIVERGED_LOSS = 1e4


def debias(
    material: Material,
    *,
    rank: int | None = None,
    max_steps: int = 1000,
    tolerance: float = 1e-3,
    classifier_rate: float = 1,
    adversary_rate: float = 1,
    weight_decay: float = 0.5,
    **rows: Any,
) -> Outcome:
    search = partial(
        find_subspace,
        rank=rank,
        max_steps=max_steps,
        tolerance=tolerance,
        classifier_rate=classifier_rate,
        adversary_rate=adversary_rate,
        weight_decay=weight_decay,
        random=np.random.default_rng(material.seed),
    )
    return erase_attributes(material, search, effort=f"at most {max_steps:,} steps", **rows)


def find_subspace(
    data: LabelledStates,
    *,
    rank: int | None,
    max_steps: int,
    classifier_rate: float,
    adversary_rate: float,
    weight_decay: float,
    tolerance: float,
    random: np.random.Generator,
) -> tuple[np.ndarray, Curve]:
    """Play min over θ, max over Q in the Fantope, of the log loss of θᵀ(I − Q)h.

    The players take turns at full-batch gradient steps. The game ends when the classifier's
    gradient has fallen to `tolerance` of its first size, and Q is rounded to its top `rank`
    eigenvectors. The default rank, groups − 1, is the least that can hide every group.
    """
    states, groups = data.standardised().fitting
    _, labels, sizes = np.unique(groups, return_inverse=True, return_counts=True)
    width = states.shape[1]
    rank = len(sizes) - 1 if rank is None else rank
    if rank >= width:
        return np.eye(width), []

    truth = np.eye(len(sizes))[labels]
    shares = 1 / (len(sizes) * sizes[labels, None])
    theta, intercept = np.zeros((width, len(sizes))), np.zeros(len(sizes))
    removed = Spiked.uniform(width, rank)

    def log_loss() -> tuple[float, np.ndarray, np.ndarray]:
        """With its gradients for (I − Q)θ and for the intercept."""
        log_p = log_softmax(states @ (theta - removed @ theta).astype(states.dtype) + intercept, 1)
        errors = shares * (np.exp(log_p) - truth)
        pull = (errors.T.astype(states.dtype) @ states).T
        return float(-(shares * truth * log_p).sum()), pull.astype(np.float64), errors.sum(axis=0)

    curve: Curve = []
    for step in progress(range(max_steps), "R-LACE", "steps"):
        loss, pull, intercept_gradient = log_loss()
        gradient = pull - removed @ pull
        theta -= classifier_rate * (gradient + weight_decay * theta)
        intercept -= classifier_rate * (intercept_gradient + weight_decay * intercept)
        curve.append({"step": step, "loss": loss, "gradient": float(np.linalg.norm(gradient))})
        first = curve[0]["gradient"]
        if max(curve[-1]["gradient"], float(np.linalg.norm(theta))) <= tolerance * first:
            break

        loss, pull, _ = log_loss()
        if not loss < DIVERGED_LOSS:
            raise InputError(
                f"R-LACE's loss diverged to {loss:.3g} at step {step}. Lower its `classifier_rate`."
            )
        # Q's gradient is −pull·θᵀ. Dividing by the squared first gradient lets one rate suit every
        # model and attribute.
        removed = removed.plus(-adversary_rate / first**2 * pull, theta).onto_fantope(rank)
    return removed.top(rank, random), curve
