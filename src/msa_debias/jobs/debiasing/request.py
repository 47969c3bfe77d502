"""What `debias` was asked for."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from msa_debias.core.files import StrPath
from msa_debias.jobs.runtime import Runtime
from msa_debias.sentences.classes import TermClass

ATTRIBUTES = ("gender", "race", "religion")


@dataclass(frozen=True, kw_only=True)
class Request:
    """The fields are the command's flags."""

    model: StrPath
    out: StrPath
    runtime: Runtime
    attributes: Sequence[str] = ATTRIBUTES
    terms: Sequence[StrPath | TermClass] = ()
    corpus: StrPath | None = None
    triplets: StrPath | None = None
    labelled: StrPath | None = None
    prompt: str | None = None
    mirror: StrPath | None = None
    revision: str | None = None
    seed: int = 0
    overwrite: bool = False
    keep_damaged: bool = False
    fail_on: str | None = None
    settings: Mapping[str, Any] = field(default_factory=dict)

    @property
    def data(self) -> list[StrPath]:
        """The user's files that the measurements or the training read."""
        return [path for path in (self.corpus, self.triplets, self.labelled) if path is not None]

    @property
    def paths(self) -> list[StrPath]:
        """All that is in use."""
        lists = (one for one in self.terms if not isinstance(one, TermClass))
        given = [self.model, *self.data, *filter(None, [self.mirror]), *lists]
        return [path for path in given if Path(path).exists()]
