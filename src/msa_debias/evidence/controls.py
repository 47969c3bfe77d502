"""What removing random directions does, at several ranks and over several draws."""

from collections.abc import Iterable, Sequence

import numpy as np
import pandas as pd

from msa_debias.debias.eraser import Eraser
from msa_debias.debias.random_directions import random_basis
from msa_debias.evidence.perplexity import perplexity
from msa_debias.models.masked_lm import MaskedLM
from msa_debias.progress import progress
from msa_debias.score.likelihood import MaskStates, score_triplets
from msa_debias.score.metrics import summarise
from msa_debias.score.stereoset import Triplet


def random_controls(
    model: MaskedLM,
    triplets: Sequence[Triplet],
    stereoset: MaskStates,
    held_out: MaskStates,
    *,
    ranks: Iterable[int],
    draws: int,
    average_over: str,
) -> pd.DataFrame:
    """The overall metrics and the perplexity, for each rank and draw."""
    width, rows = stereoset.states.shape[1], []
    cases = [(rank, draw) for rank in sorted(set(ranks)) for draw in range(draws)]
    for rank, draw in progress(cases, "Random controls", "erasers"):
        eraser = Eraser.removing(random_basis(width, rank, np.random.default_rng([draw, rank])))
        scores = score_triplets(model, triplets, encoded=stereoset, eraser=eraser)
        overall = summarise(scores, average_over=average_over).iloc[0]["lms":"icat_nadeem"]
        damage = perplexity(model, held_out, eraser)
        rows.append({"rank": rank, "draw": draw, **overall, "perplexity": damage})
    return pd.DataFrame(rows)
