"""The control: remove random directions, as many as a real eraser does."""

import numpy as np

from msa_debias.core.eraser import Eraser
from msa_debias.core.errors import InputError
from msa_debias.core.names import CONTROL
from msa_debias.core.settings import Count
from msa_debias.debias.method import Material, Method, Outcome


class Random(Method):
    """Remove a random subspace, to show what removing any directions does to the scores."""

    name = CONTROL
    label = "Random"
    yields = "eraser"
    treats_attributes = False

    class Settings(Method.Settings):
        rank: Count | None = None
        """The random directions to remove for each attribute. null takes the rank of `match`."""
        match: str | None = None
        """The fitted eraser whose rank is taken. null is the first in `methods`."""
        keep_mean: bool | None = None
        """Whether the states' mean stays. null does as `match` does."""

    settings: Settings

    def fit(self, material: Material) -> Outcome:
        rank = self.settings.rank
        if rank is not None:
            total = rank * len(material.attributes)
            source = f"{rank} for each attribute"
        elif material.match is not None:
            total = material.match.rank
            source = "matched in rank to another eraser"
        else:
            raise InputError("The random control needs a `rank`, or an eraser to `match`.")
        width = material.embeddings.states.shape[1]
        basis = random_basis(width, total, np.random.default_rng(material.seed))
        description = f"random directions, {source}"
        return Outcome(
            Eraser.removing(basis), {"budget": description, "rank": basis.shape[1], "width": width}
        )


def random_basis(width: int, rank: int, random: np.random.Generator) -> np.ndarray:
    """Return orthonormal columns that span a uniformly drawn subspace."""
    return np.linalg.qr(random.normal(size=(width, min(rank, width)))).Q
