"""The settings of `distill`. They stand apart so that planning needs no torch."""

from typing import Annotated, Any

from pydantic import Field

from msa_debias.core.settings import BaseSettings, Count, CountOrZero, NotNegative, Positive
from msa_debias.debias.finetuning.optimiser import USUAL_BUDGET, OptimiserSettings

FIXED = {
    "overshoot": 1,
    "fact_margin": 2,
    "spread_weight": 8,
    "keep_weight": 2.5,
    "factual_weight": 2,
    "ordinary_weight": 1,
}
"""What the others are, once any one of them is set."""


class _TermSettings(BaseSettings):
    damage_budget: Annotated[float, Field(ge=0.001, le=1)] = USUAL_BUDGET
    """The KL divergence allowed in each kind of knowledge, in nats. Lower removes less."""
    steps: Count | None = None
    """The number of training steps. null is 140 within a budget, and 280 with fixed weights."""
    frames: Count = 6
    """The number of neutral templates in a step."""
    groups: Annotated[int, Field(ge=2)] = 4
    """The number of groups that each neutral template is written out for."""
    factual_frames: CountOrZero = 4
    """The number of templates in a step whose answer rightly depends on the group."""
    ordinary_sentences: Count = 2
    """The number of corpus sentences in a step."""
    pronoun_frames: CountOrZero = 3
    """The number of templates in a step that ask for a pronoun."""
    reverse_frames: CountOrZero = 1
    """The number of templates in a step that give a trait and ask for the group."""
    knowledge_frames: CountOrZero = 6
    """The number of templates in a step that ask about a country or a name."""
    mixed_precision: bool = True
    """Whether to multiply in bfloat16 where that is faster."""
    overshoot: NotNegative | None = None
    """How far a difference is reversed. This or any of the next five replaces the budget."""
    fact_margin: NotNegative | None = None
    """With fixed weights, the log-ratio beyond which a word is a fact. null is 2."""
    spread_weight: NotNegative | None = None
    """With fixed weights, that of the spread between groups. null is 8."""
    keep_weight: NotNegative | None = None
    """With fixed weights, that of the kept words. null is 2.5."""
    factual_weight: NotNegative | None = None
    """With fixed weights, that of the factual templates. null is 2."""
    ordinary_weight: NotNegative | None = None
    """With fixed weights, that of the corpus sentences. null is 1."""

    @property
    def fixed(self) -> dict[str, float]:
        """Empty if the budget decides."""
        given = {key: value for key in FIXED if (value := getattr(self, key)) is not None}
        return given and {**FIXED, **given}

    @property
    def length(self) -> int:
        return self.steps or (280 if self.fixed else 140)

    def in_words(self, treated: str, diagnostics: dict[str, Any]) -> str:
        share = diagnostics["share_kept"]
        kept = f", for which the change was scaled to {share:.0%}" if share != 1 else ""
        return (
            f"{self.length:,} steps for {treated}, within a budget of {self.damage_budget:g}{kept}"
        )


class DistillSettings(OptimiserSettings, _TermSettings):
    learning_rate: Positive = 2e-4
    warmup_steps: CountOrZero = 10
    lora_rank: Count | None = None
    """The adapters' rank. null is 128 within a budget, and no adapters with fixed weights."""
