"""What `debias` was asked for, and what each kind of model has to offer for it."""

from dataclasses import dataclass
from pathlib import Path
from typing import Protocol

from msa_debias.core.files import StrPath
from msa_debias.debias.method import Outcome, Resumption
from msa_debias.debias.methods.distill import Distill
from msa_debias.jobs.runtime import Runtime
from msa_debias.jobs.standalone import Files
from msa_debias.sentences.counterfactuals import Counterfactuals
from msa_debias.tables.before_after import Report


@dataclass(frozen=True)
class Task:
    model: Path
    counterfactuals: Counterfactuals
    settings: Distill.Settings
    seed: int
    files: Files
    labelled: StrPath | None
    runtime: Runtime


class Procedure(Protocol):
    """Making one reads all of its files, so that a fault shows before the long work."""

    kind: str
    """A key of the card's `USES`."""

    def fit(self, resumption: Resumption) -> Outcome: ...

    def measure(self, model: Path, out: Path) -> None: ...

    def report(self, before: Path, after: Path) -> Report:
        """From what `measure` wrote."""
