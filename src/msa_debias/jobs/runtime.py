"""How a job is carried out. None of it changes a result, beyond rounding."""

from dataclasses import dataclass
from typing import TYPE_CHECKING

from msa_debias.core.files import StrPath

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

    def device(self) -> "torch.device":
        from msa_debias.models.device import choose_device

        return choose_device(
            gpu_granted=self.has_gpu, threads=self.threads, expects_gpu=self.expects_gpu
        )

    def load_model(self, folder: StrPath) -> "LanguageModel":
        from msa_debias.models.loading import load_model

        return load_model(folder, self.device(), tokens_per_batch=self.tokens_per_batch)
