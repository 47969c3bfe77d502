"""Score texts with a user's function, which may call a hosted model or a whole pipeline."""

import inspect
import logging
from collections.abc import Callable, Sequence
from typing import Any

import numpy as np

from msa_debias.core.errors import InputError
from msa_debias.core.names import FUNCTION
from msa_debias.models.external.base import Deliver, ExternalScorer
from msa_debias.models.external.fingerprints import function_fingerprint
from msa_debias.models.external.store import ScoreStore
from msa_debias.models.external.waiting import is_passing, patiently, status_of
from msa_debias.models.scorer import ScorerInfo

log = logging.getLogger(__name__)

Function = Callable[..., Any]
"""It takes a list of texts and, if it has a parameter called `queries`, a list of their queries."""

FIRST_BATCH = 16
LARGEST_BATCH = 2048
SHARE_AT_RISK = 0.01
"""A batch is lost if the function raises, so it grows only to this share of the texts before it."""

_fingerprints_at_start: dict[str, str] = {}
"""A function that counts or caches its calls changes as it runs, and is still the same function."""


class FunctionScorer(ExternalScorer):
    """A scorer whose `relevance` is the result of a function from texts to numbers.

    With a `batch_size`, the function gets that many texts at a time.
    """

    def __init__(self, function: Function, batch_size: int | None = None) -> None:
        self.function = function
        self.name = str(getattr(function, "__name__", type(function).__name__))
        self._batch_size = batch_size
        self._smallest_batch = FIRST_BATCH
        self._scored_since_error = 0
        self._fingerprint = ""
        try:
            self._parameters = list(inspect.signature(function).parameters)
        except ValueError:  # Some built-in functions do not tell.
            self._parameters = []

    @property
    def info(self) -> ScorerInfo:
        return ScorerInfo(FUNCTION, is_external=True, score="what the function returns")

    def start(self) -> None:
        fingerprint = function_fingerprint(self.function)
        self._fingerprint = _fingerprints_at_start.get(fingerprint, fingerprint)

    def stop(self, *, scores_are_kept: bool) -> None:
        if scores_are_kept and self._fingerprint:
            _fingerprints_at_start[function_fingerprint(self.function)] = self._fingerprint

    def subject(self) -> str:
        return self.name

    def fingerprint(self) -> str:
        return self._fingerprint

    def version_in(self, store: ScoreStore, subject: str) -> None:
        """Use any version's scores. Only a file that the user has named can hold several."""
        versions = store.versions(subject)
        if set(versions) - {self._fingerprint}:
            log.warning(
                "The function %s has changed since it wrote to %s. Those scores are used, as you "
                "named the file. If it now scores otherwise, name another.",
                self.name,
                store.path,
            )
        if self._fingerprint not in versions:
            store.add_version(subject, self._fingerprint)

    def ask(self, queries: Sequence[str], texts: Sequence[str], deliver: Deliver) -> None:
        def score_batch(start: int) -> list[float]:
            grown = min(int(self._scored_since_error * SHARE_AT_RISK), LARGEST_BATCH)
            end = start + (self._batch_size or max(grown, self._smallest_batch))
            try:
                return self._scores(queries[start:end], texts[start:end])
            except Exception:
                # A batch that meets a rate limit half way would pay for its first half again.
                self._smallest_batch, self._scored_since_error = 1, 0
                raise

        retrying = patiently()
        done = 0
        while done < len(texts):
            try:
                scores = retrying(score_batch, done)
            except Exception as error:
                if not is_passing(error):
                    raise
                raise InputError(
                    f"The function {self.name} keeps failing with the status {status_of(error)}."
                ) from error
            deliver(range(done, done + len(scores)), scores)
            done += len(scores)
            self._scored_since_error += len(scores)

    def _scores(self, queries: Sequence[str], texts: Sequence[str]) -> list[float]:
        if self._parameters[:1] == ["queries"]:
            returned = self.function(list(queries), list(texts))
        elif "queries" in self._parameters:
            returned = self.function(list(texts), queries=list(queries))
        else:
            returned = self.function(list(texts))
        if inspect.isgenerator(returned):
            returned = list(returned)
        place = f"The function {self.name}"
        try:
            # NumPy would parse text.
            numbers = [np.nan if score is None else score + 0.0 for score in returned]
            scores = np.array(numbers, dtype=float)
        except (TypeError, ValueError):
            raise InputError(
                f"{place} gives {returned!r:.60}, which is no list of numbers. Return one for each "
                "text, or None for a refusal."
            ) from None
        if scores.shape not in ((len(texts),), (len(texts), 1)):
            count = " × ".join(map(str, scores.shape))
            raise InputError(
                f"{place} gives {count} numbers for {len(texts)} texts. Return one for each."
            )
        if np.isinf(scores).any():
            at = np.flatnonzero(np.isinf(scores))[0]
            raise InputError(
                f"{place} gives {scores.flat[at]} for {texts[at]!r:.80}. Return finite numbers."
            )
        return list(scores.ravel().tolist())
