"""Linear classifiers of the group, and how much they can read from held-out states."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Self

import numpy as np

from msa_debias.debias.svm import fit_svm


@dataclass(frozen=True)
class LabelledStates:
    """One attribute's last-layer embeddings, each labelled with a group."""

    states: np.ndarray
    groups: np.ndarray
    held_out: np.ndarray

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
    if data.states.shape[1] == 0:
        return Probe(np.empty((0, 0)), data.majority_rate)
    data = data.standardised()
    states, groups = data.fitting
    names, labels, counts = np.unique(groups, return_inverse=True, return_counts=True)
    # Each group against the rest. Two groups need only one of the two.
    signs = 2 * np.eye(len(names))[labels, int(len(names) == 2) :] - 1
    weights = fit_svm(states, signs, (len(groups) / len(names) / counts)[labels])
    decisions = data.states[data.held_out] @ weights[:-1] + weights[-1]
    chosen = (decisions[:, 0] > 0).astype(int) if len(names) == 2 else decisions.argmax(axis=1)
    truth = data.groups[data.held_out]
    correct = names[chosen] == truth
    recalls = [correct[truth == group].mean() for group in np.unique(truth)]
    return Probe(weights[:-1].T, float(np.mean(recalls)))
