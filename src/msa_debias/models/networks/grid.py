"""Between rows laid end to end and the padded rectangle that attention needs."""

from dataclasses import dataclass
from typing import Self

import numpy as np
import torch
from torch import Tensor


def on_device(array: np.ndarray, device: torch.device) -> Tensor:
    """A copy that does not wait for a GPU to finish its earlier work."""
    return torch.tensor(array).to(device, non_blocking=True)


@dataclass(frozen=True)
class Grid:
    """One line per sentence, as long as the longest."""

    shape: tuple[int, int]
    filled: Tensor
    """Which cells hold a row of their own. The others repeat row 0."""
    row_of_cell: Tensor
    cell_of_row: Tensor

    @classmethod
    def of(cls, counts: np.ndarray, device: torch.device) -> Self:
        """For rows that are in the order of their sentences, `counts` to each."""
        filled = np.arange(counts.max()) < counts[:, None]
        cell_of_row = np.flatnonzero(filled)
        row_of_cell = np.zeros(filled.size, dtype=np.int64)
        row_of_cell[cell_of_row] = np.arange(len(cell_of_row))
        arrays = (on_device(array, device) for array in (filled, row_of_cell, cell_of_row))
        return cls(filled.shape, *arrays)

    @property
    def is_full(self) -> bool:
        return len(self.row_of_cell) == len(self.cell_of_row)

    # Unlike that of `rows[index]`, the gradient of `index_select` is the same in every CPU run.
    def pad(self, rows: Tensor) -> Tensor:
        cells = rows if self.is_full else rows.index_select(0, self.row_of_cell)
        return torch.unflatten(cells, 0, self.shape)

    def unpad(self, lines: Tensor) -> Tensor:
        cells = lines.flatten(0, 1)
        return cells if self.is_full else cells.index_select(0, self.cell_of_row)
