"""The settings of `distill`. They have their own module so that planning needs no torch."""

from typing import Annotated, Any

from pydantic import Field, model_validator

from msa_debias.core.migrations import without_retired_settings
from msa_debias.core.settings import BaseSettings, Count, CountOrZero, Positive
from msa_debias.debias.finetuning.optimiser import OptimiserSettings

DEFAULT_STEPS = 140


class _DistillationSettings(BaseSettings):
    steps: Count | None = None
    """The number of training steps. null is 140."""
    frames: Count = 6
    """The number of neutral templates in a step."""
    groups: Annotated[int, Field(ge=2)] = 4
    """The number of groups that each neutral template is written out for."""
    factual_frames: CountOrZero = 6
    """The number of templates in a step whose answer rightly depends on the group."""
    ordinary_sentences: Count = 6
    """The number of corpus sentences in a step."""
    pronoun_frames: CountOrZero = 3
    """The number of templates in a step that ask for a pronoun."""
    mixed_precision: bool = True
    """Whether to multiply in bfloat16 where that is faster."""


class DistillSettings(OptimiserSettings, _DistillationSettings):
    """The settings of `distill`, with its own defaults for the optimiser."""

    learning_rate: Positive = 2e-4
    warmup_steps: CountOrZero = 10
    lora_rank: Count | None = None
    """The adapters' rank. null is 128."""

    @model_validator(mode="before")
    @classmethod
    def _drop_retired_keys(cls, given: Any) -> Any:
        return without_retired_settings(given, "distill", "distill")
