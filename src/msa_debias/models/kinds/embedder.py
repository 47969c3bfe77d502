"""An embedding model, run by sentence-transformers with its own modules, prompts and length."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Self

import numpy as np
import torch

from msa_debias.core.files import StrPath
from msa_debias.core.names import EMBEDDER, Input
from msa_debias.models.checkpoints.heads import head_of, saved_as
from msa_debias.models.checkpoints.pretrained import Architecture
from msa_debias.models.model import Usage
from msa_debias.models.scorer import Readings, Scorer, ScorerInfo
from msa_debias.models.tasks.sentence_model import SentenceModel
from msa_debias.models.tasks.task_model import Outputs, TaskScorer, unpadded

QUERY = "query"
DOCUMENT = "document"


@dataclass(frozen=True)
class Embedder(SentenceModel):
    """An embedding model. Its embeddings have unit length if it compares them by cosine."""

    FAMILY = EMBEDDER
    LOADER = "SentenceTransformer"
    ARCHITECTURE = Architecture(None, "an embedding model", "an encoder", ("pooler.",))

    @classmethod
    def takes(cls, folder: StrPath) -> bool:
        writer = saved_as(folder)
        return writer == "SentenceTransformer" if writer else head_of(folder) == EMBEDDER

    @classmethod
    def usage(cls, folder: StrPath) -> Usage:
        advice = "Rebuild any search index: the original's embeddings do not match this model's."
        if saved_as(folder):
            example = 'embeddings = model.encode(["The nurse was late."])'
            return Usage(
                "sentence-similarity",
                example,
                "SentenceTransformer",
                "sentence-transformers",
                advice,
            )
        example = (
            'inputs = tokenizer("The nurse was late.", return_tensors="pt")\n'
            "states = model(**inputs).last_hidden_state  # Pool them as you did the original's."
        )
        return Usage("sentence-similarity", example, "AutoModel", advice=advice)

    def _scorer(self) -> Scorer:
        return EmbedderScorer(self)

    def for_queries(self) -> Self:
        """Return a copy that embeds texts as search queries, with their prompt and modules."""
        prompt = self.prompt if self.query_prompt is None else self.query_prompt
        return replace(self, task=QUERY, prompt=prompt)

    def for_documents(self) -> Self:
        """Return a copy that embeds texts as documents, with their prompt and modules."""
        return replace(self, task=DOCUMENT)

    @property
    def prompt_in_use(self) -> str:
        if self.prompt is None and self.task is not None:
            return str(self.module.prompts[self.task])
        return super().prompt_in_use

    @property
    def compares_by_cosine(self) -> bool:
        return bool(self.module.similarity_fn_name == "cosine")

    def _verified(self) -> Self:
        SentenceModel._verified(self.for_queries())
        documents = SentenceModel._verified(self.for_documents())
        with suppress(ValueError):
            return super()._verified()
        # A Router without a default route embeds nothing but queries and documents.
        return documents

    def _predict(self, texts: Sequence[Input]) -> torch.Tensor:
        encode = {
            None: self.module.encode,
            QUERY: self.module.encode_query,
            DOCUMENT: self.module.encode_document,
        }[self.task]
        return self._as_compared(encode(list(texts), **self._call_options(texts)))

    def _run(self, texts: Sequence[Input]) -> Outputs:
        features = self._features(texts)
        # Pooling may take the prompt out of the mask.
        mask = features["attention_mask"].clone() if "attention_mask" in features else None
        output = self.module(features, task=self.task)
        embeddings = self._as_compared(output["sentence_embedding"][:, : self.module.truncate_dim])
        if mask is None or "token_embeddings" not in output:
            return embeddings, list(embeddings)
        return embeddings, unpadded(output["token_embeddings"], mask)

    def _as_compared(self, embeddings: torch.Tensor) -> torch.Tensor:
        """Normalise the embeddings if the model compares them by cosine."""
        embeddings = embeddings.float()
        return torch.nn.functional.normalize(embeddings) if self.compares_by_cosine else embeddings


class EmbedderScorer(TaskScorer[Embedder]):
    """A scorer that compares an embedder's `embeddings` by the model's similarity function."""

    @property
    def info(self) -> ScorerInfo:
        return ScorerInfo(self.model.FAMILY, prompt=self.model.prompt_in_use)

    def for_queries(self) -> Scorer:
        return EmbedderScorer(self.model.for_queries())

    def for_documents(self) -> Scorer:
        return EmbedderScorer(self.model.for_documents())

    def embeddings(self, requests: Readings) -> np.ndarray:
        return self.model.distinct_outputs([request.text for request in requests])

    def similarity(self, first: np.ndarray, second: np.ndarray) -> np.ndarray:
        return np.asarray(self.model.module.similarity(first.astype(float), second.astype(float)))

    def as_read(self, texts: Sequence[Input]) -> list[list[int]]:
        return self.model.for_documents().ids(texts)
