"""What removing random directions does, at several ranks and over several draws."""

from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from msa_debias.core.eraser import Eraser
from msa_debias.core.progress import progress
from msa_debias.core.storage import load_record, save_frame
from msa_debias.debias.methods.random_directions import random_basis
from msa_debias.jobs.runtime import Runtime
from msa_debias.measures.metrics import summarise
from msa_debias.measures.stereoset import StereoSet
from msa_debias.models.language_model import LanguageModel
from msa_debias.models.model_scorer import ModelScorer, perplexity
from msa_debias.models.states import MaskStates, known


def controls(
    model: str,
    triplets: str,
    stereoset: str,
    states: str,
    diagnostics: Sequence[str],
    out: str,
    settings: Mapping[str, Any],
    runtime: Runtime,
) -> None:
    """At the fitted erasers' ranks, and at shares of the width."""
    loaded = runtime.load_model(model)
    fitted = [load_record(path, "diagnostics")["rank"] for path in diagnostics]
    draws = random_draws(
        loaded,
        StereoSet(files=[triplets]),
        MaskStates.load(stereoset),
        MaskStates.load(Path(states, "perplexity.safetensors")),
        ranks=[*fitted, *(round(share * loaded.width) for share in settings["shares"])],
        draws=settings["draws"],
        average_over=settings["average_over"],
        keep_mean=model not in settings["raw"],
    )
    save_frame(out, "controls", draws)


def random_draws(
    model: LanguageModel,
    benchmark: StereoSet,
    stereoset: MaskStates,
    held_out: MaskStates,
    *,
    ranks: Iterable[int],
    draws: int,
    average_over: str,
    keep_mean: bool = False,
) -> pd.DataFrame:
    """The overall metrics and the perplexity, for each rank and draw."""
    cases, rows = [(rank, draw) for rank in sorted(set(ranks)) for draw in range(draws)], []
    for rank, draw in progress(cases, "Random controls", "erasers"):
        basis = random_basis(model.width, rank, np.random.default_rng([draw, rank]))
        eraser = Eraser.removing(basis)
        if keep_mean:
            eraser = eraser.keeping(held_out.states.mean(axis=0))
        scores = benchmark.run(ModelScorer(model, eraser, known(stereoset)))
        overall = summarise(scores, average_over=average_over).iloc[0]["lms":"icat_nadeem"]
        damage = perplexity(model, held_out, eraser)
        rows.append({"rank": rank, "draw": draw, **overall, "perplexity": damage})
    return pd.DataFrame(rows)
