"""Counterfactual distillation: a model learns from its own predictions for other groups."""

from msa_debias.debias.distill.settings import DistillSettings
from msa_debias.debias.method import Material, Method, Outcome


class Distill(Method):
    """Distil a model into a copy whose predictions depend less on the group.

    docs/methods.md explains the loss terms.
    """

    name = "distill"
    label = "Distill"
    yields = "weights"
    reads = ("counterfactuals",)
    strengths = (0.4, 0.7, 1, 1.3, 1.6, 1.9)

    class Settings(DistillSettings):
        pass

    settings: Settings

    def fit(self, material: Material) -> Outcome:
        from msa_debias.debias.distill.fitting import fit
        from msa_debias.models.device import memory_limited_by

        with memory_limited_by("frames", self.settings.frames, is_harmless=False):
            return fit(material, self.settings)
