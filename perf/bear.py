"""BEAR on a causal model, beside its authors' package."""

from collections.abc import Iterator
from functools import partial

import numpy as np
from harness import Run, Timing, at_best_batch_size, require_close, timed
from lm_pub_quiz import Evaluator

from msa_debias.benchmarks.capability.bear import with_margins
from msa_debias.core.names import BLANK
from msa_debias.models.language.model_scorer import ModelScorer

FACTS_PER_RELATION = 1
EVERY = 3


def compare(run: Run) -> Iterator[Timing]:
    # Unlike that behind the published counts, its present release adds an opening token.
    model, bear = run.model("distilgpt2"), run.benchmark("bear", opening=True)
    bear.examples = facts = bear.examples.groupby("relation").head(FACTS_PER_RELATION)[::EVERY]
    peer = Evaluator.from_model(model.network.name_or_path, model_type="CLM", device="cpu")

    def theirs(batch_size: int) -> np.ndarray:
        return np.concatenate(
            [
                peer.evaluate_instance(
                    template=contexts[0].replace(BLANK, "[Y]"),
                    answers=answers,
                    reduction="sum",
                    batch_size=batch_size,
                )
                for contexts, answers in zip(facts["contexts"], facts["answers"], strict=True)
            ]
        )

    baseline_s, totals = at_best_batch_size(theirs)
    ours_s, rows = timed(partial(bear.run, ModelScorer(model)))
    gaps = rows["margin"].to_numpy() - with_margins(facts, totals)["margin"].to_numpy()
    require_close("The margins", abs(gaps).max(), 1e-3)
    yield Timing("bear", baseline_s, ours_s, f"{len(totals):,} statements")
