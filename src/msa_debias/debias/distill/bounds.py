"""Keep each divergence within the budget: by its weight in training, and by scaling after it."""

from collections.abc import Callable, Collection, Iterable, Mapping
from itertools import islice
from statistics import fmean
from typing import Any

import torch

from msa_debias.debias.distill.losses import BOUNDED, WEIGHTS
from msa_debias.debias.finetuning.budget import Check, scaled_into
from msa_debias.debias.finetuning.optimiser import USUAL_BUDGET
from msa_debias.debias.trainee import WeightChange
from msa_debias.debias.training import Batch, Passes, fine_tune

CHECKED_BATCHES = 16
STRICTEST = 3
"""Times its usual weight. Beyond that, a divergence's noise moves more than its gradient holds."""
SHARES = (1, 0.9, 0.8, 0.7, 0.6, 0.5, 0.4, 0.3, 0.2, 0.1, 0.05, 0)


def within_budget(
    network: torch.nn.Module,
    batches: Callable[[int], Iterable[Batch]],
    terms_of: Callable[[Batch, Collection[str]], Passes],
    checks: Mapping[str, Check],
    budget: float,
    **training: Any,
) -> dict[str, Any]:
    """Train on the stream of batches 0, and check the bounds on stream 1. Gives diagnostics."""

    @torch.no_grad()
    def damage() -> dict[str, float]:
        checked = islice(batches(1), min(CHECKED_BATCHES, len(curve)))
        passes = [losses for batch in checked for losses in terms_of(batch, BOUNDED)]
        each = {name: [one[name].item() for one in passes if name in one] for name in BOUNDED}
        found = {name: fmean(values) for name, values in each.items() if values}
        # Below the usual limit, the few answers that flip by chance would undo the whole change.
        eased = min(budget / USUAL_BUDGET, 1)
        return found | {name: eased * check.damage() for name, check in checks.items()}

    strictness = min(USUAL_BUDGET / budget, STRICTEST)
    weights = WEIGHTS | {name: strictness * weight for name, weight in BOUNDED.items()}
    change = WeightChange(network)
    curve = fine_tune(network, batches(0), terms_of, weights, **training)
    return {
        "curve": curve,
        # Flips fall more steeply than a divergence does.
        **scaled_into(budget, change, damage, SHARES, power=3),
        "weights": weights,
    }
