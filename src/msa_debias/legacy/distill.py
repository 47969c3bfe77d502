"""The released function, which trains with fixed weights."""

from typing import Any

from msa_debias.debias.method import Material, Outcome
from msa_debias.debias.methods.distill import FIXED, Distill


def debias(material: Material, **settings: Any) -> Outcome:
    return Distill.debias(material, **FIXED | settings)
