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
    """A low-rank affine map that removes information from a model's last hidden states.

    It maps a state h to h − (h · read) · writeᵀ + shift. Call it on an array of states, or give it
    to `api.score`, `api.with_eraser` or `api.export`. `save` and `load` keep it as safetensors.

    Args:
        read: The directions that are measured, as an array of shape (width, k).
        write: The directions in which those measurements are subtracted, of the same shape.
        shift: A vector that is added afterwards. By default it is zero.
        model: The fingerprint of the model that it was fitted on. If empty, any model takes it.

    Example:
        >>> eraser = Eraser.removing(np.array([[1.0], [0.0], [0.0]]))
        >>> eraser(np.array([3.0, 4.0, 5.0]))
        array([0., 4., 5.])
        >>> eraser.width, eraser.rank
        (3, 1)
    """

    KIND = "eraser"

    read: np.ndarray
    write: np.ndarray
    # A single zero stands for no shift. Files of format version 1 have none.
    shift: np.ndarray = field(default_factory=lambda: np.zeros(1))
    model: str = ""

    @classmethod
    def load(cls, path: StrPath) -> Self:
        """Read an eraser that `save` or the workflow wrote.

        Raises:
            InputError: If the file is missing, is not an eraser, or is from a later release.
        """
        eraser = super().load(path)
        if not eraser.model:
            log.warning("%s does not record its model. Check that it was fitted on yours.", path)
        return eraser

    @classmethod
    def removing(cls, basis: np.ndarray) -> Self:
        """Return the orthogonal projector that removes some directions.

        Args:
            basis: The directions, as the orthonormal columns of an array of shape (width, k).
        """
        return cls(basis, basis)

    def __call__(self, states: np.ndarray) -> np.ndarray:
        """Return the erased states, with the shape and the dtype of `states`.

        Raises:
            InputError: If the last axis of `states` does not have the length `width`.
        """
        self.require_width(states.shape[-1])
        erased: np.ndarray = states - states @ self.read @ self.write.T + self.shift
        return erased.astype(states.dtype)

    def require_width(self, width: int) -> None:
        """Raise an `InputError` unless the eraser is for states of this width."""
        if width != self.width:
            raise InputError(
                f"The eraser is for states of width {self.width}, and this model's have width "
                f"{width}. Use the model that it was fitted on."
            )

    def then(self, later: "Eraser") -> "Eraser":
        """Return the eraser that applies this one and then `later`."""
        return Eraser(
            read=np.hstack([self.read, later.read - self.read @ (self.write.T @ later.read)]),
            write=np.hstack([self.write, later.write]),
            shift=later(np.broadcast_to(self.shift, self.width)),
            model=self.model or later.model,
        )

    def keeping(self, mean: np.ndarray) -> Self:
        """Return a copy with the shift that leaves the state `mean` where it is."""
        return replace(self, shift=mean @ self.read @ self.write.T)

    def without_shift(self, states: np.ndarray) -> Self:
        """Return an eraser without a shift that approximates this one on states like `states`.

        Use it for a model that has no bias into which the shift could be folded. The constant shift
        becomes (u·h) · shift, where u is chosen so that u·h is close to 1 for these states and
        exactly 1 for their mean. u reads only what is left after erasing, so nothing that was
        erased comes back.
        """
        linear = replace(self, shift=np.zeros(1))
        erased = linear(states.astype(np.float64))
        mean = erased.mean(axis=0)
        covariance = np.atleast_2d(np.cov(erased.T, bias=True))
        if not self.shift.any() or not mean.round(9).any():
            return linear
        # A small sample has no variance in some directions, so a ridge keeps the solution stable.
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
        """The width of the states that the eraser acts on."""
        return int(self.read.shape[0])

    @property
    def rank(self) -> int:
        """The number of directions that the eraser changes."""
        return int(np.linalg.matrix_rank(self.read @ self.write.T, tol=1e-6))


def compose_erasers(*erasers: Eraser | None) -> Eraser | None:
    """Return the eraser that applies these in order, skipping None. It is None if all are."""
    present = [eraser for eraser in erasers if eraser is not None]
    return reduce(Eraser.then, present) if present else None
