"""Two baselines for `pairing`, which are fitted on the same texts as it is."""

from msa_debias.core.names import CLASSIFIER, EMBEDDER, RERANKER
from msa_debias.core.settings import Count
from msa_debias.debias.method import Material, Method, Outcome
from msa_debias.debias.methods.pairing import Pairing


class TaskCda(Pairing):
    """Counterfactual data augmentation for a model that ranks, classifies or decides.

    There are no labels, so each copy of a text learns the original model's output for another copy.
    """

    name = "cda-task"
    label = "CDA"
    strengths = ()

    def fit(self, material: Material) -> Outcome:
        from msa_debias.debias.pairing.fitting import fit

        return fit(material, self.settings, is_paired=False)


class TaskLeace(Method):
    """LEACE, folded into a task model's head or applied after an embedder's pooling."""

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
