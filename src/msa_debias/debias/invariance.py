"""Make a classifier or an embedding model give one output whichever group a text names."""

import random
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import count, islice

import torch
from torch import Tensor

from msa_debias.core.errors import InputError
from msa_debias.core.names import BLANK
from msa_debias.debias.adapters import merged, with_aimed_adapters
from msa_debias.debias.calibrated.bounds import within_budget
from msa_debias.debias.calibrated.directions import RANK, directions
from msa_debias.debias.distill_pass import drift_by_dimension
from msa_debias.debias.method import Outcome, Resumption
from msa_debias.debias.methods.distill import Distill
from msa_debias.debias.pairs import take_turns
from msa_debias.models.device import gains_from_bfloat16
from msa_debias.models.sentence_model import SentenceModel
from msa_debias.sentences.classes import TermClass
from msa_debias.sentences.counterfactuals import Counterfactuals, without_terms

GAP_WEIGHT, DRIFTS = 32.0, ("average", "ordinary")
ORDINARY, SAMPLE, AIMING_BATCHES = 8, 256, 60


@dataclass(frozen=True)
class Batch:
    alike: list[list[str]]
    """Sets of texts that differ in their group alone."""
    apart: list[list[str]]
    """Sets that differ in a term which must go on mattering."""
    ordinary: list[str]
    number: int


def plain_sentences(
    kind: str, counterfactuals: Counterfactuals, settings: Distill.Settings
) -> list[str]:
    """Those to hold in place. It refuses what `make_invariant` cannot work with."""
    if settings.fixed:
        raise InputError(
            f"This {kind} is debiased within a budget. Leave out the weights, `overshoot` "
            "and `fact_margin`."
        )
    plain = without_terms(counterfactuals.ordinary, counterfactuals.classes)
    if len(plain) < 2:
        raise InputError("The corpus has too few sentences without a term. Use a larger one.")
    return plain


def make_invariant(
    model: SentenceModel,
    counterfactuals: Counterfactuals,
    settings: Distill.Settings,
    seed: int,
    resumption: Resumption | None = None,
    distinct: Sequence[TermClass] = (),
) -> Outcome:
    """`model` is changed in place, and keeps the differences between `distinct` terms.

    Otherwise it would learn to pass over any word that stands where a group's does.
    """
    plain = plain_sentences(model.KIND, counterfactuals, settings)

    def drawn(stream: int) -> Iterator[Batch]:
        chance = random.Random(f"{seed} {stream}")
        return _batches(counterfactuals, distinct, plain, settings, chance)

    is_mixed = settings.mixed_precision and gains_from_bfloat16(model.network.device)
    terms = _Terms(replace(model, bfloat16=is_mixed), plain[:SAMPLE])
    sample = islice(drawn(2), AIMING_BATCHES)
    pairs = [model.ids(own[:2]) for batch in sample for own in batch.alike]
    aims = directions(model.network, pairs, model.ids(plain[:SAMPLE]), settings.lora_rank or RANK)
    adapted = with_aimed_adapters(model.network, aims)
    bounds = dict.fromkeys(DRIFTS, settings.damage_budget)
    training = {"steps": settings.steps, "resumption": resumption, **settings.optimisation}
    weights = dict.fromkeys(["gap", *["distinctions"] * bool(distinct)], GAP_WEIGHT)
    diagnostics = within_budget(model.network, drawn, terms, weights, bounds, **training)
    budget = settings.in_words(counterfactuals.label, diagnostics)
    merged(adapted)
    return Outcome(model, {"budget": budget, **diagnostics})


def _batches(
    counterfactuals: Counterfactuals,
    distinct: Sequence[TermClass],
    plain: Sequence[str],
    settings: Distill.Settings,
    chance: random.Random,
) -> Iterator[Batch]:
    frames = counterfactuals.frames
    classes = take_turns(
        [[one for one in counterfactuals.classes for _ in range(one.share)]], chance
    )
    exchanged = take_turns(list(filter(None, counterfactuals.exchanged.values())), chance)
    ordinary = take_turns([plain], chance)

    def filled(texts: list[str]) -> list[str]:
        """There is no head to ask for a word."""
        while BLANK in texts[0]:
            word = chance.choice(frames.traits or ["good", "bad"])
            texts = [text.replace(BLANK, word, 1) for text in texts]
        return texts

    for number in count():
        drawn = (
            frames.draw_neutral(terms, settings.groups, chance)
            for terms in islice(classes, settings.frames)
        )
        alike = [*map(filled, drawn), *islice(exchanged, 2)]
        apart = [filled(frames.draw_neutral(one, settings.groups, chance)) for one in distinct]
        yield Batch(alike, apart, list(islice(ordinary, ORDINARY)), number)


class _Terms:
    """Squared distances, as shares of the variance between ordinary sentences' outputs."""

    def __init__(self, model: SentenceModel, sample: Sequence[str]) -> None:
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
            terms = {"gap": self._size(gaps), "average": self._size(shifts)}
            yield {name: term for name, term in terms.items() if name in names}
        if "distinctions" in names:
            texts = [text for own in batch.apart for text in own]
            moves = (model(texts)[0] - teacher(texts)[0]).split(list(map(len, batch.apart)))
            yield {"distinctions": self._size([own - own.mean(dim=0) for own in moves])}
        if "ordinary" in names:
            (after, states), (before, anchors) = (model(batch.ordinary), teacher(batch.ordinary))
            moved = drift_by_dimension(torch.cat(states), torch.cat(anchors))
            yield {"ordinary": self._size([after - before]) + moved}

    def _size(self, differences: Sequence[Tensor]) -> Tensor:
        return torch.cat(list(differences)).square().sum(dim=1).mean() / self.variance
