"""Counterfactual distillation: the model learns what it would predict for the average group."""

from dataclasses import replace

from msa_debias.core.names import CAUSAL
from msa_debias.data.counterfactuals.sample import require_counterfactuals
from msa_debias.debias.distill.settings import DistillSettings
from msa_debias.debias.method import Material, Method, Outcome


class Distill(Method):
    """docs/methods.md explains the terms."""

    name = "distill"
    label = "Distill"
    yields = "weights"
    reads = ("counterfactuals",)

    class Settings(DistillSettings):
        pass

    settings: Settings

    def fit(self, material: Material) -> Outcome:
        from msa_debias.models.device import memory_limited_by

        with memory_limited_by("frames", self.settings.frames, is_harmless=False):
            return (self._fixed if self.settings.fixed else self._calibrated)(material)

    def _calibrated(self, material: Material) -> Outcome:
        from msa_debias.debias.distill.batches import Sizes
        from msa_debias.debias.distill.fitting import fit

        settings, treated = self.settings, require_counterfactuals(material.counterfactuals).label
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
            steps=settings.length,
            mixed_precision=settings.mixed_precision,
            **settings.optimisation,
        )
        description = settings.in_words(treated, outcome.diagnostics) + settings.adapters_in_words
        return replace(outcome, diagnostics={"budget": description, **outcome.diagnostics})

    def _fixed(self, material: Material) -> Outcome:
        from msa_debias.debias.distill.fixed import LossTerms, batches
        from msa_debias.debias.trainee import Trainee
        from msa_debias.debias.training import fine_tune
        from msa_debias.models.architectures import needs_lone_masks, uses_of_a_layer

        settings, counterfactuals = self.settings, require_counterfactuals(material.counterfactuals)
        fixed, trainee = settings.fixed, Trainee(material, settings.lora_rank, only_attention=True)
        model = trainee.model
        stream = batches(
            counterfactuals,
            *(settings.frames, settings.groups),
            *(settings.factual_frames, settings.ordinary_sentences),
            seed=material.seed,
            lone_masks=needs_lone_masks(model.network),
            term_first=model.FAMILY == CAUSAL,
        )
        overshoot, margin = fixed.pop("overshoot"), fixed.pop("fact_margin")
        weights = {key.removesuffix("_weight"): weight for key, weight in fixed.items() if weight}
        rate = settings.learning_rate / uses_of_a_layer(model.network) ** 0.5
        curve = fine_tune(
            model.network,
            stream,
            LossTerms(model, counterfactuals, overshoot=overshoot, fact_margin=margin),
            {"average": 1, **weights},
            steps=settings.length,
            resumption=material.resumption,
            **settings.optimisation | {"learning_rate": rate},
        )
        description = (
            f"{settings.length:,} steps of {settings.frames} templates with {settings.groups} "
            f"groups each, overshoot {overshoot:g}, for {counterfactuals.label}"
            f"{settings.adapters_in_words}"
        )
        return Outcome(trainee.finished(), {"budget": description, "curve": curve})
