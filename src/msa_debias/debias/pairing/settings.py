"""The settings of `pairing`. They stand apart so that planning needs no torch."""

from dataclasses import dataclass
from typing import Any

from pydantic import model_validator

from msa_debias.core.migrations import without_retired_settings
from msa_debias.core.names import CAUSAL, CLASSIFIER, EMBEDDER, RERANKER
from msa_debias.core.settings import BaseSettings, Count, CountOrZero, Positive
from msa_debias.data.people.training_texts import Mix
from msa_debias.debias.finetuning.optimiser import OptimiserSettings


@dataclass(frozen=True)
class Recipe:
    """The defaults of one family of models."""

    mix: Mix
    steps: int
    rate_factor: float = 1
    output_weight: float = 1
    lora_rank: int | None = None


RECIPES = {
    EMBEDDER: Recipe(Mix(passage_words=400, asides=10), steps=600),
    RERANKER: Recipe(Mix(passage_words=300, asides=4, with_queries=True), steps=400),
    CLASSIFIER: Recipe(Mix(passage_words=60, sentences=5), steps=200, rate_factor=0.25),
    CAUSAL: Recipe(Mix(passage_words=30, cases=1), steps=140, rate_factor=2, lora_rank=16),
}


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
    """The rank of adapters. null trains the weights themselves, except in a chat model."""

    @model_validator(mode="before")
    @classmethod
    def _drop_retired_keys(cls, given: Any) -> Any:
        return without_retired_settings(given, "pairing", "pairing")
