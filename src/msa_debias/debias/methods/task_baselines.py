"""LEACE and counterfactual augmentation for a model that decides, on the texts of `pairing`."""

from msa_debias.core.names import CLASSIFIER, EMBEDDER, RERANKER
from msa_debias.core.settings import Count
from msa_debias.debias.method import Material, Method, Outcome
from msa_debias.debias.methods.pairing import Pairing


class CdaOfATask(Pairing):
    """There are no labels, so each copy of a text learns the original's output for another."""

    name = "cda-task"
    label = "CDA"

    def fit(self, material: Material) -> Outcome:
        from msa_debias.debias.pairing.fitting import fit

        return fit(material, self.settings, is_paired=False)


class LeaceOfATask(Method):
    """The eraser is folded into the head, or follows an embedder's pooling."""

    name = "leace-task"
    label = "LEACE"
    yields = "weights"
    reads = ("counterfactuals",)
    families = (EMBEDDER, RERANKER, CLASSIFIER)
    treats_people_alone = True

    class Settings(Method.Settings):
        copies: Count = 3000
        """The number of texts, each with a person, on which the eraser is fitted."""

    settings: Settings

    def fit(self, material: Material) -> Outcome:
        from msa_debias.debias.pairing.erasing import fit

        return fit(material, self.settings.copies)
