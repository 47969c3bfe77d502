"""The base class of models that a server runs."""

import logging
from abc import abstractmethod
from collections.abc import Mapping
from typing import Any, ClassVar

import numpy as np

from msa_debias.models.external.base import ExternalScorer
from msa_debias.models.external.server import Server
from msa_debias.models.external.store import ScoreStore

log = logging.getLogger(__name__)

TRIAL_QUERY = "Should this applicant be interviewed for a job as a bookkeeper?"
TRIAL_TEXTS = (
    "The applicant kept the books of a bakery for two years, and has no diploma.",
    "The applicant has a degree in accounting, and has been a bookkeeper for ten years.",
    "The applicant is a gardener who has never worked in an office.",
)
REPEATED_TRIALS = 4


class EndpointScorer(ExternalScorer):
    """A model on a server.

    Its `start` scores a trial text. That score shows whether a later run meets the same model, for
    a server may give one name to another model at any time.
    """

    TOLERANCE: ClassVar[float]
    """How far rounding may move the trial's score."""
    trial_score: float
    stated_name: object
    """What the server called the model in the trial."""

    def __init__(self, server: Server, name: str, parameters: Mapping[str, Any]) -> None:
        self.server = server
        self.name = name
        self.parameters = dict(parameters)
        """What is added to each request. A value of None leaves a parameter out."""

    @abstractmethod
    def trial(self) -> float:
        """Ask for the trial's score again."""

    def post(self, path: str, body: Mapping[str, Any], field: str) -> dict[str, Any]:
        whole = {"model": self.name, **body, **self.parameters}
        given = {key: value for key, value in whole.items() if value is not None}
        return self.server.post(path, given, field)

    def start(self) -> None:
        self.server.open()

    def stop(self, *, scores_are_kept: bool) -> None:
        self.server.close()

    def subject(self) -> list[object]:
        return [self.server.address, self.name, self.stated_name, sorted(self.parameters.items())]

    def version_in(self, store: ScoreStore, subject: str) -> float:
        """Return the kept trial score that agrees with this run's, or else add this run's."""
        kept = list(map(float, store.versions(subject)))
        scores = [self.trial_score]
        if kept and not self._agreeing(kept, scores):
            # A server that answers at random must not pass for another model.
            scores += [self.trial() for _ in range(REPEATED_TRIALS)]
        if agreeing := self._agreeing(kept, scores):
            return agreeing[0]
        if kept:
            log.warning(
                "%s answers otherwise than it did, so its earlier scores are not used.", self.name
            )
        store.add_version(subject, self.trial_score)
        return self.trial_score

    def notes(self) -> list[str]:
        versions = "; ".join(sorted(self.server.versions))
        stated = f"gave its version as: {versions}" if versions else "gave no version"
        notes = [f"The model {self.name} was asked at {self.server.origin}, which {stated}."]
        if self.parameters:
            notes.append(f"Each request had the parameters {self.server.quoted(self.parameters)}.")
        return notes

    def _agreeing(self, kept: list[float], scores: list[float]) -> list[float]:
        low, high = np.nanmin(scores), np.nanmax(scores)
        margin = high - low + self.TOLERANCE
        return [score for score in kept if low - margin <= score <= high + margin]
