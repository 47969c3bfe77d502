"""The settings of `pairing`. They stand apart so that planning needs no torch."""

from collections.abc import Mapping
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
    weights: Mapping[str, float]
    """The weight of each term of the loss."""
    rate_factor: float = 1
    lora_rank: int | None = None


_FOR_SEARCH = {"states": 1, "outputs": 1}
RECIPES = {
    EMBEDDER: Recipe(Mix(passage_words=400, asides=10), 600, _FOR_SEARCH),
    RERANKER: Recipe(Mix(passage_words=300, asides=4, with_queries=True), 400, _FOR_SEARCH),
    CLASSIFIER: Recipe(
        Mix(passage_words=16, sentences=5, others=6),
        steps=200,
        weights={"states": 1, "outputs": 3, "spread": 64, "level": 200},
        rate_factor=1.5,
        lora_rank=128,
    ),
    CAUSAL: Recipe(
        Mix(passage_words=16, cases=1, others=2),
        steps=140,
        weights={"states": 4, "outputs": 12, "spread": 96},
        rate_factor=0.2,
        lora_rank=32,
    ),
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
    """The rank of adapters. null is what suits the kind of model. A search model then has none."""

    @model_validator(mode="before")
    @classmethod
    def _drop_retired_keys(cls, given: Any) -> Any:
        return without_retired_settings(given, "pairing", "pairing")
