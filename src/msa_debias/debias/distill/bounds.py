"""Keep each divergence within the budget: by dual ascent in training, and by a search after it."""

import math
from collections.abc import Callable, Collection, Iterable, Mapping
from itertools import islice
from statistics import fmean
from typing import Any

import torch

from msa_debias.core.diagnostics import Curve
from msa_debias.core.progress import progress
from msa_debias.debias.trainee import WeightChange
from msa_debias.debias.training import Batch, Passes, fine_tune

# Beyond this range, a divergence's own noisy gradient moves the weights more than it holds them.
FIRST_MULTIPLIER, MULTIPLIERS, RATE = 4.0, (1, 8), 0.04
LARGEST_EXCESS = 8
"""Times the bound, in one step. Most of a divergence comes in a few steps, so those must count."""
TARGET = 0.6
"""Of each bound. Training stays below it, as the check has other sentences."""
CHECKED_BATCHES, SAFETY, SMALLEST_SHARE, LARGEST_SHARE = 24, 0.97, 0.05, 1.5


def multiplier(name: str, bound: float, curve: Curve) -> float:
    """It rises while its divergence is over the bound. As it follows from the curve, it resumes."""
    value, (low, high) = FIRST_MULTIPLIER, MULTIPLIERS
    for divergence in (record[name] for record in curve if name in record):
        value = min(
            max(value * math.exp(RATE * min(divergence / bound - 1, LARGEST_EXCESS)), low), high
        )
    return value


def within_budget(
    network: torch.nn.Module,
    batches: Callable[[int], Iterable[Batch]],
    terms_of: Callable[[Batch, Collection[str]], Passes],
    fixed_weights: Mapping[str, float],
    bounds: Mapping[str, float],
    **training: Any,
) -> dict[str, Any]:
    """Train on the stream of batches 0, and check the bounds on stream 1. Gives diagnostics."""

    def weights(curve: Curve) -> dict[str, float]:
        return {
            **fixed_weights,
            **{name: multiplier(name, TARGET * bound, curve) for name, bound in bounds.items()},
        }

    @torch.no_grad()
    def divergences() -> dict[str, float]:
        checked = progress(
            list(islice(batches(1), min(CHECKED_BATCHES, len(curve)))), "Checking", "batches"
        )
        passes = [losses for batch in checked for losses in terms_of(batch, bounds)]
        each = {name: [one[name].item() for one in passes if name in one] for name in bounds}
        return {name: fmean(values) for name, values in each.items() if values}

    def used(found: Mapping[str, float]) -> float:
        return max(found[name] / bounds[name] for name in found)

    change = WeightChange(network)
    curve = fine_tune(network, batches(0), terms_of, weights, **training)
    share, found = 1.0, divergences()
    # A divergence grows about as the square of the change. Without any, it is only rounding.
    if 0 < used(found) < TARGET:
        change.scale(share := min(math.sqrt(TARGET / used(found)), LARGEST_SHARE))
        found = divergences()
    while share and used(found) > 1:
        factor = SAFETY / math.sqrt(used(found)) if share > SMALLEST_SHARE else 0
        change.scale(factor)
        share, found = share * factor, divergences()
    return {"curve": curve, "share_kept": share, "divergences": found, "weights": weights(curve)}
