"""Counterfactual distillation: the model learns what it would predict for the average group."""

from typing import Annotated

from pydantic import Field

from msa_debias.core.names import CAUSAL
from msa_debias.core.settings import BaseSettings, Count, CountOrZero, NotNegative, Positive
from msa_debias.debias.method import Material, Method, Outcome
from msa_debias.debias.optimiser import OptimiserSettings
from msa_debias.sentences.counterfactuals import required


class _TermSettings(BaseSettings):
    steps: Count = 280
    """Of training."""
    frames: Count = 6
    """Neutral frames a step."""
    groups: Annotated[int, Field(ge=2)] = 4
    """For each neutral frame."""
    factual_frames: CountOrZero = 4
    """In each step."""
    ordinary_sentences: Count = 2
    """In each step."""
    overshoot: NotNegative = 1
    """Raise it for less stereotyping, and lower it to keep more facts."""
    fact_margin: NotNegative = 2
    """In nats. A word's lead over the average group counts as fact beyond it."""
    spread_weight: NotNegative = 8
    """Of that term."""
    keep_weight: NotNegative = 2.5
    """Of that term."""
    factual_weight: NotNegative = 2
    """Of that term."""
    ordinary_weight: NotNegative = 1
    """Of that term."""


class Distill(Method):
    """Trains the attention's weights alone. docs/methods.md explains the terms."""

    name = "distill"
    label = "Distill"
    yields = "weights"
    reads = ("counterfactuals",)

    class Settings(OptimiserSettings, _TermSettings):
        learning_rate: Positive = 2e-4
        warmup_steps: CountOrZero = 10

    settings: Settings

    def fit(self, material: Material) -> Outcome:
        from msa_debias.debias.distill_terms import Terms, batches
        from msa_debias.debias.trainee import Trainee
        from msa_debias.debias.training import fine_tune
        from msa_debias.models import architectures
        from msa_debias.models.device import memory_limited_by

        settings, counterfactuals = self.settings, required(material.counterfactuals)
        trainee = Trainee(material, settings.lora_rank, only_attention=True)
        model = trainee.model
        stream = batches(
            counterfactuals,
            *(settings.frames, settings.groups),
            *(settings.factual_frames, settings.ordinary_sentences),
            seed=material.seed,
            lone_masks=architectures.needs_lone_masks(model.network),
            term_first=model.FAMILY == CAUSAL,
        )
        terms = Terms(
            model, counterfactuals, overshoot=settings.overshoot, fact_margin=settings.fact_margin
        )
        weights = {
            "average": 1,
            "spread": settings.spread_weight,
            "keep": settings.keep_weight,
            "factual": settings.factual_weight,
            "ordinary": settings.ordinary_weight,
        }
        # A step on a weight that several layers share is taken in all of them.
        rate = settings.learning_rate / architectures.uses_of_a_layer(model.network) ** 0.5
        with memory_limited_by("frames", settings.frames, is_harmless=False):
            curve = fine_tune(
                model.network,
                stream,
                terms,
                {name: weight for name, weight in weights.items() if weight},
                steps=settings.steps,
                resumption=material.resumption,
                **settings.optimisation | {"learning_rate": rate},
            )
        budget = (
            f"{settings.steps:,} steps of {settings.frames} frames with {settings.groups} groups "
            f"each, overshoot {settings.overshoot:g}, for {counterfactuals.label}"
            f"{settings.adapters_in_words}"
        )
        return Outcome(trainee.finished(), {"budget": budget, "curve": curve})
