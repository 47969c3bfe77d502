"""INLP at the highest rank that a budget of perplexity allows."""

from typing import Any

from msa_debias.debias.budget import BudgetSettings, within_budget
from msa_debias.debias.erasure import ErasureSettings
from msa_debias.debias.method import Material, Method, Outcome
from msa_debias.debias.methods.inlp import STOPPING, Inlp


class InlpBudget(Method):
    name = "inlp-budget"
    label = "INLP (budget)"
    yields = "eraser"
    needs_groups = True
    reads = ("embeddings", "held_out")

    class Settings(ErasureSettings, BudgetSettings):
        pass

    settings: Settings

    def fit(self, material: Material) -> Outcome:
        def at_rank(rank: int) -> Outcome:
            return Inlp.debias(material, rank=rank, **self.settings.rows)

        return within_budget(material, at_rank, self.settings.max_perplexity_rise)

    @classmethod
    def debias(cls, material: Material, **settings: Any) -> Outcome:
        """It takes INLP's rules for stopping too, which a fixed rank overrides."""
        kept = {key: value for key, value in settings.items() if key not in STOPPING}
        return super().debias(material, **kept)
