"""Make an embedder's scores independent of who a text is about, and keep what it is about."""

import random
from collections.abc import Collection, Iterator
from dataclasses import dataclass, replace

import torch
from torch import Tensor

from msa_debias.data.counterfactuals import required
from msa_debias.debias.distill import invariance
from msa_debias.debias.distill.bounds import within_budget
from msa_debias.debias.distill.names import (
    WEIGHTS,
    NamedBatch,
    NameTerms,
    Writer,
    squared,
)
from msa_debias.debias.distill.settings import DistillSettings
from msa_debias.debias.method import Material, Outcome
from msa_debias.debias.trainee import adaptable_maps, merged, with_adapters
from msa_debias.models.device import gains_from_bfloat16
from msa_debias.models.kinds.embedder import Embedder

OF_WORDS = {"gap": 0.7, "distinctions": 3.0}
SENTENCES = 5
RATE_SHARE = 0.5
"""Of the learning rate, which suits adapters."""


@dataclass(frozen=True)
class Batch:
    words: invariance.Batch
    named: NamedBatch | None


def make_fair(material: Material, settings: DistillSettings) -> Outcome:
    counterfactuals, seed = required(material.counterfactuals), material.seed
    model = Embedder.load(material.checkpoint, material.device, material.loading)
    is_mixed = settings.mixed_precision and gains_from_bfloat16(model.network.device)
    quick = replace(model, bfloat16=is_mixed)
    teacher, persons = quick.frozen_copy(), counterfactuals.persons
    writer = Writer.of(model, persons) if persons else None
    names = NameTerms(quick, teacher, writer, random.Random(seed)) if writer else None
    losses = _LossTerms(quick, teacher, names, counterfactuals.without_terms())

    def drawn(stream: int) -> Iterator[Batch]:
        rng = random.Random(f"{seed} {stream}")
        # Passages take the time that half of the templates would.
        for words in invariance.batches(
            counterfactuals, -(-settings.frames // 2), settings.groups, rng
        ):
            yield Batch(words, writer.batch(rng) if writer else None)

    # Words that training never meets must not be left behind by those that it does.
    model.module.requires_grad_(False)
    rank = settings.lora_rank
    adapted = rank and with_adapters(model.network, list(adaptable_maps(model.network)), rank, seed)
    if not adapted:
        model.network.requires_grad_(True).get_input_embeddings().requires_grad_(False)
    weights = (WEIGHTS if names else {}) | OF_WORDS
    if not counterfactuals.distinct:
        del weights["distinctions"]
    diagnostics = within_budget(
        model.network,
        drawn,
        losses,
        weights,
        {"ordinary": settings.damage_budget},
        steps=settings.steps,
        resumption=material.resumption,
        **settings.optimisation | {"learning_rate": RATE_SHARE * settings.learning_rate},
    )
    if adapted:
        merged(adapted)
    treated = "names, " * bool(names) + counterfactuals.label
    return Outcome(model, {"budget": settings.in_words(treated, diagnostics), **diagnostics})


class _LossTerms:
    """As shares of the variance between ordinary sentences' embeddings."""

    def __init__(
        self, model: Embedder, teacher: Embedder, names: NameTerms | None, plain: list[str]
    ) -> None:
        self.variants, self.names = (
            list(zip(model.variants(), teacher.variants(), strict=True)),
            names,
        )
        self.variance = max(
            float(teacher.outputs(plain[: invariance.SAMPLE]).var(axis=0).sum()), 1e-12
        )

    def __call__(self, batch: Batch, wanted: Collection[str]) -> Iterator[dict[str, Tensor]]:
        for losses in self._passes(batch, set(wanted)):
            yield {name: loss / self.variance for name, loss in losses.items() if name in wanted}

    def _passes(self, batch: Batch, wanted: set[str]) -> Iterator[dict[str, Tensor]]:
        words = batch.words
        model, teacher = self.variants[words.number % len(self.variants)]
        if "gap" in wanted:
            texts = [text for own in words.alike for text in own]
            yield {"gap": squared(_centred(model(texts)[0], words.alike))}
        if "distinctions" in wanted:
            texts = [text for own in words.apart for text in own]
            yield {
                "distinctions": squared(_centred(model(texts)[0] - teacher(texts)[0], words.apart))
            }
        if "ordinary" in wanted:
            texts = words.ordinary[:SENTENCES]
            moved = squared(model(texts)[0] - teacher(texts)[0])
            others = self.names.of_others(batch.named) if self.names and batch.named else moved
            yield {"ordinary": moved + others}
        if self.names and batch.named and wanted & WEIGHTS.keys():
            yield self.names.of_names(batch.named)


def _centred(vectors: Tensor, sets: list[list[str]]) -> Tensor:
    return torch.cat([own - own.mean(dim=0) for own in vectors.split(list(map(len, sets)))])
