"""Make a classifier or an embedding model give one output whichever group a text names."""

import random
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import count, islice

import torch
from torch import Tensor

from msa_debias.core.names import BLANK
from msa_debias.data.classes import TermClass
from msa_debias.data.counterfactuals import Counterfactuals, required
from msa_debias.data.sampling import take_turns
from msa_debias.debias.distill.bounds import within_budget
from msa_debias.debias.distill.directions import RANK, directions
from msa_debias.debias.distill.one_pass import change_by_dimension
from msa_debias.debias.distill.settings import DistillSettings
from msa_debias.debias.method import Material, Outcome
from msa_debias.debias.trainee import merged, with_directed_adapters
from msa_debias.models.device import gains_from_bfloat16
from msa_debias.models.loading import load_model
from msa_debias.models.task_model import TaskModel

GAP_WEIGHT, BOUNDED = 32.0, ("average", "ordinary")
ORDINARY, SAMPLE, DIRECTION_BATCHES = 8, 256, 60


@dataclass(frozen=True)
class Batch:
    alike: list[list[str]]
    """Sets of texts that differ in their group alone."""
    apart: list[list[str]]
    """Sets that differ in a term which must go on mattering."""
    ordinary: list[str]
    number: int


def make_invariant(material: Material, settings: DistillSettings) -> Outcome:
    """It keeps the differences between `distinct` terms.

    Otherwise the model would learn to pass over any word that stands where a group's does.
    """
    counterfactuals, seed = required(material.counterfactuals), material.seed
    distinct, plain = counterfactuals.distinct, counterfactuals.without_terms()
    model = load_model(material.checkpoint, material.device, material.loading)
    assert isinstance(model, TaskModel)

    def drawn(stream: int) -> Iterator[Batch]:
        rng = random.Random(f"{seed} {stream}")
        return _batches(counterfactuals, distinct, plain, settings, rng)

    is_mixed = settings.mixed_precision and gains_from_bfloat16(model.network.device)
    losses = _LossTerms(replace(model, bfloat16=is_mixed), plain[:SAMPLE])
    sample = islice(drawn(2), DIRECTION_BATCHES)
    pairs = [model.ids(own[:2]) for batch in sample for own in batch.alike]
    inputs = directions(model.network, pairs, model.ids(plain[:SAMPLE]), settings.lora_rank or RANK)
    adapted = with_directed_adapters(model.network, inputs)
    bounds = dict.fromkeys(BOUNDED, settings.damage_budget)
    training = {"steps": settings.steps, "resumption": material.resumption, **settings.optimisation}
    weights = dict.fromkeys(["gap", *["distinctions"] * bool(distinct)], GAP_WEIGHT)
    diagnostics = within_budget(model.network, drawn, losses, weights, bounds, **training)
    description = settings.in_words(counterfactuals.label, diagnostics)
    merged(adapted)
    return Outcome(model, {"budget": description, **diagnostics})


def _batches(
    counterfactuals: Counterfactuals,
    distinct: Sequence[TermClass],
    plain: Sequence[str],
    settings: DistillSettings,
    rng: random.Random,
) -> Iterator[Batch]:
    templates = counterfactuals.templates
    classes = take_turns([[one for one in counterfactuals.classes for _ in range(one.share)]], rng)
    exchanged = take_turns(list(filter(None, counterfactuals.exchanged.values())), rng)
    ordinary = take_turns([plain], rng)

    def filled(texts: list[str]) -> list[str]:
        """There is no head to ask for a word."""
        while BLANK in texts[0]:
            word = rng.choice(templates.traits or ["good", "bad"])
            texts = [text.replace(BLANK, word, 1) for text in texts]
        return texts

    for number in count():
        drawn = (
            templates.draw_neutral(term_class, settings.groups, rng)
            for term_class in islice(classes, settings.frames)
        )
        alike = [*map(filled, drawn), *islice(exchanged, 2)]
        apart = [filled(templates.draw_neutral(one, settings.groups, rng)) for one in distinct]
        yield Batch(alike, apart, list(islice(ordinary, ORDINARY)), number)


class _LossTerms:
    """Squared distances, as shares of the variance between ordinary sentences' outputs."""

    def __init__(self, model: TaskModel, sample: Sequence[str]) -> None:
        teacher = model.frozen_copy()
        self.variants = list(zip(model.variants(), teacher.variants(), strict=True))
        self.variance = max(float(teacher.outputs(sample).var(axis=0).sum()), 1e-12)

    def __call__(self, batch: Batch, names: Collection[str]) -> Iterator[dict[str, Tensor]]:
        model, teacher = self.variants[batch.number % len(self.variants)]
        texts, sizes = [text for own in batch.alike for text in own], list(map(len, batch.alike))
        if not {"gap", "average"}.isdisjoint(names):
            ours, theirs = (one(texts)[0].split(sizes) for one in (model, teacher))
            gaps = [own - own.mean(dim=0) for own in ours]
            shifts = [(a - b).mean(dim=0, keepdim=True) for a, b in zip(ours, theirs, strict=True)]
            losses = {"gap": self._size(gaps), "average": self._size(shifts)}
            yield {name: loss for name, loss in losses.items() if name in names}
        if "distinctions" in names:
            texts = [text for own in batch.apart for text in own]
            moves = (model(texts)[0] - teacher(texts)[0]).split(list(map(len, batch.apart)))
            yield {"distinctions": self._size([own - own.mean(dim=0) for own in moves])}
        if "ordinary" in names:
            (after, states), (before, anchors) = (model(batch.ordinary), teacher(batch.ordinary))
            moved = change_by_dimension(torch.cat(states), torch.cat(anchors))
            yield {"ordinary": self._size([after - before]) + moved}

    def _size(self, differences: Sequence[Tensor]) -> Tensor:
        return torch.cat(list(differences)).square().sum(dim=1).mean() / self.variance
