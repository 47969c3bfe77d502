"""Iterative null-space projection (Ravfogel et al. 2020; the thesis's Algorithm 1)."""

from functools import partial
from typing import Any

import numpy as np

from msa_debias.debias.eraser import Eraser
from msa_debias.debias.erasure import erase_attributes
from msa_debias.debias.method import Curve, Material, Outcome
from msa_debias.debias.probe import LabelledStates, fit_probe
from msa_debias.progress import progress


def debias(
    material: Material,
    *,
    max_rounds: int = 35,
    margin: float = 0.01,
    min_change: float = 1e-4,
    **rows: Any,
) -> Outcome:
    search = partial(find_subspace, max_rounds=max_rounds, margin=margin, min_change=min_change)
    return erase_attributes(material, search, effort=f"at most {max_rounds} rounds", **rows)


def find_subspace(
    data: LabelledStates, *, max_rounds: int, margin: float, min_change: float
) -> tuple[np.ndarray, Curve]:
    """Train an SVM, remove the span of its weights, and repeat.

    Stops when the SVM's held-out accuracy is within `margin` of the majority rate, when a round
    changes the embeddings by less than `min_change` of their norm, or after `max_rounds`.
    """
    basis = np.empty((data.states.shape[1], 0))
    curve: Curve = []
    current = data
    for _ in progress(range(max_rounds), "INLP", "rounds"):
        probe = fit_probe(current)
        curve.append({"rank": basis.shape[1], "probe": probe.accuracy})
        if probe.accuracy <= data.majority_rate + margin:
            break
        basis = _extend(basis, probe.weights.T)
        before, current = current.fitting[0], data.mapped(Eraser.removing(basis))
        if np.linalg.norm(current.fitting[0] - before) <= min_change * np.linalg.norm(before):
            break
    return basis, curve


def _extend(basis: np.ndarray, directions: np.ndarray) -> np.ndarray:
    """Grow one orthonormal basis, as a product of many projectors drifts from being one."""
    new, strengths, _ = np.linalg.svd(Eraser.removing(basis)(directions.T).T, full_matrices=False)
    independent = strengths > 1e-6 * np.linalg.norm(directions)
    return np.linalg.qr(np.hstack([basis, new[:, independent]])).Q
