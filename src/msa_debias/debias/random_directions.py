"""The control: remove random directions, as many as a real eraser does."""

import numpy as np

from msa_debias.debias.eraser import Eraser
from msa_debias.debias.method import Material, Outcome
from msa_debias.errors import InputError


def debias(material: Material, *, rank: int | None = None, match: Eraser | None = None) -> Outcome:
    """Remove `rank` directions for each attribute or, without one, as many as `match` does."""
    if rank is not None:
        total, source = rank * len(material.attributes), f"{rank} for each attribute"
    elif match is not None:
        total, source = match.rank, "matched in rank to another eraser"
    else:
        raise InputError("The random control needs a `rank`, or an eraser to `match`.")
    width = material.embeddings.states.shape[1]
    basis = random_basis(width, total, np.random.default_rng(material.seed))
    diagnostics = {"budget": f"random directions, {source}", "rank": basis.shape[1], "width": width}
    return Outcome(Eraser.removing(basis), diagnostics)


def random_basis(width: int, rank: int, random: np.random.Generator) -> np.ndarray:
    """Orthonormal columns that span a uniformly drawn subspace."""
    return np.linalg.qr(random.normal(size=(width, min(rank, width)))).Q
