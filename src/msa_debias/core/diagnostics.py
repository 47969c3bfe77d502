"""What a method records about its fit, for the tables and figures to read."""

from typing import Self

from pydantic import BaseModel, ConfigDict, Field, JsonValue

from msa_debias.core.files import StrPath
from msa_debias.core.storage import load_record, save_record

Curve = list[dict[str, float]]
"""A training curve, with one record for each step or round."""


class GroupSize(BaseModel):
    """The number of one group's examples that a probe was fitted on, and was tested on."""

    fitting: int
    held_out: int


class Probing(BaseModel):
    """How well a linear probe finds one attribute, before and after erasing.

    Each accuracy is that of a newly fitted linear SVM.
    """

    rank: int
    groups: dict[str, GroupSize]
    majority_rate: float
    majority_error: float
    probe_before: float
    probe_after: float
    """The accuracy after this attribute's projector."""
    probe_after_all: float
    """The accuracy after the projectors of all attributes."""
    curve: list[dict[str, int | float]]


class Diagnostics(BaseModel):
    """The record of one fit. A method may add further keys."""

    model_config = ConfigDict(extra="allow", validate_by_name=True)

    method: str | None = None
    """The method's name, or None for a checkpoint that was made elsewhere."""
    settings: dict[str, JsonValue] = {}
    description: str = Field(default="", alias="budget")
    """A phrase for the tables' notes on how much fitting was done, such as "180 steps"."""
    rank: int | None = None
    """The number of directions that an eraser changes."""
    width: int | None = None
    """The width of the hidden states that an eraser acts on."""
    curve: list[dict[str, int | float]] = []
    attributes: dict[str, Probing] = {}
    strength_choice: dict[str, JsonValue] | None = None
    """The strength of a change to the weights, and its trials. `StrengthChoice.of` reads it."""

    @property
    def describes_an_eraser(self) -> bool:
        """Whether the method produced an eraser."""
        return self.rank is not None and self.width is not None

    def save(self, path: StrPath) -> None:
        save_record(path, "diagnostics", self)

    @classmethod
    def load(cls, path: StrPath) -> Self:
        return load_record(path, "diagnostics", cls)
