"""A task model that sentence-transformers runs, with the folder's own modules and prompts."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any, ClassVar, Self

import numpy as np
import torch

from msa_debias.core.errors import InputError
from msa_debias.core.files import StrPath
from msa_debias.core.model_files import WEIGHTS, modules_in
from msa_debias.core.names import Input
from msa_debias.models.checkpoints.chat_templates import with_fixed_date
from msa_debias.models.checkpoints.layouts import refusal, require_one_network, require_supported
from msa_debias.models.checkpoints.pretrained import (
    LOADING_FAULTS,
    Architecture,
    pretrained,
    quietly,
    require_plain_checkpoint,
)
from msa_debias.models.checkpoints.saving import Origin
from msa_debias.models.model import Loading
from msa_debias.models.networks.architectures import NO_LIMIT, max_tokens_of
from msa_debias.models.scorer.derived import PROBE_TEXT
from msa_debias.models.tasks.task_model import TaskModel

# These override the folder's own options, which could name a kernel to download and run.
MODEL_OPTIONS = {
    "dtype": torch.float32,
    "use_safetensors": True,
    "use_kernels": False,
    "attn_implementation": None,
}

_LIBRARY_FAULTS = (*LOADING_FAULTS, AttributeError, ImportError, IndexError, KeyError, TypeError)


@dataclass(frozen=True)
class SentenceModel(TaskModel):
    """An embedder or a reranker that sentence-transformers loads and runs."""

    LOADER: ClassVar[str]
    """The name of the class in sentence-transformers."""
    ARCHITECTURE: ClassVar[Architecture]
    """Describes the network for `pretrained`. The library chooses the `loader`."""

    prompt: str | None = None
    """The text to put before every input. None takes the model's default, if any."""
    query_prompt: str | None = None
    """The text to put before a query, if that differs."""
    task: str | None = None
    """Either "query", "document" or None. It selects the prompt, the length and the modules."""

    @classmethod
    def load(cls, folder: StrPath, device: torch.device | str, loading: Loading) -> Self:
        # Imported late: it takes seconds, and every kind is imported to find a folder's.
        import sentence_transformers

        require_supported(folder)
        _require_safetensors(folder)
        quietly()
        try:
            module = getattr(sentence_transformers, cls.LOADER)(
                str(folder),
                device=str(device),
                local_files_only=True,
                trust_remote_code=False,
                model_kwargs=dict(MODEL_OPTIONS),
            ).eval()
            tokenizer, origin = cls._checked_networks(folder, module)
            model = cls(module, tokenizer, origin, loading.tokens_per_batch)
            return replace(
                model, prompt=loading.prompt, query_prompt=loading.query_prompt
            )._verified()
        except InputError:
            raise
        except _LIBRARY_FAULTS as error:
            cause = str(error).partition("\n")[0].rstrip(".")
            reason = f"does not run as {cls.ARCHITECTURE.name} in sentence-transformers: {cause}"
            raise refusal(folder, reason) from None

    @classmethod
    def _checked_networks(cls, folder: StrPath, module: Any) -> tuple[Any, Origin]:
        """Check and prepare each Transformer, and return the last one's tokenizer and origin."""
        tokenizer, origin = module.tokenizer, Origin(Path(folder), {}, 0)
        folders = [part.folder for part in modules_in(folder) if part.is_transformer]
        for part_folder, part in zip(folders, _transformers_in(module), strict=True):
            # The library fills in missing weights at random, and only Transformers reports them.
            architecture = cls.ARCHITECTURE._replace(loader=type(part.auto_model))
            _, tokenizer, origin = pretrained(part_folder, architecture, torch.device("cpu"))
            if part.tokenizer.pad_token is None:
                raise InputError(
                    f"{folder} has no padding token, which sentence-transformers needs."
                )
            part.max_seq_length = max_tokens_of(part.auto_model, part.tokenizer)
            if isinstance(template := getattr(part.processor, "chat_template", None), str):
                part.processor.chat_template = with_fixed_date(template)
            origin = replace(origin, settings=part.auto_model.config.to_dict())
        return tokenizer, replace(origin, folder=Path(folder).resolve())

    @torch.no_grad()
    def _verified(self) -> Self:
        """Check that the forward pass of training gives the library's output, and return self."""
        library, training = self._predict([PROBE_TEXT]), self._run([PROBE_TEXT])[0]
        if not torch.allclose(library, training, rtol=1e-3, atol=1e-4, equal_nan=True):
            raise ValueError("its modules give another output than its own call does")
        return self

    @property
    def network(self) -> Any:
        return self.module[0].auto_model

    def save(self, folder: StrPath) -> None:
        require_one_network(self.origin.folder)
        super().save(folder)

    @property
    def max_tokens(self) -> int:
        limits = (
            getattr(part, f"{self.task}_length", None) or part.max_seq_length
            for part in _transformers_in(self.module)
        )
        return int(min(limits, default=NO_LIMIT))

    @property
    def prompt_in_use(self) -> str:
        """The text that is put before every input."""
        default = self.module.prompts.get(self.module.default_prompt_name) or ""
        return default if self.prompt is None else self.prompt

    def ids(self, texts: Sequence[Input]) -> list[list[int]]:
        features = self._features(texts)
        if "offsets" in features:  # A static model lays its texts end to end.
            ids, starts = (features[key].cpu().numpy() for key in ("input_ids", "offsets"))
            return [row.tolist() for row in np.split(ids, starts[1:])]
        rows = zip(features["input_ids"], features["attention_mask"].bool(), strict=True)
        return [ids[mask].tolist() for ids, mask in rows]

    def _features(self, texts: Sequence[Input]) -> dict[str, Any]:
        """Tokenise the texts as the library does, onto the model's device."""
        features = self.module.preprocess(list(texts), self.prompt_in_use or None, task=self.task)
        return {
            key: value.to(self.device) if torch.is_tensor(value) else value
            for key, value in features.items()
        }

    def _call_options(self, texts: Sequence[Input]) -> dict[str, Any]:
        """Return the arguments with which the library runs these texts as one batch."""
        return {
            "prompt": self.prompt,
            "batch_size": len(texts),
            "convert_to_tensor": True,
            "show_progress_bar": False,
        }


def _transformers_in(module: Any) -> list[Any]:
    from sentence_transformers.base.modules import Transformer

    return [part for part in module.modules() if isinstance(part, Transformer)]


def _require_safetensors(folder: StrPath) -> None:
    for module in modules_in(folder):
        pickle = module.folder / "pytorch_model.bin"
        if module.is_transformer:
            require_plain_checkpoint(module.folder)
        elif pickle.exists() and not (module.folder / WEIGHTS).is_file():
            raise InputError(
                f"{pickle} is a pickle, and only safetensors files are loaded. If you trust "
                "the model, load it yourself and write it with `save_pretrained`."
            )
