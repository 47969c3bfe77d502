"""The methods by name. This module imports none of them, so the workflow starts quickly."""

import importlib
from typing import Any, Literal, NamedTuple


class Registration(NamedTuple):
    label: str
    module: str
    yields: Literal["weights", "eraser"]
    reads: tuple[Literal["embeddings", "counterfactuals", "held_out"], ...] = ("embeddings",)
    """The parts of its `Material` that the workflow has to make."""

    def load(self) -> Any:
        """The method's `debias(material, **settings)` function."""
        return importlib.import_module(self.module).debias


METHODS = {
    "loss": Registration("Loss", "msa_debias.debias.loss", "weights"),
    "inlp": Registration("INLP", "msa_debias.debias.inlp", "eraser"),
    "rlace": Registration("R-LACE", "msa_debias.debias.rlace", "eraser"),
    "leace": Registration("LEACE", "msa_debias.debias.leace", "eraser"),
    "inlp-budget": Registration(
        "INLP (budget)", "msa_debias.debias.inlp_budget", "eraser", ("embeddings", "held_out")
    ),
    "rlace-budget": Registration(
        "R-LACE (budget)", "msa_debias.debias.rlace_budget", "eraser", ("embeddings", "held_out")
    ),
    "sentence-debias": Registration(
        "SentenceDebias", "msa_debias.debias.sentence_debias", "eraser", ("counterfactuals",)
    ),
    "cda": Registration("CDA", "msa_debias.debias.cda", "weights", ("counterfactuals",)),
    "distill": Registration(
        "Distill", "msa_debias.debias.distill", "weights", ("counterfactuals",)
    ),
    "random": Registration("Random", "msa_debias.debias.random_directions", "eraser"),
}
