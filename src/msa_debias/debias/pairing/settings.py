"""The settings of `pairing`. They stand apart so that planning needs no torch."""

from typing import Any

from pydantic import model_validator

from msa_debias.core.migrations import without_retired_settings
from msa_debias.core.settings import BaseSettings, Count, CountOrZero, Positive
from msa_debias.debias.finetuning.optimiser import OptimiserSettings


class _Own(BaseSettings):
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

    @model_validator(mode="before")
    @classmethod
    def _drop_retired_keys(cls, given: Any) -> Any:
        return without_retired_settings(given, "pairing", "pairing")
