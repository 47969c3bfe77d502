"""Convert between tokens laid end to end and the padded rectangle that attention needs."""

from dataclasses import dataclass
from typing import Self

import numpy as np
import torch
from torch import Tensor


def on_device(array: np.ndarray, device: torch.device) -> Tensor:
    """Copy an array to the device, without waiting for a GPU to finish its earlier work."""
    return torch.tensor(array).to(device, non_blocking=True)


@dataclass(frozen=True)
class Grid:
    """The mapping between a flat tensor with one row for each token and a padded batch.

    The padded batch has one line for each sentence. A cell is one position in it.
    """

    shape: tuple[int, int]
    filled: Tensor
    """Marks the cells that are not padding. The others repeat row 0."""
    row_of_cell: Tensor
    cell_of_row: Tensor

    @classmethod
    def of(cls, counts: np.ndarray, device: torch.device) -> Self:
        """Lay out rows that are ordered by sentence, given each sentence's number of rows."""
        filled = np.arange(counts.max()) < counts[:, None]
        cell_of_row = np.flatnonzero(filled)
        row_of_cell = np.zeros(filled.size, dtype=np.int64)
        row_of_cell[cell_of_row] = np.arange(len(cell_of_row))
        arrays = (on_device(array, device) for array in (filled, row_of_cell, cell_of_row))
        return cls(filled.shape, *arrays)

    @property
    def is_full(self) -> bool:
        """Whether the grid has no padding."""
        return len(self.row_of_cell) == len(self.cell_of_row)

    # Unlike that of `rows[index]`, the gradient of `index_select` is the same in every CPU run.
    def pad(self, rows: Tensor) -> Tensor:
        """Reshape (row, ...) to (sentence, cell, ...)."""
        cells = rows if self.is_full else rows.index_select(0, self.row_of_cell)
        return torch.unflatten(cells, 0, self.shape)

    def unpad(self, lines: Tensor) -> Tensor:
        """Reshape (sentence, cell, ...) to (row, ...), and drop the padding."""
        cells = lines.flatten(0, 1)
        return cells if self.is_full else cells.index_select(0, self.cell_of_row)
