"""Counterfactual pairing (after Garg et al. 2019): one decision, whoever a text is about."""

from collections.abc import Sequence
from typing import ClassVar

from msa_debias.core.names import CAUSAL, CLASSIFIER, EMBEDDER, RERANKER
from msa_debias.debias.method import Material, Method, Outcome
from msa_debias.debias.pairing.settings import PairingSettings


class Pairing(Method):
    """Train a model to give the same output for copies of a text that name different people.

    docs/methods.md explains the loss terms.
    """

    name = "pairing"
    label = "Pairing"
    yields = "weights"
    reads = ("counterfactuals",)
    families = (EMBEDDER, RERANKER, CLASSIFIER, CAUSAL)
    treats_people_alone = True
    strengths: ClassVar[Sequence[float]] = (0.1, 0.25, 0.4, 0.55, 0.7, 0.85, 1, 1.25)

    class Settings(PairingSettings):
        pass

    settings: Settings

    def fit(self, material: Material) -> Outcome:
        from msa_debias.debias.pairing.fitting import fit

        return fit(material, self.settings)
