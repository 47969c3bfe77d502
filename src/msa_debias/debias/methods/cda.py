"""Two-sided counterfactual data augmentation (Zmigrod et al. 2019; Webster et al. 2020)."""

import random
from collections.abc import Collection, Iterator
from itertools import count, islice
from typing import Any

from msa_debias.core.settings import BaseSettings, Count, Even, Share
from msa_debias.debias.method import Material, Method, Outcome
from msa_debias.debias.optimiser import OptimiserSettings
from msa_debias.sentences.counterfactuals import required


class _BatchSettings(BaseSettings):
    steps: Count = 180
    """Of training."""
    batch_size: Even = 16
    """Half corpus sentences and half their rewritings."""
    mask_rate: Share = 0.15
    """The share of pieces that are masked."""


class Cda(Method):
    """Further pretraining, on batches that hold each sentence beside its rewriting."""

    name = "cda"
    label = "CDA"
    yields = "weights"
    reads = ("counterfactuals",)

    class Settings(OptimiserSettings, _BatchSettings):
        pass

    settings: Settings

    def fit(self, material: Material) -> Outcome:
        from msa_debias.debias.objective import evaluate
        from msa_debias.debias.pairs import take_turns
        from msa_debias.debias.training import fine_tune
        from msa_debias.models.device import memory_limited_by

        settings, counterfactuals = self.settings, required(material.counterfactuals)
        by_class = counterfactuals.exchanged_by_class()
        pairs = take_turns(by_class, random.Random(material.seed))
        batches = (
            (step, [text for pair in islice(pairs, settings.batch_size // 2) for text in pair])
            for step in count()
        )
        model = material.load_model()

        def terms(batch: tuple[int, list[str]], _: Collection[str]) -> Iterator[dict[str, Any]]:
            step, texts = batch
            # A pair shares its seed, so that both halves mostly hide the same words.
            seeds = [(material.seed, step, at // 2) for at in range(len(texts))]
            loss = model.training_loss(model.tokenize(texts), settings.mask_rate, seeds)
            yield evaluate(model, {"mlm": loss})

        with memory_limited_by("batch_size", settings.batch_size, is_harmless=False):
            curve = fine_tune(
                model.network,
                batches,
                terms,
                {"mlm": 1},
                steps=settings.steps,
                resumption=material.resumption,
                **settings.optimisation,
            )
        budget = (
            f"{settings.steps:,} steps of {settings.batch_size} sentences, "
            f"from {sum(map(len, by_class)):,} pairs for {counterfactuals.label}"
        )
        return Outcome(model, {"budget": budget, "curve": curve})
