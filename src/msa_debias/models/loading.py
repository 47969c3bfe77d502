"""The one place where a folder becomes a model of some family."""

import torch

from msa_debias.core.files import StrPath
from msa_debias.models.language_model import LanguageModel
from msa_debias.models.masked_lm import MaskedLM


def load_model(
    folder: StrPath, device: torch.device | str = "cpu", *, tokens_per_batch: int | None = None
) -> LanguageModel:
    return MaskedLM.load(folder, device, tokens_per_batch=tokens_per_batch)
