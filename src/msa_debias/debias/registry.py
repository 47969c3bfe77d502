"""The methods by name. This module imports none of them, so the workflow starts quickly."""

import importlib
from typing import Any, Literal, NamedTuple


class Registration(NamedTuple):
    label: str
    module: str
    yields: Literal["weights", "eraser"]

    def load(self) -> Any:
        """The method's `debias(material, **settings)` function."""
        return importlib.import_module(self.module).debias


METHODS = {
    "loss": Registration("Loss", "msa_debias.debias.loss", "weights"),
    "inlp": Registration("INLP", "msa_debias.debias.inlp", "eraser"),
    "rlace": Registration("R-LACE", "msa_debias.debias.rlace", "eraser"),
    "random": Registration("Random", "msa_debias.debias.random_directions", "eraser"),
}
