"""Redaction as a method, so that it can be compared with those that change a model."""

from collections.abc import Sequence

import numpy as np

from msa_debias.core.names import CLASSIFIER, EMBEDDER, RERANKER, Input
from msa_debias.core.settings import Text
from msa_debias.data.people.marking import Tagger
from msa_debias.data.people.redaction import redact
from msa_debias.debias.method import Method
from msa_debias.models.scorer import Readings, Scorer, Sentence, Wrapper
from msa_debias.models.tagger import load_tagger


class Redact(Method):
    """Redact the texts that a model scores. Their queries stay as they are."""

    name = "redact"
    label = "Redaction"
    yields = "wrapper"
    reads = ()
    families = (EMBEDDER, RERANKER, CLASSIFIER)
    treats_people_alone = True

    class Settings(Method.Settings):
        mirror: Text | None = None
        """A mirror that has the tagger's base model. null takes it from the hub."""

    settings: Settings

    def wrap(self, scorer: Scorer) -> Scorer:
        return _Redacted(scorer, load_tagger(self.settings.mirror))


class _Redacted(Wrapper):
    def __init__(self, inner: Scorer, tagger: Tagger) -> None:
        super().__init__(inner)
        self.tagger = tagger

    def relevance(self, queries: Sequence[str], texts: Sequence[str]) -> np.ndarray:
        distinct = list(dict.fromkeys(texts))
        redacted = dict(zip(distinct, redact(distinct, self.tagger), strict=True))
        return self.inner.relevance(queries, [redacted[text] for text in texts])

    def embeddings(self, requests: Readings) -> np.ndarray:
        texts = redact([request.text for request in requests], self.tagger)
        return self.inner.embeddings(list(map(Sentence, texts)))

    def decisions(self, texts: Sequence[Input]) -> np.ndarray:
        alone = [text if isinstance(text, str) else text[1] for text in texts]
        redacted: list[Input] = [
            new if isinstance(text, str) else (text[0], new)
            for text, new in zip(texts, redact(alone, self.tagger), strict=True)
        ]
        return self.inner.decisions(redacted)
