"""Fit `distill`: add LoRA adapters that read what tells groups apart, and train them."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import islice

from torch import Tensor

from msa_debias.data.counterfactuals.classes import TermClass
from msa_debias.data.counterfactuals.sample import require_counterfactuals
from msa_debias.debias.distill.batches import Batch, BatchSizes, batches
from msa_debias.debias.distill.losses import WEIGHTS, LossTerms
from msa_debias.debias.distill.settings import DEFAULT_STEPS, DistillSettings
from msa_debias.debias.distill.vocabulary import find_names, gender_leanings
from msa_debias.debias.finetuning.directions import RANK, directions
from msa_debias.debias.method import Material, Outcome
from msa_debias.debias.trainee import adaptable_maps, merged, with_directed_adapters
from msa_debias.debias.training import fine_tune
from msa_debias.models.device import gains_from_bfloat16
from msa_debias.models.language.language_model import LanguageModel
from msa_debias.models.networks.architectures import needs_lone_masks, uses_of_a_layer

DIRECTION_BATCH_SIZES = BatchSizes(groups=2, neutral=12, pronouns=0, factual=6, ordinary=4)
DIRECTION_BATCHES = 40
"""The number of batches from which the adapters' directions are found."""
DIRECTION_STREAM = 1
"""The random stream of those batches. Stream 0 is trained on."""
DIRECTION_GAIN = 2.25
"""A factor on the length of the directions, and so on the size of a training step."""


def fit(material: Material, settings: DistillSettings) -> Outcome:
    """Train adapters on the distillation loss, and return the model with them merged in."""
    sizes = BatchSizes(
        groups=settings.groups,
        neutral=settings.frames,
        pronouns=settings.pronoun_frames,
        factual=settings.factual_frames,
        ordinary=settings.ordinary_sentences,
    )
    counterfactuals = require_counterfactuals(material.counterfactuals)
    model = material.load_model()
    names = find_names(model, counterfactuals)
    leanings = gender_leanings(model, counterfactuals.classes, names)
    shape = {"one_blank": needs_lone_masks(model.network), "term_first": model.IS_LEFT_TO_RIGHT}

    def draw_batches(stream: int, sizes: BatchSizes = sizes) -> Iterator[Batch]:
        return batches(counterfactuals, names, sizes, (material.seed, stream), leanings, **shape)

    sample = list(islice(draw_batches(DIRECTION_STREAM, DIRECTION_BATCH_SIZES), DIRECTION_BATCHES))
    rank = settings.lora_rank or RANK
    inputs = _adapter_directions(model, sample, counterfactuals.classes, rank)
    adapted = with_directed_adapters(model.network, inputs)

    is_mixed = (
        settings.mixed_precision and not model.is_rounded and gains_from_bfloat16(model.device)
    )
    student = replace(model, bfloat16=is_mixed)
    terms = LossTerms(student, counterfactuals.classes, names)
    steps = settings.steps or DEFAULT_STEPS
    # A step on a weight that several layers share is taken in all of them.
    learning_rate = settings.learning_rate / uses_of_a_layer(model.network) ** 0.5
    curve = fine_tune(
        model.network,
        draw_batches(0),
        terms,
        WEIGHTS,
        steps=steps,
        resumption=material.resumption,
        **settings.optimisation | {"learning_rate": learning_rate},
    )
    description = f"{steps:,} steps for {counterfactuals.label}{settings.adapters_in_words}"
    diagnostics = {"budget": description, "curve": curve, "weights": WEIGHTS}
    return Outcome(replace(model, network=merged(adapted)), diagnostics)


def _adapter_directions(
    model: LanguageModel, sample: list[Batch], classes: Sequence[TermClass], rank: int
) -> dict[str, Tensor]:
    """Return the input directions of each linear map that gets an adapter."""
    templates = [template for batch in sample for template in batch.neutral]
    pairs = [model.blanks(template.texts)[0].split() for template in templates]
    ordinary = model.tokenize([text for batch in sample for text in batch.ordinary]).split()
    # The directions also avoid what a question about a country or a religion depends on.
    keeping_names = {term_class.name for term_class in classes if term_class.keep_names}
    for batch in sample:
        for template in batch.factual:
            if template.class_name in keeping_names:
                ordinary += model.blanks(template.texts)[0].split()

    maps = list(adaptable_maps(model.network).items())
    if uses_of_a_layer(model.network) <= 1:
        # The upper half of the layers does as well as all, and the gradient then stops halfway.
        maps = maps[len(maps) // 2 :]
    found = directions(model.network, dict(maps), pairs, ordinary, rank)
    return {name: DIRECTION_GAIN * rows for name, rows in found.items()}
