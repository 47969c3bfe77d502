"""An eraser's many rows, kept where they are multiplied. All else in its fit is small."""

from typing import Any

import numpy as np


class Resident:
    """On the CPU, where NumPy needs no copy and no import of torch."""

    def __init__(self, rows: np.ndarray) -> None:
        self.rows: Any = rows

    def times(self, columns: np.ndarray) -> np.ndarray:
        """rows · columns, in the rows' precision."""
        return self._back(self.rows @ self._there(columns))

    def weighted_sums(self, weights: np.ndarray) -> np.ndarray:
        """rowsᵀ · weights, for a column of weights for each sum."""
        return self._back(self._there(weights).T @ self.rows).T

    def gram(self) -> np.ndarray:
        return self._back(self.rows.T @ self.rows)

    def _there(self, values: np.ndarray) -> Any:
        return values.astype(self.rows.dtype, copy=False)

    def _back(self, values: Any) -> np.ndarray:
        return np.asarray(values)


class OnDevice(Resident):
    def __init__(self, rows: np.ndarray, device: Any) -> None:
        import torch

        self.rows = torch.tensor(rows, device=device)

    def _there(self, values: np.ndarray) -> Any:
        return self.rows.new_tensor(values)

    def _back(self, values: Any) -> np.ndarray:
        return np.asarray(values.cpu().numpy())


def resident(rows: np.ndarray, device: Any) -> Resident:
    return Resident(rows) if str(device) == "cpu" else OnDevice(rows, device)
