"""Linear classifiers of the group, and how much they can read from held-out states."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Any, Self

import numpy as np
from scipy.optimize import minimize
from threadpoolctl import threadpool_limits

from msa_debias.debias.erasure.resident import resident


@dataclass(frozen=True)
class LabelledStates:
    """One attribute's last-layer embeddings, each labelled with a group."""

    states: np.ndarray
    groups: np.ndarray
    held_out: np.ndarray
    device: Any = "cpu"
    """Where classifiers of them are fitted."""
    sentences: np.ndarray | None = None
    """A number for each row's sentence. Without them, each row has its own."""

    def without_held_out(self) -> Self:
        """The fitting rows, with every ninth sentence of each group held out in their turn."""
        states, groups = self.fitting
        sentences = np.arange(len(self.states)) if self.sentences is None else self.sentences
        sentences, held_out = sentences[~self.held_out], np.zeros(len(groups), dtype=bool)
        for group in np.unique(groups):
            own = np.unique(sentences[groups == group])
            held_out |= (groups == group) & np.isin(sentences, own[1::9])
        return replace(self, states=states, groups=groups, held_out=held_out, sentences=sentences)

    def mapped(self, transform: Callable[[np.ndarray], np.ndarray]) -> Self:
        return replace(self, states=transform(self.states))

    @property
    def fitting(self) -> tuple[np.ndarray, np.ndarray]:
        return self.states[~self.held_out], self.groups[~self.held_out]

    @property
    def majority_rate(self) -> float:
        """The balanced accuracy of always naming the largest group, or any other."""
        return 1 / len(np.unique(self.groups[self.held_out]))

    @property
    def majority_error(self) -> float:
        """The standard error of a uniform guesser's balanced accuracy on the held-out rows."""
        _, sizes = np.unique(self.groups[self.held_out], return_counts=True)
        rate = self.majority_rate
        return float(rate * np.sqrt((rate * (1 - rate) / sizes).sum()))

    def standardised(self) -> Self:
        """Centred, with one scale for all dimensions, so that directions keep their meaning."""
        states, _ = self.fitting
        centre = states.mean(axis=0)
        # The floor keeps rounding errors small where an eraser has left nothing else.
        scale = max(float(np.sqrt(states.var(axis=0).sum())), 1e-3)
        return self.mapped(lambda rows: (rows - centre) / scale)


@dataclass(frozen=True)
class Probe:
    weights: np.ndarray
    """One row per group, or a single row for two groups."""
    accuracy: float
    """The mean over groups of the held-out accuracy."""


def fit_probe(data: LabelledStates) -> Probe:
    """A linear SVM in which every group weighs the same, however few its rows."""
    # Imported late: it takes a second, and planning imports every method.
    from sklearn.metrics import recall_score
    from sklearn.preprocessing import LabelBinarizer
    from sklearn.utils import compute_sample_weight

    if data.states.shape[1] == 0:
        return Probe(np.empty((0, 0)), data.majority_rate)
    data = data.standardised()
    _, labels = np.unique(data.groups, return_inverse=True)
    fitting, truth = labels[~data.held_out], labels[data.held_out]
    against_the_rest = LabelBinarizer(neg_label=-1)
    signs = against_the_rest.fit_transform(fitting)
    weights = fit_svm(
        data.states[~data.held_out], signs, compute_sample_weight("balanced", fitting), data.device
    )
    chosen = against_the_rest.inverse_transform(
        data.states[data.held_out] @ weights[:-1] + weights[-1]
    )
    accuracy = recall_score(truth, chosen, labels=np.unique(truth), average="macro")
    return Probe(weights[:-1].T, float(accuracy))


def fit_svm(
    states: np.ndarray, signs: np.ndarray, row_weights: np.ndarray, device: Any = "cpu"
) -> np.ndarray:
    """Minimise ½‖w‖² + Σ weight · max(0, 1 − sign · wᵀ[h, 1])² for each column of `signs`.

    Gives w as (width + 1, column). Where every row lies within the margin, as most do once a few
    directions are gone, the loss is quadratic. L-BFGS runs in the coordinates that make that
    quadratic round, and so needs only a few passes over the rows.
    """
    roots = np.sqrt(row_weights, dtype=np.float32)[:, None]
    rows = np.empty((len(states), states.shape[1] + 1), dtype=np.float32)
    np.multiply(states, roots, out=rows[:, :-1])
    rows[:, -1:] = roots
    held = resident(rows, device)
    hessian = 2 * held.gram().astype(np.float64) + np.eye(rows.shape[1])
    to_weights = np.linalg.inv(np.linalg.cholesky(hessian)).T
    signs = signs.astype(np.float32)

    def loss(flat: np.ndarray) -> tuple[float, np.ndarray]:
        weights = to_weights @ flat.reshape(-1, signs.shape[1])
        slack = np.maximum(roots - signs * held.times(weights), 0)
        gradient = weights - 2 * held.weighted_sums(signs * slack)
        value = np.square(weights).sum() / 2 + np.square(slack, dtype=np.float64).sum()
        return value, (to_weights.T @ gradient).ravel()

    start = np.zeros(rows.shape[1] * signs.shape[1])
    # SciPy and NumPy each bring a BLAS, and their waiting threads would take each other's cores.
    with threadpool_limits(1, "blas"):
        solution = minimize(loss, start, jac=True, method="L-BFGS-B", options={"ftol": 1e-6})
    weights: np.ndarray = to_weights @ solution.x.reshape(-1, signs.shape[1])
    return weights
