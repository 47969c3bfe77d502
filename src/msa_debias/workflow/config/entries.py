"""The entries of the config's `checkpoints`, `rows` and `variants`."""

from typing import Annotated, Any, Self

from pydantic import Field, model_validator

from msa_debias.core.settings import NAME_PATTERN, Text, hint
from msa_debias.data.recipes import Entry, Sha256

Repository = Annotated[
    str,
    Field(pattern=r"^(\w[\w.-]*/)?\w[\w.-]*$"),
    hint("Give a hub name such as owner/model. A local model goes under `folder`."),
]
Revision = Annotated[str, Field(pattern=NAME_PATTERN), hint("Give the commit's hash.")]


class Weights(Entry):
    label: Text | None = None
    repository: Repository | None = None
    revision: Revision | None = None
    sha256: Sha256 | None = None
    folder: Text | None = None

    @model_validator(mode="after")
    def _has_one_origin(self) -> Self:
        if bool(self.repository and self.revision) == bool(self.folder):
            raise ValueError("Give either a `repository` and its `revision`, or a `folder`")
        return self

    @property
    def path(self) -> str:
        """The folder that holds the model, or that will once it is downloaded."""
        return self.folder or f"downloads/models/{self.repository}/{self.revision}"


class Checkpoint(Weights):
    kind: Text | None = None
    """Its family, which saves each start of the workflow from looking it up."""
    prompt: str | None = None
    """What comes before an embedder's texts, if its own settings do not say."""


class CheckpointRow(Weights):
    model: Text
    revision: Revision | None = "main"


class Variant(Entry):
    method: Text
    label: Text | None = None
    settings: dict[str, Any]


class SweptVariant(Variant):
    sweep: list[str]
    """The name and the label of the method or variant that was swept."""
