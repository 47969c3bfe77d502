"""The one place where a folder becomes a model of some family."""

from typing import Any

import torch

from msa_debias.core.families import family_of
from msa_debias.core.files import StrPath
from msa_debias.core.names import CAUSAL
from msa_debias.models.causal_lm import CausalLM
from msa_debias.models.folder import require_plain_checkpoint
from msa_debias.models.language_model import LanguageModel
from msa_debias.models.masked_lm import MaskedLM


def load_model(
    folder: StrPath, device: torch.device | str = "cpu", **options: Any
) -> LanguageModel:
    """`options` are those of `LanguageModel.load`."""
    require_plain_checkpoint(folder)
    kind = CausalLM if family_of(folder) == CAUSAL else MaskedLM
    return kind.load(folder, device, **options)
