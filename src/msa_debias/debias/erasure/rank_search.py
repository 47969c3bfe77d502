"""Choose an eraser's rank by the rise in held-out perplexity that the user accepts."""

import logging
from collections.abc import Callable
from functools import cache

import numpy as np

from msa_debias.core.eraser import Eraser
from msa_debias.core.errors import InputError
from msa_debias.core.settings import BaseSettings, NotNegative
from msa_debias.debias.method import Material, Outcome
from msa_debias.debias.outcomes import foldable_eraser
from msa_debias.models.scorer import Sentence

log = logging.getLogger(__name__)


class RankSettings(BaseSettings):
    max_perplexity_rise: NotNegative = 0.05
    """The share by which the held-out perplexity may rise. The rank follows from it."""


def highest_affordable(
    material: Material, at_rank: Callable[[int], Outcome], rise: float
) -> Outcome:
    """Return the eraser of the highest rank that raises perplexity by at most the share `rise`.

    `at_rank` fits an eraser that removes a given number of directions for each attribute.
    """
    from msa_debias.models.language.model_scorer import encode, perplexity

    if not material.held_out:
        raise InputError(
            "A budget is measured on held-out sentences. Give `prepare` `held_out=400`."
        )
    model = material.load_model()
    states = encode(model, [Sentence(text) for text in material.held_out])
    width = states.states.shape[1]
    before = perplexity(model, states, None)
    fitted = cache(at_rank)
    ratios = {0: 1.0}

    def is_affordable(rank: int) -> bool:
        eraser = fitted(rank).product
        assert isinstance(eraser, Eraser)
        ratios[rank] = perplexity(model, states, foldable_eraser(eraser, material, model)) / before
        log.info("Rank %d for each attribute: perplexity × %.3f.", rank, ratios[rank])
        return ratios[rank] <= 1 + rise

    rank = largest_affordable(is_affordable, limit=width // len(material.attributes))
    if rank:
        outcome = fitted(rank)
    else:
        log.warning("Even rank 1 costs too much, so nothing is removed: see `max_perplexity_rise`.")
        outcome = Outcome(Eraser.removing(np.empty((width, 0))), {"rank": 0, "width": width})
    search = [{"rank": tried, "perplexity_ratio": ratios[tried]} for tried in sorted(ratios)]
    description = f"the rank that raises held-out perplexity by at most {100 * rise:g}%"
    return Outcome(
        outcome.product, {**outcome.diagnostics, "budget": description, "search": search}
    )


def largest_affordable(is_affordable: Callable[[int], bool], *, limit: int) -> int:
    """Search for the highest rank up to `limit` that is affordable. Return 0 if rank 1 is not.

    The search assumes that the cost grows with the rank. It doubles the rank before it bisects,
    because low ranks are quick to fit.
    """
    low, high = 0, limit + 1
    while high - low > 1:
        rank = min(max(2 * low, 1), (low + high) // 2)
        if is_affordable(rank):
            low = rank
        else:
            high = rank
    return low
