"""SentenceDebias (Liang et al. 2020): remove the main directions of counterfactual change."""

import numpy as np
from scipy.linalg import orth

from msa_debias.core.eraser import Eraser
from msa_debias.core.settings import Count
from msa_debias.data.counterfactuals.sample import require_counterfactuals
from msa_debias.debias.method import Material, Method, Outcome


class SentenceDebias(Method):
    """Remove the principal components of the differences between swapped sentences."""

    name = "sentence-debias"
    label = "SentenceDebias"
    yields = "eraser"
    reads = ("counterfactuals",)

    class Settings(Method.Settings):
        rank: Count = 1
        """Principal components per class. The eraser removes the span of them all."""

    settings: Settings

    def fit(self, material: Material) -> Outcome:
        from msa_debias.models.language.batching import sentence_means

        counterfactuals = require_counterfactuals(material.counterfactuals)
        rank = self.settings.rank
        by_class = counterfactuals.exchanged_by_class()
        model = material.load_model()
        directions = []
        for pairs in by_class:
            means = sentence_means(model, [text for pair in pairs for text in pair], "Embedding")
            # Centred within its pair, a sentence is plus or minus half of this difference.
            differences = (means[::2] - means[1::2]).astype(np.float64)
            directions.append(np.linalg.svd(differences, full_matrices=False).Vh[:rank])
        eraser = Eraser.removing(orth(np.vstack(directions).T))
        description = (
            f"rank {rank} for each of {counterfactuals.label}, "
            f"from {sum(map(len, by_class)):,} pairs of sentences"
        )
        return Outcome(eraser, {"budget": description, "rank": eraser.rank, "width": eraser.width})
