"""Two-sided counterfactual data augmentation (Zmigrod et al. 2019; Webster et al. 2020)."""

import random
from collections.abc import Collection, Iterator
from itertools import count, islice
from typing import Any

from torch import Tensor

from msa_debias.counterfactuals.sample import required
from msa_debias.debias.method import Material, Outcome
from msa_debias.debias.objective import evaluate, mlm_term
from msa_debias.debias.pairs import take_turns
from msa_debias.debias.training import fine_tune
from msa_debias.models.device import memory_limited_by
from msa_debias.models.masked_lm import MaskedLM


def debias(
    material: Material,
    *,
    steps: int = 180,
    batch_size: int = 16,
    mask_rate: float = 0.15,
    **optimisation: Any,
) -> Outcome:
    """Further masked-LM training, on batches that hold each sentence beside its rewriting."""
    counterfactuals = required(material.counterfactuals)
    by_class = counterfactuals.exchanged_by_class()
    pairs = take_turns(by_class, random.Random(material.seed))
    batches = (
        (step, [text for pair in islice(pairs, batch_size // 2) for text in pair])
        for step in count()
    )
    model = MaskedLM.load(material.checkpoint, material.device)

    def terms(batch: tuple[int, list[str]], _: Collection[str]) -> Iterator[dict[str, Tensor]]:
        step, texts = batch
        tokens = model.tokenize(texts)
        # A pair shares its seed, so that both halves mostly hide the same words.
        masked = tokens.draw(
            mask_rate, [(material.seed, step, at // 2) for at in range(len(texts))]
        )
        yield evaluate(model, {"mlm": mlm_term(model, tokens, masked)})

    with memory_limited_by("batch_size", batch_size):
        curve = fine_tune(
            model.network,
            batches,
            terms,
            {"mlm": 1},
            steps=steps,
            resumption=material.resumption,
            **optimisation,
        )
    budget = (
        f"{steps:,} steps of {batch_size} sentences, from {sum(map(len, by_class)):,} pairs "
        f"for {counterfactuals.label}"
    )
    return Outcome(model, {"budget": budget, "curve": curve})
