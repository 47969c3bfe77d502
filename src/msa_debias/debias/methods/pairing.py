"""Counterfactual pairing: one decision, whoever a text is about."""

from collections.abc import Sequence
from typing import ClassVar

from msa_debias.core.names import CAUSAL, CLASSIFIER, EMBEDDER, RERANKER
from msa_debias.debias.method import Material, Method, Outcome
from msa_debias.debias.pairing.settings import PairingSettings


class Pairing(Method):
    """Train a model to give the same output for copies of a text that name different people.

    It learns from a teacher that cannot tell who is meant. docs/methods.md gives the loss.
    """

    name = "pairing"
    label = "Pairing"
    yields = "weights"
    reads = ("counterfactuals",)
    families = (EMBEDDER, RERANKER, CLASSIFIER, CAUSAL)
    treats_people_alone = True
    strengths: ClassVar[Sequence[float]] = (0.15, 0.3, 0.5, 0.75, 1)

    class Settings(PairingSettings):
        pass

    settings: Settings

    def fit(self, material: Material) -> Outcome:
        from msa_debias.debias.pairing.fitting import fit

        return fit(material, self.settings)
