"""An embedding model, run by sentence-transformers with its own modules, prompts and length."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Self

import numpy as np
import torch

from msa_debias.core.files import StrPath
from msa_debias.core.names import EMBEDDER, Input
from msa_debias.models.heads import head_of, saved_as
from msa_debias.models.model import Usage
from msa_debias.models.pretrained import (
    Architecture,
)
from msa_debias.models.scorer import Readings, Scorer, distinct
from msa_debias.models.sentence_model import SentenceModel
from msa_debias.models.task_model import Outputs, TaskScorer, unpadded

_OF_DOCUMENTS = ("document", "passage", "corpus")


@dataclass(frozen=True)
class Embedder(SentenceModel):
    """Its outputs are unit embeddings."""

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

    def variants(self) -> list[Self]:
        """A search model may have one prompt for queries and another for documents."""
        named = (self.module.prompts.get(key) for key in ("query", *_OF_DOCUMENTS))
        prompts = dict.fromkeys([self.usual_prompt, *filter(None, named)])
        return [replace(self, prompt=prompt) for prompt in prompts]

    def for_queries(self) -> Self:
        given = self.prompt if self.query_prompt is None else self.query_prompt
        return replace(self, prompt=given) if given is not None else self._with_own("query")

    def for_documents(self) -> Self:
        return self if self.prompt is not None else self._with_own(*_OF_DOCUMENTS)

    def _with_own(self, *names: str) -> Self:
        """As the library's `encode_query` and `encode_document` choose a prompt."""
        prompts = self.module.prompts
        return replace(
            self, prompt=next((prompts[name] for name in names if name in prompts), None)
        )

    def _run(self, texts: Sequence[Input]) -> Outputs:
        features = self._features(texts)
        # Pooling may take the prompt out of the mask.
        mask = features["attention_mask"].clone()
        output = self.module(features)
        embeddings = output["sentence_embedding"][:, : self.module.truncate_dim].float()
        return torch.nn.functional.normalize(embeddings), unpadded(output["token_embeddings"], mask)


class EmbedderScorer(TaskScorer[Embedder]):
    @property
    def prompt(self) -> str:
        return self.model.usual_prompt

    def variants(self) -> list[Scorer]:
        return [EmbedderScorer(one) for one in self.model.variants()]

    def embeddings(self, requests: Readings) -> np.ndarray:
        return self.model.distinct_outputs([one.text for one in requests])

    def relevance(self, queries: Sequence[str], texts: Sequence[str]) -> np.ndarray:
        (of_query, queries), (of_text, texts) = map(distinct, (queries, texts))
        asked = self.model.for_queries().outputs(queries).astype(float)
        return np.asarray((asked @ self.model.for_documents().outputs(texts).T)[of_query, of_text])

    def as_read(self, texts: Sequence[Input]) -> Sequence[object]:
        return self.model.for_documents().ids(texts)
