"""How a job is carried out. None of it changes a result beyond rounding, which `dtype` coarsens."""

from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from msa_debias.core.files import StrPath
from msa_debias.core.names import Dtype

if TYPE_CHECKING:
    import torch

    from msa_debias.models.language_model import LanguageModel


@dataclass(frozen=True)
class Runtime:
    has_gpu: bool
    threads: int | None = None
    tokens_per_batch: int | None = None
    checkpoint_seconds: float = 0
    code: str = ""
    """A hash of the job's code."""
    expects_gpu: bool = False
    dtype: Dtype = "float32"
    spread: bool = False
    """Whether a model is laid over all visible GPUs."""

    @property
    def loading(self) -> dict[str, Any]:
        return {"dtype": self.dtype, "spread": self.spread}

    def device(self) -> "torch.device":
        from msa_debias.models.device import choose_device

        return choose_device(
            gpu_granted=self.has_gpu, threads=self.threads, expects_gpu=self.expects_gpu
        )

    def load_model(self, folder: StrPath) -> "LanguageModel":
        from msa_debias.models.loading import load_model

        return load_model(
            folder, self.device(), tokens_per_batch=self.tokens_per_batch, **self.loading
        )
