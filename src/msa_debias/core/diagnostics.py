"""How a row was made, as it is stored beside the row and read by tables and figures."""

from typing import Self

from pydantic import BaseModel, ConfigDict, Field, JsonValue

from msa_debias.core.files import StrPath
from msa_debias.core.storage import load_record, save_record

Curve = list[dict[str, float]]
"""One record for each step or round."""


class GroupSize(BaseModel):
    fitting: int
    held_out: int


class Probing(BaseModel):
    """What an eraser removed of one attribute. Accuracies are those of a fresh linear SVM."""

    rank: int
    groups: dict[str, GroupSize]
    majority_rate: float
    majority_error: float
    probe_before: float
    probe_after: float
    """After the attribute's own projector."""
    probe_after_all: float
    curve: list[dict[str, int | float]]


class Diagnostics(BaseModel):
    """A method may add keys of its own."""

    model_config = ConfigDict(extra="allow", validate_by_name=True)

    method: str | None = None
    """None for a checkpoint from elsewhere."""
    settings: dict[str, JsonValue] = {}
    description: str = Field(default="", alias="budget")
    """A phrase for the tables' notes."""
    rank: int | None = None
    width: int | None = None
    """Of the states that an eraser acts on."""
    curve: list[dict[str, int | float]] = []
    attributes: dict[str, Probing] = {}

    @property
    def describes_an_eraser(self) -> bool:
        return self.rank is not None and self.width is not None

    def save(self, path: StrPath) -> None:
        save_record(path, "diagnostics", self)

    @classmethod
    def load(cls, path: StrPath) -> Self:
        return load_record(path, "diagnostics", cls)
