"""INLP at the highest rank that a budget of perplexity allows."""

from typing import Any

from msa_debias.debias import inlp
from msa_debias.debias.budget import within_budget
from msa_debias.debias.method import Material, Outcome


def debias(material: Material, *, max_perplexity_rise: float = 0.05, **settings: Any) -> Outcome:
    return within_budget(
        material, lambda rank: inlp.debias(material, rank=rank, **settings), max_perplexity_rise
    )
