"""The settings of the methods that train, in their own module so that planning needs no torch."""

from typing import Annotated, Any

from msa_debias.core.settings import (
    INCIDENTAL,
    BaseSettings,
    Count,
    CountOrZero,
    Even,
    NotNegative,
    Positive,
    Share,
)


class OptimiserSettings(BaseSettings):
    """The optimiser's settings. A method that calls `fine_tune` can derive its own from them.

    The fields below are its arguments. An invalid value raises pydantic's `ValidationError`, which
    a config and `Method.configured` report as an `InputError`.

    Example:
        >>> class Settings(OptimiserSettings):
        ...     steps: int = 100
        >>> keywords = Settings(learning_rate=0.001).optimisation
        >>> keywords["learning_rate"], "steps" in keywords
        (0.001, False)
    """

    learning_rate: Positive = 5e-5
    """AdamW's peak rate, which falls linearly to 0."""
    warmup_steps: CountOrZero = 0
    """The number of steps over which the rate first rises."""
    weight_decay: NotNegative = 0
    """AdamW's weight decay."""
    clip_norm: Positive = 1
    """A gradient with a larger norm is scaled down to this."""
    gradient_log_every: Annotated[Count, INCIDENTAL] = 100
    """The number of steps between records of each loss term's gradient norm."""
    lora_rank: Count | None = None
    """The rank of adapters that are trained and then merged. null trains the weights."""

    @property
    def adapters_in_words(self) -> str:
        """A phrase about the adapters that ends a method's description. It is empty without any."""
        return f", through LoRA of rank {self.lora_rank}" if self.lora_rank else ""

    @property
    def optimisation(self) -> dict[str, Any]:
        """The optimiser's settings alone, as keywords for `fine_tune`."""
        return self.part(OptimiserSettings)


class _BatchSettings(BaseSettings):
    steps: Count = 180
    """The number of training steps."""
    batch_size: Even = 16
    """The number of sentences in a step."""
    mask_rate: Share = 0.15
    """The share of tokens that a masked model predicts."""


class PretrainingSettings(OptimiserSettings, _BatchSettings):
    """The settings of the methods that continue a model's pretraining."""
