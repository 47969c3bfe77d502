"""An embedding model, run by sentence-transformers with its own modules, prompts and length."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any, Self

import numpy as np
import torch

from msa_debias.core.errors import InputError
from msa_debias.core.files import StrPath
from msa_debias.core.model_files import WEIGHTS, module_folders
from msa_debias.core.names import EMBEDDER, Input
from msa_debias.models.architectures import max_tokens_of
from msa_debias.models.heads import head_of, saved_as
from msa_debias.models.model import Loading, Usage
from msa_debias.models.pretrained import (
    LOADING_FAULTS,
    Architecture,
    pretrained,
    quietly,
    require_plain_checkpoint,
)
from msa_debias.models.scorer import Readings, Scorer
from msa_debias.models.task_model import Outputs, TaskModel, unpadded

# They override the folder's own, which could name a kernel to download and run.
LOADING = {
    "dtype": torch.float32,
    "use_safetensors": True,
    "use_kernels": False,
    "attn_implementation": None,
}


@dataclass(frozen=True)
class Embedder(TaskModel):
    """Its outputs are unit embeddings."""

    FAMILY = EMBEDDER

    prompt: str | None = None
    """Before every text. None is the model's default, if it has one."""

    @classmethod
    def takes(cls, folder: StrPath) -> bool:
        writer = saved_as(folder)
        return writer == "SentenceTransformer" if writer else head_of(folder) == EMBEDDER

    @classmethod
    def usage(cls, folder: StrPath) -> Usage:
        advice = "Embed your documents again: the original's embeddings do not match this model's."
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

    @classmethod
    def load(cls, folder: StrPath, device: torch.device | str, loading: Loading) -> Self:
        # Imported late: it takes seconds, and every kind is imported to find a folder's.
        from sentence_transformers import SentenceTransformer

        first, *others = module_folders(folder)
        require_plain_checkpoint(first)
        for own in (own for own in others if not (own / WEIGHTS).is_file()):
            for pickle in own.glob("*.bin"):
                raise InputError(
                    f"{pickle} is a pickle, and only safetensors files are loaded. If you trust "
                    "the model, load it yourself and write it with `save_pretrained`."
                )
        quietly()
        try:
            module = SentenceTransformer(
                str(folder),
                device=str(device),
                local_files_only=True,
                trust_remote_code=False,
                model_kwargs=dict(LOADING),
            ).eval()
            network_class = type(module[0].auto_model)
        except (*LOADING_FAULTS, AttributeError, ImportError, KeyError, TypeError) as error:
            raise InputError(
                f"sentence-transformers cannot load {folder} as a Transformer with pooling: "
                f"{str(error).splitlines()[0]} Use a model that needs no code of its own."
            ) from None
        # The library fills in missing weights at random, and only Transformers reports them.
        architecture = Architecture(network_class, "an embedding model", "an encoder", ("pooler.",))
        _, tokenizer, origin = pretrained(first, architecture, torch.device("cpu"))
        if module.tokenizer.pad_token is None:
            raise InputError(f"{folder} has no padding token, which sentence-transformers needs.")
        limit = max_tokens_of(module[0].auto_model, module.tokenizer)
        module.max_seq_length = min(module.max_seq_length or limit, limit)
        settings = module[0].auto_model.config.to_dict()
        origin = replace(origin, folder=Path(folder).resolve(), settings=settings)
        return cls(module, tokenizer, origin, loading.tokens_per_batch, prompt=loading.prompt)

    def _scorer(self) -> Scorer:
        return EmbedderScorer(self)

    @property
    def network(self) -> Any:
        return self.module[0].auto_model

    @property
    def max_tokens(self) -> int:
        return int(self.module.max_seq_length)

    def variants(self) -> list[Self]:
        """A search model may have one prompt for queries and another for documents."""
        named = (self.module.prompts.get(key) for key in ("query", "document", "passage", "corpus"))
        prompts = dict.fromkeys([self.usual_prompt, *filter(None, named)])
        return [replace(self, prompt=prompt) for prompt in prompts]

    def ids(self, texts: Sequence[Input]) -> list[list[int]]:
        features = self._features(texts)
        rows = zip(features["input_ids"], features["attention_mask"].bool(), strict=True)
        return [ids[mask].tolist() for ids, mask in rows]

    def _run(self, texts: Sequence[Input]) -> Outputs:
        features = {
            key: value.to(self.network.device) if torch.is_tensor(value) else value
            for key, value in self._features(texts).items()
        }
        # Pooling may take the prompt out of the mask.
        mask = features["attention_mask"].clone()
        output = self.module(features)
        embeddings = output["sentence_embedding"][:, : self.module.truncate_dim].float()
        return torch.nn.functional.normalize(embeddings), unpadded(output["token_embeddings"], mask)

    def _features(self, texts: Sequence[Input]) -> Any:
        return self.module.preprocess(list(texts), prompt=self.usual_prompt or None)

    @property
    def usual_prompt(self) -> str:
        default = self.module.prompts.get(self.module.default_prompt_name) or ""
        return default if self.prompt is None else self.prompt


@dataclass(frozen=True)
class EmbedderScorer(Scorer):
    model: Embedder

    @property
    def family(self) -> str:
        return self.model.FAMILY

    @property
    def prompt(self) -> str:
        return self.model.usual_prompt

    def variants(self) -> list[Scorer]:
        return [EmbedderScorer(one) for one in self.model.variants()]

    def embeddings(self, requests: Readings) -> np.ndarray:
        return self.model.distinct_outputs([one.text for one in requests])
