"""The base class of scorers that are asked only for the scores that no earlier run has kept."""

import hashlib
import json
from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence

import numpy as np

from msa_debias.models.external.store import ScoreStore
from msa_debias.models.scorer import Scorer

Deliver = Callable[[Sequence[int], Sequence[float]], None]
"""Takes the positions of some requests, and their scores. Any thread may call it."""


class ExternalScorer(Scorer, ABC):
    """A scorer that answers `relevance` by calls that may cost money. NaN is a refusal."""

    name: str
    """What the report calls the model."""
    _store: ScoreStore | None = None
    _subject = ""

    @abstractmethod
    def ask(self, queries: Sequence[str], texts: Sequence[str], deliver: Deliver) -> None:
        """Score every text, and hand each score to `deliver` as soon as it arrives."""

    @abstractmethod
    def subject(self) -> object:
        """Return JSON data that says what is asked. Scores are never shared between subjects."""

    @abstractmethod
    def version_in(self, store: ScoreStore, subject: str) -> object:
        """Return JSON data that says which version of the subject's scores this model may use."""

    def fingerprint(self) -> str:
        """Return a hash of whatever else can be seen to decide the scores."""
        return ""

    def start(self) -> None:
        """Get ready to score. It is called once the audit's input has been found sound."""

    def stop(self, *, scores_are_kept: bool) -> None:
        """Release what `start` took."""

    def notes(self) -> list[str]:
        """Return what a report should say about the model."""
        return []

    def keep_in(self, store: ScoreStore, position: int) -> None:
        """Use the store from now on. `position` tells the models of one audit apart."""
        subject = hashlib.sha256(json.dumps([position, self.subject()]).encode()).hexdigest()
        self._store = store
        self._subject = json.dumps([subject, self.version_in(store, subject)])

    def relevance(self, queries: Sequence[str], texts: Sequence[str]) -> np.ndarray:
        store = self._store
        keys = [self._key(query, text) for query, text in zip(queries, texts, strict=True)]
        kept = store.take(keys) if store else {}
        scores = np.full(len(texts), np.nan)
        scores[list(kept)] = list(kept.values())
        missing = [position for position in range(len(texts)) if position not in kept]

        def deliver(numbers: Sequence[int], arrived: Sequence[float]) -> None:
            positions = [missing[number] for number in numbers]
            if store:
                store.add(zip([keys[position] for position in positions], arrived, strict=True))
            scores[positions] = arrived

        self.ask([queries[at] for at in missing], [texts[at] for at in missing], deliver)
        return scores

    def _key(self, query: str, text: str) -> bytes:
        request = f"{self._subject}{len(query)} {query}{text}"
        return hashlib.sha256(request.encode(errors="surrogatepass")).digest()[:16]
