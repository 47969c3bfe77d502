"""Linear probes: classifiers that predict the group from a state, scored on held-out states."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Any, Self

import numpy as np
from scipy.optimize import minimize
from threadpoolctl import threadpool_limits

from msa_debias.debias.erasure.device_rows import place_rows


@dataclass(frozen=True)
class LabelledStates:
    """One attribute's last-layer states, each labelled with a group.

    `erase_attributes` passes them to the function that finds the directions to remove.

    Args:
        states: The states, as (row, width).
        groups: The group of each row.
        held_out: Whether each row is kept for testing. Fit only on the others, from `fitting`.
        device: The torch device on which classifiers are fitted.
        sentences: A number for each row's sentence. None gives each row a sentence of its own.

    Example:
        >>> data = LabelledStates(
        ...     states=np.eye(4),
        ...     groups=np.array(["young", "old", "young", "old"]),
        ...     held_out=np.array([False, False, True, True]),
        ... )
        >>> states, groups = data.fitting
        >>> states.shape, groups.tolist(), data.majority_rate
        ((2, 4), ['young', 'old'], 0.5)
    """

    states: np.ndarray
    groups: np.ndarray
    held_out: np.ndarray
    device: Any = "cpu"
    sentences: np.ndarray | None = None

    def without_held_out(self) -> Self:
        """Return the fitting rows alone, with every ninth sentence of each group now held out."""
        states, groups = self.fitting
        sentences = np.arange(len(self.states)) if self.sentences is None else self.sentences
        sentences = sentences[~self.held_out]
        held_out = np.zeros(len(groups), dtype=bool)
        for group in np.unique(groups):
            group_sentences = np.unique(sentences[groups == group])
            held_out |= (groups == group) & np.isin(sentences, group_sentences[1::9])
        return replace(self, states=states, groups=groups, held_out=held_out, sentences=sentences)

    def mapped(self, transform: Callable[[np.ndarray], np.ndarray]) -> Self:
        """Return a copy whose states have gone through `transform`, such as an `Eraser`."""
        return replace(self, states=transform(self.states))

    @property
    def fitting(self) -> tuple[np.ndarray, np.ndarray]:
        """The states and the groups of the rows that are not held out."""
        return self.states[~self.held_out], self.groups[~self.held_out]

    @property
    def majority_rate(self) -> float:
        """The chance level: the balanced accuracy of always predicting the same group."""
        return 1 / len(np.unique(self.groups[self.held_out]))

    @property
    def majority_error(self) -> float:
        """The standard error of a uniform guesser's balanced accuracy on the held-out rows."""
        _, sizes = np.unique(self.groups[self.held_out], return_counts=True)
        rate = self.majority_rate
        return float(rate * np.sqrt((rate * (1 - rate) / sizes).sum()))

    def standardised(self) -> Self:
        """Return a centred and scaled copy. All dimensions share one scale, to keep directions."""
        states, _ = self.fitting
        centre = states.mean(axis=0)
        # The floor keeps rounding errors small where an eraser has left nothing else.
        scale = max(float(np.sqrt(states.var(axis=0).sum())), 1e-3)
        return self.mapped(lambda rows: (rows - centre) / scale)


@dataclass(frozen=True)
class Probe:
    """A fitted linear classifier of the group."""

    weights: np.ndarray
    """One row per group, or a single row for two groups."""
    accuracy: float
    """The mean over groups of the held-out accuracy."""


def fit_probe(data: LabelledStates) -> Probe:
    """Fit a linear SVM in which every group weighs the same, however few its rows."""
    # Imported late: it takes a second, and planning imports every method.
    from sklearn.metrics import recall_score
    from sklearn.preprocessing import LabelBinarizer
    from sklearn.utils import compute_sample_weight

    if data.states.shape[1] == 0:
        return Probe(np.empty((0, 0)), data.majority_rate)
    data = data.standardised()
    _, labels = np.unique(data.groups, return_inverse=True)
    fitting = labels[~data.held_out]
    truth = labels[data.held_out]
    one_vs_rest = LabelBinarizer(neg_label=-1)
    signs = one_vs_rest.fit_transform(fitting)
    weights = fit_svm(
        data.states[~data.held_out], signs, compute_sample_weight("balanced", fitting), data.device
    )
    predicted = one_vs_rest.inverse_transform(
        data.states[data.held_out] @ weights[:-1] + weights[-1]
    )
    accuracy = recall_score(truth, predicted, labels=np.unique(truth), average="macro")
    return Probe(weights[:-1].T, float(accuracy))


def fit_svm(
    states: np.ndarray, signs: np.ndarray, row_weights: np.ndarray, device: Any = "cpu"
) -> np.ndarray:
    """Minimise ½‖w‖² + Σ weight · max(0, 1 − sign · wᵀ[h, 1])² for each column of `signs`.

    Return w as (width + 1, column). The loss is quadratic if every row lies within the margin, as
    most do once a few directions are gone. L-BFGS is preconditioned with the Hessian of that
    quadratic, and so needs only a few passes over the rows.
    """
    roots = np.sqrt(row_weights, dtype=np.float32)[:, None]
    rows = np.empty((len(states), states.shape[1] + 1), dtype=np.float32)
    np.multiply(states, roots, out=rows[:, :-1])
    rows[:, -1:] = roots
    matrix = place_rows(rows, device)
    hessian = 2 * matrix.gram().astype(np.float64) + np.eye(rows.shape[1])
    to_weights = np.linalg.inv(np.linalg.cholesky(hessian)).T
    signs = signs.astype(np.float32)

    def loss(flat: np.ndarray) -> tuple[float, np.ndarray]:
        weights = to_weights @ flat.reshape(-1, signs.shape[1])
        slack = np.maximum(roots - signs * matrix.times(weights), 0)
        gradient = weights - 2 * matrix.weighted_sums(signs * slack)
        value = np.square(weights).sum() / 2 + np.square(slack, dtype=np.float64).sum()
        return value, (to_weights.T @ gradient).ravel()

    start = np.zeros(rows.shape[1] * signs.shape[1])
    # SciPy and NumPy each bring a BLAS, and their waiting threads would take each other's cores.
    with threadpool_limits(1, "blas"):
        solution = minimize(loss, start, jac=True, method="L-BFGS-B", options={"ftol": 1e-6})
    weights: np.ndarray = to_weights @ solution.x.reshape(-1, signs.shape[1])
    return weights
