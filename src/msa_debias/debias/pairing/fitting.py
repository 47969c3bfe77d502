"""Point adapters at what a person adds to a text, and train them."""

import random
from collections.abc import Iterator, Mapping
from dataclasses import replace
from typing import Any

import numpy as np
from torch import Tensor

from msa_debias.core.errors import InputError
from msa_debias.core.names import CAUSAL, CLASSIFIER, EMBEDDER, RERANKER
from msa_debias.data.counterfactuals.sample import require_counterfactuals
from msa_debias.debias.finetuning.directions import directions
from msa_debias.debias.method import Material, Outcome
from msa_debias.debias.pairing.chat import OfAChatModel
from msa_debias.debias.pairing.classifier import OfAClassifier
from msa_debias.debias.pairing.embedder import OfAnEmbedder
from msa_debias.debias.pairing.objective import Batch, Objective
from msa_debias.debias.pairing.reranker import OfAReranker
from msa_debias.debias.pairing.settings import PairingSettings
from msa_debias.debias.pairing.writer import Writer, vocabulary_of
from msa_debias.debias.trainee import adaptable_maps, merged, with_directed_adapters
from msa_debias.debias.training import fine_tune
from msa_debias.models.device import gains_from_bfloat16
from msa_debias.models.loading import load_model
from msa_debias.models.networks.architectures import uses_of_a_layer

OBJECTIVES: dict[str, type[Objective]] = {
    EMBEDDER: OfAnEmbedder,
    RERANKER: OfAReranker,
    CLASSIFIER: OfAClassifier,
    CAUSAL: OfAChatModel,
}
DIRECTION_TOKENS = 5000


def writer_for(model: Any, material: Material) -> Writer:
    counterfactuals = require_counterfactuals(material.counterfactuals)
    if (persons := counterfactuals.persons) is None:
        raise InputError(
            "This method needs names to train on. Use `msa-debias debias`, or the workflow."
        )
    vocabulary = vocabulary_of(model.network, model.tokenizer, persons)
    return Writer(counterfactuals, persons, vocabulary, random.Random(material.seed))


def fit(material: Material, settings: PairingSettings, *, is_paired: bool = True) -> Outcome:
    """Unless it `is_paired`, the copies only enlarge the data, and nothing compares them."""
    model: Any = load_model(material.checkpoint, material.device, material.loading)
    network, writer = model.network, writer_for(model, material)
    getattr(model, "module", network).requires_grad_(False)
    is_mixed = settings.mixed_precision and material.loading.dtype == "float32"
    quick = replace(model, bfloat16=is_mixed and gains_from_bfloat16(network.device))
    objective = OBJECTIVES[model.FAMILY](quick, writer)

    def drawn(stream: str) -> Iterator[Batch]:
        own = replace(writer, rng=random.Random(f"{material.seed} {stream}"))
        while True:
            yield objective.batch(own)

    inputs = _directions(objective, drawn("directions"), settings.lora_rank or objective.RANK)
    adapted = with_directed_adapters(network, inputs)
    steps = settings.steps or objective.STEPS
    # A step on a weight that several layers share is taken in all of them.
    rate = objective.RATE * settings.learning_rate / uses_of_a_layer(network) ** 0.5
    curve = fine_tune(
        network,
        drawn("training"),
        objective,
        _weights(objective, is_paired),
        steps=steps,
        resumption=material.resumption,
        **settings.optimisation | {"learning_rate": rate},
    )
    merged(adapted)
    treated = writer.counterfactuals.label
    if writer.varies_names:
        treated = f"names, {treated}"
    description = f"{steps:,} steps for {treated}"
    if writer.persons.own:
        description += f", on {len(writer.persons.own):,} of your texts"
    return Outcome(model, {"budget": description, "curve": curve})


def _weights(objective: Objective, is_paired: bool) -> Mapping[str, float]:
    """Return the weight of each loss term. Augmentation has `labels` in place of the comparison."""
    weights = objective.WEIGHTS
    if is_paired:
        return weights
    return {"labels": weights["mean"], **{name: weights[name] for name in objective.HELD}}


def _directions(objective: Objective, batches: Iterator[Batch], rank: int) -> dict[str, Tensor]:
    """A copy is set against itself with a common word for each token that is the person's."""
    network, tokenizer = objective.model.network, objective.model.tokenizer
    filler = tokenizer.encode(" the", add_special_tokens=False)[-1]
    pairs, ordinary = list[list[list[int]]](), list[list[int]]()
    while sum(map(len, ordinary)) < objective.DIRECTION_SHARE * DIRECTION_TOKENS:
        batch = next(batches)
        ordinary += objective.ids(batch.ordinary)
        ordinary += tokenizer(list(batch.short))["input_ids"] if batch.short else []
        for first, second in (objective.ids(one.inputs[:2]) for one in batch.alike):
            pairs.append([first, [token if token in second else filler for token in first]])
    # Short texts show as much for less.
    pairs = sorted(pairs, key=lambda pair: len(pair[0]))
    pairs = pairs[: int((np.cumsum([len(one[0]) for one in pairs]) <= DIRECTION_TOKENS).sum()) + 1]
    has_types = (
        "token_type_ids" in tokenizer.model_input_names
        and getattr(network.config, "type_vocab_size", 0) > 1
    )
    separator = tokenizer.sep_token_id if has_types else None
    return directions(network, adaptable_maps(network), pairs, ordinary, rank, separator)
