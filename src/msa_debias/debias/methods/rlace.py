"""Relaxed linear adversarial concept erasure (Ravfogel et al. 2022; the thesis's eq. 11)."""

from functools import partial

import numpy as np
from scipy.special import log_softmax

from msa_debias.core.diagnostics import Curve
from msa_debias.core.errors import InputError
from msa_debias.core.progress import progress
from msa_debias.core.settings import BaseSettings, Count, NotNegative, Positive, Share
from msa_debias.debias.erasure.attributes import ErasureSettings, MeanSettings, erase_attributes
from msa_debias.debias.erasure.device_rows import place_rows
from msa_debias.debias.erasure.fantope import Spiked
from msa_debias.debias.erasure.probe import LabelledStates
from msa_debias.debias.erasure.rank_search import RankSettings, highest_affordable
from msa_debias.debias.method import Material, Method, Outcome

# Guessing has a log loss of ln(groups).
DIVERGED_LOSS = 1e4


class GameSettings(BaseSettings):
    max_steps: Count = 1000
    """The most steps of the game between the classifier and the adversary."""
    tolerance: Share = 1e-3
    """The game stops when the classifier has shrunk to this share of its first gradient."""
    classifier_rate: Positive = 1
    """The classifier's step size. The states are scaled, so it seldom needs a change."""
    adversary_rate: Positive = 1
    """The adversary's step size."""
    weight_decay: NotNegative = 0.5
    """The classifier's weight decay."""


class _RankSettings(ErasureSettings):
    rank: Count | None = None
    """The directions to remove for each attribute. null is the number of groups minus one."""


class Rlace(Method):
    """Remove the subspace that an adversary finds in a game against a linear classifier."""

    name = "rlace"
    label = "R-LACE"
    yields = "eraser"
    needs_groups = True

    class Settings(MeanSettings, GameSettings, _RankSettings):
        pass

    settings: Settings

    def fit(self, material: Material) -> Outcome:
        settings = self.settings
        random = np.random.default_rng(material.seed)
        game = settings.part(GameSettings)
        search = partial(find_subspace, rank=settings.rank, random=random, **game)
        effort = f"at most {settings.max_steps:,} steps"
        return erase_attributes(material, search, effort=effort, **settings.rows)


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
    matrix = place_rows(states, data.device)

    def log_loss() -> tuple[float, np.ndarray, np.ndarray]:
        """Return the log loss, with its gradients for (I − Q)θ and for the intercept."""
        log_p = log_softmax(matrix.times(theta - removed @ theta) + intercept, 1)
        errors = shares * (np.exp(log_p) - truth)
        pull = matrix.weighted_sums(errors)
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


class RlaceBudget(Method):
    """R-LACE at the highest rank that a limit on perplexity allows."""

    name = "rlace-budget"
    label = "R-LACE (budget)"
    yields = "eraser"
    needs_groups = True
    reads = ("embeddings", "held_out")

    class Settings(GameSettings, ErasureSettings, RankSettings):
        pass

    settings: Settings

    def fit(self, material: Material) -> Outcome:
        shared = self.settings.rows | self.settings.part(GameSettings)

        def at_rank(rank: int) -> Outcome:
            return Rlace.configured(rank=rank, **shared).fit(material)

        return highest_affordable(material, at_rank, self.settings.max_perplexity_rise)
