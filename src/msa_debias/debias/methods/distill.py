"""Counterfactual distillation: the model learns what it would predict for the average group."""

from dataclasses import replace
from typing import Annotated, Any

from pydantic import Field

from msa_debias.core.names import CAUSAL
from msa_debias.core.settings import BaseSettings, Count, CountOrZero, NotNegative, Positive
from msa_debias.debias.method import Material, Method, Outcome
from msa_debias.debias.optimiser import OptimiserSettings
from msa_debias.sentences.counterfactuals import required

FIXED = {
    "overshoot": 1,
    "fact_margin": 2,
    "spread_weight": 8,
    "keep_weight": 2.5,
    "factual_weight": 2,
    "ordinary_weight": 1,
}
"""What the others are, once any one of them is set."""


class _TermSettings(BaseSettings):
    damage_budget: Annotated[float, Field(ge=0.001, le=1)] = 0.05
    """The drift allowed in each kind of knowledge, in nats. Lower is safer, and removes less."""
    steps: Count = 280
    """Of training."""
    frames: Count = 6
    """Neutral frames a step."""
    groups: Annotated[int, Field(ge=2)] = 4
    """For each neutral frame."""
    factual_frames: CountOrZero = 4
    """In each step."""
    ordinary_sentences: Count = 2
    """Likewise."""
    pronoun_frames: CountOrZero = 3
    """Likewise."""
    reverse_frames: CountOrZero = 1
    """Likewise."""
    knowledge_frames: CountOrZero = 6
    """Likewise."""
    mixed_precision: bool = True
    """Multiply in bfloat16 where that is faster."""
    overshoot: NotNegative | None = None
    """Setting this or one of the next five trains with fixed weights, and no budget. Then 1."""
    fact_margin: NotNegative | None = None
    """Then 2."""
    spread_weight: NotNegative | None = None
    """Then 8."""
    keep_weight: NotNegative | None = None
    """Then 2.5."""
    factual_weight: NotNegative | None = None
    """Then 2."""
    ordinary_weight: NotNegative | None = None
    """Then 1."""

    @property
    def fixed(self) -> dict[str, float]:
        """Empty if the budget decides."""
        given = {key: value for key in FIXED if (value := getattr(self, key)) is not None}
        return given and {**FIXED, **given}

    def in_words(self, treated: str, diagnostics: dict[str, Any]) -> str:
        share = diagnostics["share_kept"]
        kept = f", for which the change was scaled to {share:.0%}" if share != 1 else ""
        return (
            f"{self.steps:,} steps for {treated}, within a budget of {self.damage_budget:g}{kept}"
        )


class Distill(Method):
    """docs/methods.md explains the terms."""

    name = "distill"
    label = "Distill"
    yields = "weights"
    reads = ("counterfactuals",)

    class Settings(OptimiserSettings, _TermSettings):
        learning_rate: Positive = 2e-4
        warmup_steps: CountOrZero = 10
        lora_rank: Count | None = None
        """Of the adapters. null is 128 within a budget, and none with fixed weights."""

    settings: Settings

    def fit(self, material: Material) -> Outcome:
        from msa_debias.models.device import memory_limited_by

        with memory_limited_by("frames", self.settings.frames, is_harmless=False):
            return (self._fixed if self.settings.fixed else self._calibrated)(material)

    def _calibrated(self, material: Material) -> Outcome:
        from msa_debias.debias.calibrated.fitting import fit
        from msa_debias.debias.calibrated.lessons import Sizes

        settings, treated = self.settings, required(material.counterfactuals).label
        sizes = Sizes(
            groups=settings.groups,
            neutral=settings.frames,
            pronouns=settings.pronoun_frames,
            reverse=settings.reverse_frames,
            factual=settings.factual_frames,
            knowledge=settings.knowledge_frames,
            ordinary=settings.ordinary_sentences,
        )
        outcome = fit(
            *(material, sizes, settings.damage_budget),
            steps=settings.steps,
            mixed_precision=settings.mixed_precision,
            **settings.optimisation,
        )
        budget = settings.in_words(treated, outcome.diagnostics) + settings.adapters_in_words
        return replace(outcome, diagnostics={"budget": budget, **outcome.diagnostics})

    def _fixed(self, material: Material) -> Outcome:
        from msa_debias.debias.distill_terms import Terms, batches
        from msa_debias.debias.trainee import Trainee
        from msa_debias.debias.training import fine_tune
        from msa_debias.models import architectures

        settings, counterfactuals = self.settings, required(material.counterfactuals)
        fixed, trainee = settings.fixed, Trainee(material, settings.lora_rank, only_attention=True)
        model = trainee.model
        stream = batches(
            counterfactuals,
            *(settings.frames, settings.groups),
            *(settings.factual_frames, settings.ordinary_sentences),
            seed=material.seed,
            lone_masks=architectures.needs_lone_masks(model.network),
            term_first=model.FAMILY == CAUSAL,
        )
        overshoot, margin = fixed.pop("overshoot"), fixed.pop("fact_margin")
        weights = {key.removesuffix("_weight"): weight for key, weight in fixed.items() if weight}
        rate = settings.learning_rate / architectures.uses_of_a_layer(model.network) ** 0.5
        curve = fine_tune(
            model.network,
            stream,
            Terms(model, counterfactuals, overshoot=overshoot, fact_margin=margin),
            {"average": 1, **weights},
            steps=settings.steps,
            resumption=material.resumption,
            **settings.optimisation | {"learning_rate": rate},
        )
        budget = (
            f"{settings.steps:,} steps of {settings.frames} frames with {settings.groups} groups "
            f"each, overshoot {overshoot:g}, for {counterfactuals.label}"
            f"{settings.adapters_in_words}"
        )
        return Outcome(trainee.finished(), {"budget": budget, "curve": curve})
