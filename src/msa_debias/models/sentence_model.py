"""A task model that sentence-transformers runs, with the folder's own modules and prompts."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any, ClassVar, Self

import torch

from msa_debias.core.errors import InputError
from msa_debias.core.files import StrPath
from msa_debias.core.model_files import WEIGHTS, module_folders
from msa_debias.core.names import Input
from msa_debias.models.architectures import max_tokens_of
from msa_debias.models.model import Loading
from msa_debias.models.pretrained import (
    LOADING_FAULTS,
    Architecture,
    pretrained,
    quietly,
    require_plain_checkpoint,
)
from msa_debias.models.task_model import TaskModel

# They override the folder's own, which could name a kernel to download and run.
LOADING = {
    "dtype": torch.float32,
    "use_safetensors": True,
    "use_kernels": False,
    "attn_implementation": None,
}


@dataclass(frozen=True)
class SentenceModel(TaskModel):
    LOADER: ClassVar[str]
    """The library's class."""
    ARCHITECTURE: ClassVar[Architecture]
    """But for its `loader`, which the library chooses."""

    prompt: str | None = None
    """Before every text. None is the model's default, if it has one."""
    query_prompt: str | None = None
    """Before a query, if that differs."""

    @classmethod
    def load(cls, folder: StrPath, device: torch.device | str, loading: Loading) -> Self:
        # Imported late: it takes seconds, and every kind is imported to find a folder's.
        import sentence_transformers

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
            module = getattr(sentence_transformers, cls.LOADER)(
                str(folder),
                device=str(device),
                local_files_only=True,
                trust_remote_code=False,
                model_kwargs=dict(LOADING),
            ).eval()
            architecture = cls.ARCHITECTURE._replace(loader=type(module[0].auto_model))
        except (*LOADING_FAULTS, AttributeError, ImportError, KeyError, TypeError) as error:
            raise InputError(
                f"sentence-transformers cannot load {folder} as {cls.ARCHITECTURE.name}: "
                f"{str(error).splitlines()[0]} Use a model that needs no code of its own."
            ) from None
        # The library fills in missing weights at random, and only Transformers reports them.
        _, tokenizer, origin = pretrained(first, architecture, torch.device("cpu"))
        if module.tokenizer.pad_token is None:
            raise InputError(f"{folder} has no padding token, which sentence-transformers needs.")
        limit = max_tokens_of(module[0].auto_model, module.tokenizer)
        module.max_seq_length = min(module.max_seq_length or limit, limit)
        settings = module[0].auto_model.config.to_dict()
        origin = replace(origin, folder=Path(folder).resolve(), settings=settings)
        prompts = {"prompt": loading.prompt, "query_prompt": loading.query_prompt}
        return cls(module, tokenizer, origin, loading.tokens_per_batch, False, **prompts)

    @property
    def network(self) -> Any:
        return self.module[0].auto_model

    @property
    def max_tokens(self) -> int:
        return int(self.module.max_seq_length)

    @property
    def usual_prompt(self) -> str:
        default = self.module.prompts.get(self.module.default_prompt_name) or ""
        return default if self.prompt is None else self.prompt

    def ids(self, texts: Sequence[Input]) -> list[list[int]]:
        features = self._features(texts)
        rows = zip(features["input_ids"], features["attention_mask"].bool(), strict=True)
        return [ids[mask].tolist() for ids, mask in rows]

    def _features(self, texts: Sequence[Input]) -> dict[str, Any]:
        features = self.module.preprocess(list(texts), prompt=self.usual_prompt or None)
        return {
            key: value.to(self.network.device) if torch.is_tensor(value) else value
            for key, value in features.items()
        }
