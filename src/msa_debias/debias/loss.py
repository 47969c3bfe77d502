"""The weighted loss, L = α·L_bias + (1 − α)·L_reg + L_MLM (the thesis's eqs. 2 to 5).

The poster's methods are the same loss over other pairs of word sets.
"""

import copy
import math
import random
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import count, islice
from typing import Any

from torch import Tensor

from msa_debias.debias import objective
from msa_debias.debias.method import Material, Outcome
from msa_debias.debias.objective import TargetSentence
from msa_debias.debias.pairs import pair_of, take_turns
from msa_debias.debias.training import fine_tune
from msa_debias.models.device import has_fast_bfloat16, memory_limited_by
from msa_debias.models.masked_lm import MaskedLM


@dataclass(frozen=True)
class Batch:
    targets: dict[str, list[TargetSentence]]
    """For each term that has the form of L_bias."""
    attributes: list[str]
    seed: tuple[int, ...]
    """Of its masks."""


def debias(
    material: Material,
    *,
    alpha: float = 0.2,
    mlm_weight: float = 1,
    mask_rate: float = 0.15,
    batch_size: int = 32,
    epochs: float = 3,
    max_steps: int | None = None,
    sentences_per_pass: int | None = None,
    mixed_precision: bool = True,
    pools: Sequence[Sequence[str]] | None = None,
    intersection: str | None = None,
    beta: float | None = None,
    **optimisation: Any,
) -> Outcome:
    """Half of each batch is target sentences, for L_bias, and half is attribute sentences.

    Each of `pools` names the attributes whose words make one pair; by default every attribute is a
    pair. `intersection` names an attribute whose L_bias is added with the weight `beta` (by default
    α), without a regulariser.
    """
    named = pools is not None
    pools = pools or [[name] for name in material.attributes if name != intersection]
    pairs = [pair_of(material, *pool) for pool in pools]
    epoch = sum(len(pair.targets) + len(pair.attributes) for pair in pairs)
    steps = math.ceil(epochs * epoch / batch_size)
    steps = min(steps, max_steps or steps)

    half, order = batch_size // 2, random.Random(material.seed)
    targets = {"bias": (take_turns([pair.targets for pair in pairs], order), half)}
    attributes = take_turns([pair.attributes for pair in pairs], order)
    weights = {"bias": alpha, "regulariser": 1 - alpha, "mlm": mlm_weight}
    budget = (
        f"{steps:,} steps of {half} + {half} sentences ({steps * batch_size / epoch:.2g} epochs), "
        f"alpha {alpha:g}, MLM weight {mlm_weight:g}"
    )
    if named:
        budget += f", for {' and '.join(' pooled with '.join(pool) for pool in pools)}"
    if intersection is not None:
        beta = alpha if beta is None else beta
        share = math.ceil(half / len(pairs))
        budget += f", beta {beta:g} on {share} sentences for {intersection}"
        # The poster sums over the pairs. The other terms average over them, so this does too.
        weights["intersection"] = beta / len(pairs)
        # An order of its own leaves the other terms with the batches that they would have anyway.
        own_order = random.Random(f"{material.seed} intersection")
        crossed = take_turns([pair_of(material, intersection).targets], own_order)
        targets["intersection"] = (crossed, share)
    batches = (
        Batch(
            {name: list(islice(stream, size)) for name, (stream, size) in targets.items()},
            list(islice(attributes, half)),
            (material.seed, step),
        )
        for step in count()
    )

    model = MaskedLM.load(material.checkpoint, material.device)
    mixed = mixed_precision and has_fast_bfloat16(model.device)
    per_pass = min(sentences_per_pass or batch_size, batch_size)
    with memory_limited_by("sentences_per_pass", per_pass):
        terms = Terms(replace(model, bfloat16=mixed), mask_rate, math.ceil(batch_size / per_pass))
        curve = fine_tune(
            model.network,
            batches,
            terms,
            {name: weight for name, weight in weights.items() if weight},
            steps=steps,
            resumption=material.resumption,
            **optimisation,
        )
    precision = "bfloat16" if mixed else "float32"
    return Outcome(model, {"budget": budget, "precision": precision, "curve": curve})


class Terms:
    """A batch's terms, in `passes` parts that add up to them."""

    def __init__(self, model: MaskedLM, mask_rate: float, passes: int = 1) -> None:
        self.model, self.mask_rate, self.passes = model, mask_rate, passes
        self.pretrained = replace(model, network=copy.deepcopy(model.network))

    def __call__(self, batch: Batch, names: Collection[str]) -> Iterator[dict[str, Tensor]]:
        for first in range(self.passes):
            part = slice(first, None, self.passes)
            terms = {
                name: objective.bias_term(self.model, sentences[part])
                for name, sentences in batch.targets.items()
                if name in names and sentences[part]
            }
            if numbers := range(len(batch.attributes))[part]:
                tokens = self.model.tokenize(batch.attributes[part])
                if "regulariser" in names:
                    terms["regulariser"] = objective.regulariser_term(self.pretrained, tokens)
                if "mlm" in names:
                    seeds = [(*batch.seed, number) for number in numbers]
                    masked = tokens.draw(self.mask_rate, seeds)
                    terms["mlm"] = objective.mlm_term(self.model, tokens, masked)
            if terms:
                whole = {name: len(batch.targets.get(name, batch.attributes)) for name in terms}
                yield {
                    name: mean * (len(terms[name].tokens.lengths) / whole[name])
                    for name, mean in objective.evaluate(self.model, terms).items()
                }
