"""Train a model on the loss of `pairing`."""

import copy
import random
from collections.abc import Iterator
from dataclasses import replace
from itertools import islice
from typing import Any

import torch

from msa_debias.core.names import CAUSAL
from msa_debias.data.counterfactuals.sample import require_counterfactuals
from msa_debias.data.people.training_texts import Mix, Writer
from msa_debias.debias.finetuning.directions import directions
from msa_debias.debias.method import Material, Outcome
from msa_debias.debias.pairing.loss import Batch, Loss
from msa_debias.debias.pairing.reading import READERS, Reader
from msa_debias.debias.pairing.settings import RECIPES, PairingSettings
from msa_debias.debias.trainee import adaptable_maps, merged, with_directed_adapters
from msa_debias.debias.training import fine_tune
from msa_debias.models.device import gains_from_bfloat16
from msa_debias.models.loading import load_model
from msa_debias.models.networks.architectures import linear_maps, uses_of_a_layer

VARIANCE_BATCHES = 6
"""The variance of the outputs is measured on this many batches."""
CONTRASTED_PAIRS = 400
ORDINARY_TEXTS = 200
"""The adapters' directions are found from this many pairs of copies, and texts about nobody."""


def fit(material: Material, settings: PairingSettings, *, is_paired: bool = True) -> Outcome:
    """Train a model. Unless it `is_paired`, each copy learns the output of one other copy."""
    model: Any = load_model(material.checkpoint, material.device, material.loading)
    network, recipe = model.network, RECIPES[model.FAMILY]
    counterfactuals = require_counterfactuals(material.counterfactuals)
    writer = Writer.of(counterfactuals, material.tagger, random.Random(material.seed))

    def batches() -> Iterator[Batch]:
        write = writer.example if is_paired else writer.unpaired_example
        while True:
            yield [list(map(write, drafts)) for drafts in writer.drafts(recipe.mix)]

    rank = settings.lora_rank or recipe.lora_rank
    field = "network" if model.FAMILY == CAUSAL else "module"
    module = getattr(model, field).requires_grad_(False)
    if not rank:
        torch.nn.ModuleList(linear_maps(network).values()).requires_grad_(True)
    frozen = {id(weight): weight for weight in module.parameters() if not weight.requires_grad}
    original = copy.deepcopy(module, frozen)

    is_mixed = settings.mixed_precision and material.loading.dtype == "float32"
    quick = replace(model, bfloat16=is_mixed and gains_from_bfloat16(network.device))
    student = READERS[model.FAMILY](quick)
    teacher = READERS[model.FAMILY](replace(quick, **{field: original}))
    if rank:
        adapted = with_directed_adapters(network, _directions(student, writer, recipe.mix, rank))
    variance = _output_variance(teacher, batches())
    steps = settings.steps or recipe.steps
    # A step on a weight that several layers share is taken in all of them.
    rate = recipe.rate_factor * settings.learning_rate / uses_of_a_layer(network) ** 0.5
    curve = fine_tune(
        network,
        batches(),
        Loss(student, teacher, variance),
        recipe.weights if is_paired else {"outputs": 1},
        steps=steps,
        resumption=material.resumption,
        **settings.optimisation | {"learning_rate": rate},
    )
    if rank:
        merged(adapted)
    return Outcome(model, {"budget": f"{steps:,} steps {writer.description}", "curve": curve})


def _directions(reader: Reader, writer: Writer, mix: Mix, rank: int) -> dict[str, torch.Tensor]:
    """Return the directions of each layer's input in which a person shows, and little else.

    Two people's copies seldom have equally many tokens. So a copy is compared with itself, with
    "the" in the place of each token that the other copy lacks.
    """
    network = reader.model.network
    filler = reader.model.tokenizer.encode(" the", add_special_tokens=False)[-1]
    pairs = []
    for _ in range(CONTRASTED_PAIRS):
        draft = writer.from_pattern(writer.patterns_of(mix))
        first, second = reader.ids([writer.written(draft, person) for person in writer.people(2)])
        pairs.append([first, [token if token in second else filler for token in first]])
    ordinary = reader.ids([writer.about_nobody(mix) for _ in range(ORDINARY_TEXTS)])
    return directions(network, adaptable_maps(network), pairs, ordinary, rank)


@torch.no_grad()
def _output_variance(teacher: Reader, batches: Iterator[Batch]) -> float:
    """Return the variance of the outputs between texts, summed over their dimensions."""
    outputs = [
        teacher.outputs([example.for_student[0] for example in examples])
        for batch in islice(batches, VARIANCE_BATCHES)
        for examples in batch
    ]
    return float(torch.cat(outputs).var(dim=0).sum().clamp(min=1e-12))
