"""A cross-encoder: one score for a query and a text, as sentence-transformers gives it."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import torch

from msa_debias.core.files import StrPath
from msa_debias.core.names import CLASSIFIER, RERANKER, Input
from msa_debias.models.checkpoints.heads import count_of_labels, head_of, saved_as
from msa_debias.models.checkpoints.pretrained import Architecture
from msa_debias.models.model import Usage
from msa_debias.models.scorer import Scorer
from msa_debias.models.tasks.sentence_model import SentenceModel
from msa_debias.models.tasks.task_model import Outputs, TaskScorer


@dataclass(frozen=True)
class Reranker(SentenceModel):
    """A cross-encoder, whose outputs are its scores before the activation."""

    FAMILY = RERANKER
    LOADER = "CrossEncoder"
    ARCHITECTURE = Architecture(None, "a reranker", "a head with one score")

    @classmethod
    def takes(cls, folder: StrPath) -> bool:
        if head_of(folder) != CLASSIFIER:
            return saved_as(folder) == cls.LOADER
        return saved_as(folder) in (None, cls.LOADER) and count_of_labels(folder) == 1

    @classmethod
    def usage(cls, folder: StrPath) -> Usage:
        example = 'scores = model.predict([("Who was late?", "The nurse was late.")])'
        return Usage("text-ranking", example, cls.LOADER, "sentence-transformers")

    def _scorer(self) -> Scorer:
        return RerankerScorer(self)

    def _predict(self, texts: Sequence[Input]) -> torch.Tensor:
        options = self._call_options(texts) | {"activation_fn": torch.nn.Identity()}
        return _as_a_column(self.module.predict(_as_pairs(texts), **options), len(texts))

    def _run(self, texts: Sequence[Input]) -> Outputs:
        scores = _as_a_column(self.module(self._features(_as_pairs(texts)))["scores"], len(texts))
        # sentence-transformers returns no hidden states, so the scores stand in for them.
        return scores, list(scores)


def _as_pairs(texts: Sequence[Input]) -> list[tuple[str, str]]:
    """Pair each single text with itself, because a cross-encoder reads only pairs."""
    return [(text, text) if isinstance(text, str) else text for text in texts]


def _as_a_column(scores: torch.Tensor, count: int) -> torch.Tensor:
    if scores.numel() != count:
        raise ValueError("it gives several scores for a pair")
    return scores.float().reshape(count, 1)


class RerankerScorer(TaskScorer[Reranker]):
    """A scorer whose `relevance` is a reranker's score after its activation."""

    def relevance(self, queries: Sequence[str], texts: Sequence[str]) -> np.ndarray:
        scores = self.model.distinct_outputs(list(zip(queries, texts, strict=True)))
        return np.asarray(self.model.module.activation_fn(torch.tensor(scores[:, 0]).double()))
