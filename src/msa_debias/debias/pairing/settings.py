"""The settings of `pairing`. They stand apart so that planning needs no torch."""

from typing import Annotated

from pydantic import Field

from msa_debias.core.settings import BaseSettings, Count, CountOrZero, Positive
from msa_debias.debias.finetuning.optimiser import USUAL_BUDGET, OptimiserSettings


class _Own(BaseSettings):
    damage_budget: Annotated[float, Field(ge=0.001, le=1)] = USUAL_BUDGET
    """How far other outputs may move, as a share of their variance. Lower removes less."""
    steps: Count | None = None
    """The number of training steps. null is what suits the kind of model."""
    mixed_precision: bool = True
    """Whether to multiply in bfloat16 where that is faster."""


class PairingSettings(OptimiserSettings, _Own):
    learning_rate: Positive = 2e-4
    """AdamW's peak rate, which each kind of model multiplies by its own factor."""
    warmup_steps: CountOrZero = 10
    lora_rank: Count | None = None
    """The adapters' rank. null is what suits the kind of model."""
