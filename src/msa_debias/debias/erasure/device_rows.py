"""Keep a large matrix of states on the device that multiplies it.

These products take nearly all the time of fitting an eraser. Everything else stays in NumPy.
"""

from typing import Any

import numpy as np


class RowsOnCpu:
    """A matrix in NumPy, which needs neither a copy nor an import of torch."""

    def __init__(self, rows: np.ndarray) -> None:
        self.rows: Any = rows

    def times(self, columns: np.ndarray) -> np.ndarray:
        """Return rows · columns, in the precision of the rows."""
        return self._to_numpy(self.rows @ self._from_numpy(columns))

    def weighted_sums(self, weights: np.ndarray) -> np.ndarray:
        """Return rowsᵀ · weights: a weighted sum of the rows for each column of `weights`."""
        return self._to_numpy(self._from_numpy(weights).T @ self.rows).T

    def gram(self) -> np.ndarray:
        """Return rowsᵀ · rows."""
        return self._to_numpy(self.rows.T @ self.rows)

    def _from_numpy(self, values: np.ndarray) -> Any:
        return values.astype(self.rows.dtype, copy=False)

    def _to_numpy(self, values: Any) -> np.ndarray:
        return np.asarray(values)


class RowsOnDevice(RowsOnCpu):
    """A matrix on a torch device. The products still take and return NumPy arrays."""

    def __init__(self, rows: np.ndarray, device: Any) -> None:
        import torch

        self.rows = torch.tensor(rows, device=device)

    def _from_numpy(self, values: np.ndarray) -> Any:
        return self.rows.new_tensor(values)

    def _to_numpy(self, values: Any) -> np.ndarray:
        return np.asarray(values.cpu().numpy())


def place_rows(rows: np.ndarray, device: Any) -> RowsOnCpu:
    """Return the matrix on the device, ready to be multiplied."""
    return RowsOnCpu(rows) if str(device) == "cpu" else RowsOnDevice(rows, device)
