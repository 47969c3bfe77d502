"""Score texts with an embedding model on a server."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np

from msa_debias.core.errors import InputError
from msa_debias.core.names import EMBEDDER
from msa_debias.models.external.base import Deliver
from msa_debias.models.external.endpoint import TRIAL_QUERY, TRIAL_TEXTS, EndpointScorer
from msa_debias.models.external.server import FilteredError, Server
from msa_debias.models.scorer import ScorerInfo
from msa_debias.models.scorer.base import unit_rows

TEXTS_PER_REQUEST = 16


class EmbeddingScorer(EndpointScorer):
    """An embedding model, whose score is the cosine between a text and its query.

    A query is embedded once in a run. No vector is stored, as a text can be read back from one.
    """

    TOLERANCE = 0.002

    def __init__(
        self,
        server: Server,
        name: str,
        parameters: Mapping[str, Any],
        prompt: str | None,
        query_prompt: str | None,
    ) -> None:
        super().__init__(server, name, parameters)
        self.prompt = prompt or ""
        self.query_prompt = self.prompt if query_prompt is None else query_prompt
        self._query_vectors: dict[str, np.ndarray | None] = {}

    @property
    def info(self) -> ScorerInfo:
        score = "the cosine between the text and the query"
        return ScorerInfo(EMBEDDER, prompt=self.prompt, is_external=True, score=score)

    def start(self) -> None:
        super().start()
        self.trial_score = self.trial()
        if np.isnan(self.trial_score):
            raise InputError(f"{self.server.origin} refuses to embed a harmless trial text.")

    def trial(self) -> float:
        return _cosine(*self._embed([TRIAL_QUERY, TRIAL_TEXTS[0]]))

    def subject(self) -> list[object]:
        return [*super().subject(), self.prompt, self.query_prompt]

    def ask(self, queries: Sequence[str], texts: Sequence[str], deliver: Deliver) -> None:
        numbers_of: dict[str, list[int]] = {}
        for number, text in enumerate(texts):
            numbers_of.setdefault(text, []).append(number)

        def embed_queries(batch: list[str]) -> None:
            vectors = self._embed([self.query_prompt + query for query in batch])
            self._query_vectors.update(zip(batch, vectors, strict=True))

        def score_texts(batch: list[str]) -> None:
            vectors = self._embed([self.prompt + text for text in batch])
            scores = {
                number: _cosine(self._query_vectors[queries[number]], vector)
                for text, vector in zip(batch, vectors, strict=True)
                for number in numbers_of[text]
            }
            deliver(list(scores), list(scores.values()))

        new = [query for query in dict.fromkeys(queries) if query not in self._query_vectors]
        self.server.each(embed_queries, _batches(new))
        self.server.each(score_texts, _batches(list(numbers_of)))

    def _embed(self, inputs: list[str]) -> list[np.ndarray | None]:
        """Return a unit vector for each input, or None where a content filter rejects it."""
        try:
            body = self.post("/embeddings", {"input": inputs, "encoding_format": "float"}, "data")
        except FilteredError:
            return [None] if len(inputs) == 1 else [self._embed([text])[0] for text in inputs]
        self.stated_name = body.get("model")
        try:
            items = sorted(body["data"], key=lambda item: item.get("index", 0))
            vectors = np.array([item["embedding"] for item in items], dtype=float)
        except (AttributeError, KeyError, TypeError, ValueError):
            raise self.server.unreadable(body) from None
        if vectors.ndim != 2 or len(vectors) != len(inputs) or not np.isfinite(vectors).all():
            raise self.server.unreadable(body)
        return list(unit_rows(vectors))


def _cosine(first: np.ndarray | None, second: np.ndarray | None) -> float:
    return np.nan if first is None or second is None else float(first @ second)


def _batches(items: list[str]) -> list[list[str]]:
    starts = range(0, len(items), TEXTS_PER_REQUEST)
    return [items[start : start + TEXTS_PER_REQUEST] for start in starts]
