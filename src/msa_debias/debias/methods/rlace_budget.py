"""R-LACE at the highest rank that a budget of perplexity allows."""

from msa_debias.debias.budget import BudgetSettings, within_budget
from msa_debias.debias.erasure import ErasureSettings
from msa_debias.debias.method import Material, Method, Outcome
from msa_debias.debias.methods.rlace import GameSettings, Rlace


class RlaceBudget(Method):
    name = "rlace-budget"
    label = "R-LACE (budget)"
    yields = "eraser"
    needs_groups = True
    reads = ("embeddings", "held_out")

    class Settings(GameSettings, ErasureSettings, BudgetSettings):
        pass

    settings: Settings

    def fit(self, material: Material) -> Outcome:
        shared = self.settings.rows | self.settings.part(GameSettings)

        def at_rank(rank: int) -> Outcome:
            return Rlace.debias(material, rank=rank, **shared)

        return within_budget(material, at_rank, self.settings.max_perplexity_rise)
