"""Keep each divergence within the budget: by dual ascent in training, and by scaling after it."""

import math
from collections.abc import Callable, Collection, Iterable, Mapping
from itertools import islice
from statistics import fmean
from typing import Any

import torch

from msa_debias.core.diagnostics import Curve
from msa_debias.debias.budget import Check, scaled_into
from msa_debias.debias.distill.losses import BOUNDED, FIXED_WEIGHTS
from msa_debias.debias.optimiser import USUAL_BUDGET
from msa_debias.debias.trainee import WeightChange
from msa_debias.debias.training import Batch, Passes, fine_tune

# Beyond this range, a divergence's own noisy gradient moves the weights more than it holds them.
FIRST_MULTIPLIER, MULTIPLIERS, RATE = 4.0, (1, 8), 0.04
LARGEST_EXCESS = 8
"""Times the bound, in one step. Most of a divergence comes in a few steps, so those must count."""
TARGET = 0.6
"""Of each bound. Training stays below it, as the check has other sentences."""
CHECKED_BATCHES = 24
SHARES = (1, 0.9, 0.8, 0.7, 0.6, 0.5, 0.4, 0.3, 0.2, 0.1, 0.05, 0)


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
    checks: Mapping[str, Check],
    budget: float,
    **training: Any,
) -> dict[str, Any]:
    """Train on the stream of batches 0, and check the bounds on stream 1. Gives diagnostics."""

    def weights(curve: Curve) -> dict[str, float]:
        return FIXED_WEIGHTS | {name: multiplier(name, TARGET * budget, curve) for name in BOUNDED}

    @torch.no_grad()
    def damage() -> dict[str, float]:
        checked = islice(batches(1), min(CHECKED_BATCHES, len(curve)))
        passes = [losses for batch in checked for losses in terms_of(batch, BOUNDED)]
        each = {name: [one[name].item() for one in passes if name in one] for name in BOUNDED}
        found = {name: fmean(values) for name, values in each.items() if values}
        # Below the usual limit, the few answers that flip by chance would undo the whole change.
        eased = min(budget / USUAL_BUDGET, 1)
        return found | {name: eased * check.damage() for name, check in checks.items()}

    change = WeightChange(network)
    curve = fine_tune(network, batches(0), terms_of, weights, **training)
    return {
        "curve": curve,
        **scaled_into(budget, change, damage, SHARES),
        "weights": weights(curve),
    }
