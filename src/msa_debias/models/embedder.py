"""An embedding model, run by sentence-transformers with its own modules, prompts and length."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any, Self

import torch
from sentence_transformers import SentenceTransformer

from msa_debias.core.errors import InputError
from msa_debias.core.files import StrPath
from msa_debias.core.model_files import WEIGHTS, module_folders
from msa_debias.core.names import EMBEDDER, Input
from msa_debias.models.dimensions import max_tokens_of
from msa_debias.models.folder import require_plain_checkpoint
from msa_debias.models.pretrained import LOADING_FAULTS, pretrained, quietly
from msa_debias.models.sentence_model import Outputs, SentenceModel, unpadded

# They override the folder's own, which could name a kernel to download and run.
LOADING = {
    "dtype": torch.float32,
    "use_safetensors": True,
    "use_kernels": False,
    "attn_implementation": None,
}


@dataclass(frozen=True)
class Embedder(SentenceModel):
    """Its outputs are unit embeddings."""

    KIND = EMBEDDER

    prompt: str | None = None
    """Before every text. None is the model's default, if it has one."""

    @classmethod
    def load(cls, folder: StrPath, device: torch.device, **options: Any) -> Self:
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
        _, tokenizer, origin = pretrained(first, EMBEDDER, torch.device("cpu"), kind=network_class)
        if module.tokenizer.pad_token is None:
            raise InputError(f"{folder} has no padding token, which sentence-transformers needs.")
        limit = max_tokens_of(module[0].auto_model, module.tokenizer)
        module.max_seq_length = min(module.max_seq_length or limit, limit)
        settings = module[0].auto_model.config.to_dict()
        origin = replace(origin, folder=Path(folder).resolve(), settings=settings)
        return cls(module, tokenizer, origin, **options)

    @property
    def network(self) -> Any:
        return self.module[0].auto_model

    @property
    def max_tokens(self) -> int:
        return int(self.module.max_seq_length)

    def variants(self) -> list[Self]:
        """A search model may have one prompt for queries and another for documents."""
        named = (self.module.prompts.get(key) for key in ("query", "document", "passage", "corpus"))
        prompts = dict.fromkeys([self._prompt, *filter(None, named)])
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
        return self.module.preprocess(list(texts), prompt=self._prompt or None)

    @property
    def _prompt(self) -> str:
        default = self.module.prompts.get(self.module.default_prompt_name) or ""
        return default if self.prompt is None else self.prompt
