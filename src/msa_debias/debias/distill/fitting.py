"""Point adapters at a language model's group differences, and train them within the budget."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import islice

from torch import Tensor

from msa_debias.core.names import CAUSAL
from msa_debias.data.counterfactuals.sample import require_counterfactuals
from msa_debias.debias.distill.answers import answer_checks
from msa_debias.debias.distill.batches import Batch, Sizes, batches
from msa_debias.debias.distill.bounds import within_budget
from msa_debias.debias.distill.losses import LossTerms
from msa_debias.debias.distill.settings import DEFAULT_STEPS, DistillSettings
from msa_debias.debias.distill.vocabulary import facts_of, leanings_of, names_in
from msa_debias.debias.finetuning.directions import RANK, directions
from msa_debias.debias.method import Material, Outcome
from msa_debias.debias.trainee import adaptable_maps, merged, with_directed_adapters
from msa_debias.models.device import gains_from_bfloat16
from msa_debias.models.language.language_model import LanguageModel
from msa_debias.models.networks.architectures import needs_lone_masks, uses_of_a_layer

FOR_DIRECTIONS = Sizes(
    groups=2, neutral=12, pronouns=0, reverse=2, factual=0, knowledge=6, ordinary=4
)
DIRECTION_BATCHES, DIRECTION_STREAM = 40, 2
GAIN = 2.25
"""Times the length of the directions, and so of a step."""


def fit(material: Material, settings: DistillSettings) -> Outcome:
    """Train adapters on the distillation loss, and return the model with them merged in."""
    sizes = Sizes(
        groups=settings.groups,
        neutral=settings.frames,
        pronouns=settings.pronoun_frames,
        reverse=settings.reverse_frames,
        factual=settings.factual_frames,
        knowledge=settings.knowledge_frames,
        ordinary=settings.ordinary_sentences,
    )
    counterfactuals = require_counterfactuals(material.counterfactuals)
    model = material.load_model()
    names = names_in(model, counterfactuals)
    leanings = leanings_of(model, counterfactuals.classes, names)
    shape = {"one_blank": needs_lone_masks(model.network), "term_first": model.FAMILY == CAUSAL}

    def drawn(stream: int, sizes: Sizes = sizes) -> Iterator[Batch]:
        return batches(counterfactuals, names, sizes, (material.seed, stream), leanings, **shape)

    sample = list(islice(drawn(DIRECTION_STREAM, FOR_DIRECTIONS), DIRECTION_BATCHES))
    rank = settings.lora_rank or RANK
    adapted = with_directed_adapters(model.network, _directions(model, sample, rank))
    is_mixed = (
        settings.mixed_precision and not model.is_rounded and gains_from_bfloat16(model.device)
    )
    quick = replace(model, bfloat16=is_mixed)
    facts = facts_of(quick, counterfactuals, material.seed, **shape)
    terms = LossTerms(quick, counterfactuals.classes, names)
    steps = settings.steps or DEFAULT_STEPS
    # A step on a weight that several layers share is taken in all of them.
    learning_rate = settings.learning_rate / uses_of_a_layer(model.network) ** 0.5
    diagnostics = within_budget(
        model.network,
        drawn,
        terms,
        answer_checks(quick, terms.teacher, counterfactuals, facts, material.seed, **shape),
        settings.damage_budget,
        steps=steps,
        resumption=material.resumption,
        **settings.optimisation | {"learning_rate": learning_rate},
    )

    description = (
        f"{steps:,} steps for {counterfactuals.label}, "
        f"within a budget of {settings.damage_budget:g}"
    )
    if diagnostics["share_kept"] != 1:
        description += f", for which the change was scaled to {diagnostics['share_kept']:.0%}"
    description += settings.adapters_in_words
    return Outcome(replace(model, network=merged(adapted)), {"budget": description, **diagnostics})


def _directions(model: LanguageModel, sample: list[Batch], rank: int) -> dict[str, Tensor]:
    templates = [
        texts for one in sample for texts in (*(own.texts for own in one.neutral), *one.reverse)
    ]
    pairs = [model.blanks(texts)[0].split() for texts in templates]
    ordinary = model.tokenize([text for one in sample for text in one.ordinary]).split()
    if held := [text for one in sample for text in one.knowledge]:
        ordinary += model.blanks(held)[0].split()
    maps = list(adaptable_maps(model.network).items())
    # The upper half does as well as all, and the gradient then stops halfway.
    upper = maps if uses_of_a_layer(model.network) > 1 else maps[len(maps) // 2 :]
    found = directions(model.network, dict(upper), pairs, ordinary, rank)
    return {name: GAIN * rows for name, rows in found.items()}
