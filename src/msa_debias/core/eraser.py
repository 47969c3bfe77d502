"""A low-rank affine map on the last hidden state."""

import logging
from dataclasses import dataclass, field, replace
from functools import reduce
from typing import Self

import numpy as np

from msa_debias.core.errors import InputError
from msa_debias.core.files import StrPath
from msa_debias.core.storage import StoredArrays

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Eraser(StoredArrays):
    """h ↦ h − (h · read) · writeᵀ + shift, with two thin (width, k) factors."""

    KIND = "eraser"

    read: np.ndarray
    write: np.ndarray
    shift: np.ndarray = field(default_factory=lambda: np.zeros(1))
    """A vector, or one zero for a linear eraser, as all of format version 1 are."""
    model: str = ""
    """The `fingerprint` of the model that it was fitted on. Without one, any model takes it."""

    @classmethod
    def load(cls, path: StrPath) -> Self:
        eraser = super().load(path)
        if not eraser.model:
            log.warning("%s does not record its model. Check that it was fitted on yours.", path)
        return eraser

    @classmethod
    def removing(cls, basis: np.ndarray) -> Self:
        """The orthogonal projector that removes the span of these orthonormal columns."""
        return cls(basis, basis)

    def __call__(self, states: np.ndarray) -> np.ndarray:
        self.require_width(states.shape[-1])
        erased: np.ndarray = states - states @ self.read @ self.write.T + self.shift
        return erased.astype(states.dtype)

    def require_width(self, width: int) -> None:
        if width != self.width:
            raise InputError(
                f"The eraser is for states of width {self.width}, and this model's have width "
                f"{width}. Use the model that it was fitted on."
            )

    def then(self, later: "Eraser") -> "Eraser":
        """The eraser that applies this one and then `later`."""
        return Eraser(
            read=np.hstack([self.read, later.read - self.read @ (self.write.T @ later.read)]),
            write=np.hstack([self.write, later.write]),
            shift=later(np.broadcast_to(self.shift, self.width)),
            model=self.model or later.model,
        )

    def keeping(self, mean: np.ndarray) -> Self:
        """With the shift that leaves this state where it is."""
        return replace(self, shift=mean @ self.read @ self.write.T)

    def without_shift(self, states: np.ndarray) -> Self:
        """A linear eraser that is nearly this one on such states, and the same on their mean.

        The shift is multiplied by u·h, for the u that makes that most nearly 1. As u reads only
        what is left after erasing, nothing that was erased comes back.
        """
        linear = replace(self, shift=np.zeros(1))
        left = linear(states.astype(np.float64))
        mean, covariance = left.mean(axis=0), np.atleast_2d(np.cov(left.T, bias=True))
        if not self.shift.any() or not mean.round(9).any():
            return linear
        # The ridge stands in for the directions that few states lack.
        ridge = 0.1 * np.trace(covariance) / self.width + 1e-9
        constant = np.linalg.solve(covariance + ridge * np.eye(self.width), mean)
        constant /= constant @ mean
        read = constant - self.read @ (self.write.T @ constant)
        return replace(
            linear,
            read=np.column_stack([self.read, read]),
            write=np.column_stack([self.write, -self.shift]),
        )

    @property
    def width(self) -> int:
        return int(self.read.shape[0])

    @property
    def rank(self) -> int:
        """The number of directions that the eraser changes."""
        return int(np.linalg.matrix_rank(self.read @ self.write.T, tol=1e-6))


def compose_erasers(*erasers: Eraser | None) -> Eraser | None:
    present = [one for one in erasers if one is not None]
    return reduce(Eraser.then, present) if present else None
