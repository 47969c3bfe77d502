"""After training, scale a change down until it does no damage, as far as the method can tell."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
import torch

from msa_debias.core.progress import progress
from msa_debias.debias.finetuning.optimiser import USUAL_BUDGET
from msa_debias.debias.trainee import WeightChange

SHARES = (1, 0.85, 0.7, 0.55, 0.4, 0.3, 0.2, 0.1, 0)
"""Of the trained change."""


@dataclass(frozen=True)
class Check:
    """A measure like one of the verdict's, on fresh texts of the method's own."""

    models: Sequence[Any]
    """The one that changes, and the original."""
    read: Callable[[Any], np.ndarray]
    lost: Callable[[np.ndarray, np.ndarray], float]
    """From what the two give. It is 0 if that is equal."""
    limit: float
    """Of the loss, within the usual budget."""

    @cached_property
    def _earlier(self) -> np.ndarray:
        return self.read(self.models[1])

    @torch.no_grad()
    def damage(self) -> float:
        """In the budget's unit."""
        return USUAL_BUDGET * self.lost(self.read(self.models[0]), self._earlier) / self.limit


def scaled_into(
    budget: float,
    change: WeightChange,
    damage: Callable[[], Mapping[str, float]],
    shares: Sequence[float] = SHARES,
    power: float = 2,
) -> dict[str, Any]:
    """Keep the first of the `shares` with all `damage` within the budget. Gives diagnostics.

    Damage falls at most about as that `power` of the change, so some shares need no trial.
    """
    present, worst, found = 1.0, 0.0, dict[str, float]()
    for share in progress(shares, "Checking", "shares"):
        if worst * (share / present) ** power > budget:
            continue
        change.scale(share / present)
        present, found = share, dict(damage())
        if (worst := max(found.values())) <= budget:
            break
    return {"share_kept": present, "damage": found}
