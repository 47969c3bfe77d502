"""What each kind of model is given for `debias`, and what it has to offer."""

from dataclasses import dataclass
from pathlib import Path
from typing import Protocol

from msa_debias.debias.method import Outcome, Resumption
from msa_debias.debias.methods.distill import Distill
from msa_debias.jobs.debiasing.request import Request
from msa_debias.jobs.debiasing.treated import Treated
from msa_debias.jobs.standalone import Files
from msa_debias.sentences.counterfactuals import Counterfactuals
from msa_debias.tables.before_after import Report


@dataclass(frozen=True)
class Task:
    request: Request
    model: Path
    settings: Distill.Settings
    files: Files
    counterfactuals: Counterfactuals
    treated: Treated


class Procedure(Protocol):
    """Making one reads all of its files, so that a fault shows before the long work."""

    kind: str
    """A key of the card's `USES`."""

    def fit(self, resumption: Resumption) -> Outcome: ...

    def measure(self, model: Path, out: Path) -> None: ...

    def report(self, before: Path, after: Path) -> Report:
        """From what `measure` wrote."""
