"""Counterfactual distillation: the model learns what it would predict for the average group."""

import random
from collections.abc import Iterator
from itertools import count, islice
from typing import Any

import torch

from msa_debias.counterfactuals.sample import Counterfactuals, required
from msa_debias.debias.distill_terms import Batch, Terms
from msa_debias.debias.method import Material, Outcome
from msa_debias.debias.pairs import take_turns
from msa_debias.debias.training import fine_tune
from msa_debias.errors import InputError
from msa_debias.models.architectures import attention_weights, uses_of_a_layer
from msa_debias.models.device import memory_limited_by
from msa_debias.models.masked_lm import MaskedLM


def debias(
    material: Material,
    *,
    steps: int = 280,
    frames: int = 6,
    groups: int = 4,
    factual_frames: int = 4,
    ordinary_sentences: int = 2,
    overshoot: float = 1,
    fact_margin: float = 2,
    spread_weight: float = 8,
    keep_weight: float = 2.5,
    factual_weight: float = 2,
    ordinary_weight: float = 1,
    learning_rate: float = 2e-4,
    warmup_steps: int = 10,
    **optimisation: Any,
) -> Outcome:
    """Trains the attention's weights alone. docs/better-methods.md explains the terms."""
    counterfactuals = required(material.counterfactuals)
    model = MaskedLM.load(material.checkpoint, material.device)
    trained = attention_weights(model.network)
    if not trained:
        raise InputError(f"Found no attention layers in {material.checkpoint}. Use another method.")
    model.network.requires_grad_(False)
    torch.nn.ParameterList(trained).requires_grad_(True)

    sizes = (frames, groups, factual_frames, ordinary_sentences)
    weights = {
        "average": 1,
        "spread": spread_weight,
        "keep": keep_weight,
        "factual": factual_weight,
        "ordinary": ordinary_weight,
    }
    with memory_limited_by("frames", frames):
        curve = fine_tune(
            model.network,
            batches(counterfactuals, *sizes, seed=material.seed, lone_masks=model.needs_lone_masks),
            Terms(model, counterfactuals, overshoot=overshoot, fact_margin=fact_margin),
            {name: weight for name, weight in weights.items() if weight},
            steps=steps,
            # A step on a weight that several layers share is taken in all of them.
            learning_rate=learning_rate / uses_of_a_layer(model.network) ** 0.5,
            warmup_steps=warmup_steps,
            resumption=material.resumption,
            **optimisation,
        )
    model.network.requires_grad_(True)
    budget = (
        f"{steps:,} steps of {frames} frames with {groups} groups each, overshoot {overshoot:g}, "
        f"for {counterfactuals.label}"
    )
    return Outcome(model, {"budget": budget, "curve": curve})


def batches(
    counterfactuals: Counterfactuals,
    frames: int,
    groups: int,
    factual_frames: int,
    ordinary_sentences: int,
    *,
    seed: int,
    lone_masks: bool,
) -> Iterator[Batch]:
    chance, patterns = random.Random(seed), counterfactuals.frames
    shares = [terms for terms in counterfactuals.classes for _ in range(terms.share)]
    with_facts = [terms for terms in shares if terms.name in patterns.factual]
    neutral = take_turns([shares], chance)
    ordinary = take_turns([counterfactuals.ordinary], chance)
    factual = take_turns([with_facts] if with_facts else [], chance)
    for step in count():
        yield Batch(
            [
                (terms.name, patterns.draw_neutral(terms, groups, chance, one_blank=lone_masks))
                for terms in islice(neutral, frames)
            ],
            [
                patterns.draw_factual(terms, chance, one_blank=lone_masks)
                for terms in islice(factual, factual_frames)
            ],
            list(islice(ordinary, ordinary_sentences)),
            (seed, step),
        )
