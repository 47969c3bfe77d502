"""A method of your own: remove the directions in which the groups' mean embeddings differ."""

import numpy as np

from msa_debias.plugins import Count, Eraser, Material, Method, Outcome


class MeanDifference(Method):
    name = "mean-difference"
    label = "Mean difference"
    yields = "eraser"

    class Settings(Method.Settings):
        rank: Count = 1
        """The most directions to remove for each attribute."""

    def fit(self, material: Material) -> Outcome:
        words = material.mentions.loc[material.embeddings.state_rows].reset_index(drop=True)
        directions = []
        for _, own in words[~words["held_out"]].groupby("attribute"):
            groups = own.groupby("group").groups.values()
            means = np.stack([material.embeddings.states[rows].mean(axis=0) for rows in groups])
            spread = np.linalg.svd(means - means.mean(axis=0), full_matrices=False).Vh
            directions += list(spread[: min(self.settings.rank, len(means) - 1)])
        basis = np.linalg.qr(np.array(directions, dtype=float).T).Q
        return Outcome(Eraser.removing(basis), {"budget": "closed form"})
