"""The built-in methods as a table of modules. `plan.catalogue` succeeds it."""

import importlib
from collections.abc import Sequence
from typing import Any, NamedTuple

from msa_debias.plan.catalogue import Catalogue

_RELEASED = (
    *("loss", "inlp", "rlace", "leace", "inlp-budget", "rlace-budget"),
    *("sentence-debias", "cda", "distill", "random"),
)


class Registration(NamedTuple):
    label: str
    module: str
    yields: str
    reads: Sequence[str] = ("embeddings",)

    def load(self) -> Any:
        """The method's `debias(material, **settings)` function."""
        return importlib.import_module(self.module).debias


METHODS = {
    one.name: Registration(one.label, one.__module__.replace(".methods", ""), one.yields, one.reads)
    for one in map(Catalogue.built_in().method, _RELEASED)
}
