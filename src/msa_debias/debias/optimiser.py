"""The settings of every method that trains. They stand apart so that planning needs no torch."""

from typing import Any

from msa_debias.core.settings import BaseSettings, Count, CountOrZero, NotNegative, Positive


class OptimiserSettings(BaseSettings):
    learning_rate: Positive = 5e-5
    """AdamW's peak rate, which falls linearly to 0."""
    warmup_steps: CountOrZero = 0
    """Steps over which the rate first rises."""
    weight_decay: NotNegative = 0
    """AdamW's."""
    clip_norm: Positive = 1
    """The gradient's largest norm."""
    gradient_log_every: Count = 100
    """Steps between records of each term's gradient norm."""

    @property
    def optimisation(self) -> dict[str, Any]:
        """As keywords for `fine_tune`."""
        return self.part(OptimiserSettings)
