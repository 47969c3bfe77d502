"""The matrix Q that R-LACE's adversary updates, and its projection onto the Fantope.

The Fantope is the set of symmetric matrices with eigenvalues in [0, 1] and a given trace k: the
convex hull of the projectors of rank k. Q is a multiple of the identity except in a few directions.
Storing only those avoids decomposing a (width, width) matrix in every step.
"""

from dataclasses import dataclass
from typing import Self

import numpy as np
from scipy.optimize import brentq


@dataclass(frozen=True)
class Spiked:
    """The matrix with the eigenvalues `values` along `vectors`, and `rest` everywhere else."""

    vectors: np.ndarray
    """Orthonormal columns."""
    values: np.ndarray
    """Their eigenvalues, in rising order."""
    rest: float

    @classmethod
    def uniform(cls, width: int, trace: float) -> Self:
        """Return the multiple of the identity that has this trace."""
        return cls(np.empty((width, 0)), np.empty(0), trace / width)

    def __matmul__(self, columns: np.ndarray) -> np.ndarray:
        along = (self.values - self.rest)[:, None] * (self.vectors.T @ columns)
        product: np.ndarray = self.rest * columns + self.vectors @ along
        return product

    def plus(self, left: np.ndarray, right: np.ndarray) -> Self:
        """Return this matrix plus the symmetric part of left·rightᵀ."""
        basis = np.linalg.qr(np.hstack([self.vectors, left, right])).Q
        change = (basis.T @ left) @ (right.T @ basis)
        values, rotation = np.linalg.eigh(basis.T @ (self @ basis) + (change + change.T) / 2)
        return type(self)(basis @ rotation, values, self.rest)

    def onto_fantope(self, rank: int) -> Self:
        """Return the nearest matrix whose eigenvalues lie in [0, 1] and sum to `rank`.

        It has the eigenvalues clip(λ − γ, 0, 1) for one shift γ (Vu et al. 2013).
        """
        eigenvalues = np.pad(self.values, (0, self._rest_dimensions), constant_values=self.rest)
        shift = brentq(
            lambda shift: np.clip(eigenvalues - shift, 0, 1).sum() - rank,
            eigenvalues.min() - 1,
            eigenvalues.max(),
        )
        values = np.clip(self.values - shift, 0, 1)
        rest = float(np.clip(self.rest - shift, 0, 1))
        distinct = abs(values - rest) > 1e-10
        return type(self)(self.vectors[:, distinct], values[distinct], rest)

    def top(self, count: int, random: np.random.Generator) -> np.ndarray:
        """Return the top `count` eigenvectors as columns. Those of `rest` are drawn at random."""
        drawn = random.normal(size=(len(self.vectors), min(count, self._rest_dimensions)))
        vectors = np.linalg.qr(np.hstack([self.vectors, drawn])).Q
        values = np.pad(self.values, (0, drawn.shape[1]), constant_values=self.rest)
        return vectors[:, np.argsort(-values, kind="stable")[:count]]

    @property
    def _rest_dimensions(self) -> int:
        return len(self.vectors) - len(self.values)
