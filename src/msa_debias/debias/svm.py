"""The linear SVM of scikit-learn's `LinearSVC`, solved quickly for dense, correlated states."""

from typing import Any

import numpy as np
from scipy.optimize import minimize

from msa_debias.debias.resident import resident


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
    solution = minimize(loss, start, jac=True, method="L-BFGS-B", options={"ftol": 1e-6})
    weights: np.ndarray = to_weights @ solution.x.reshape(-1, signs.shape[1])
    return weights
