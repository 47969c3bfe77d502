"""The one place where a folder becomes a model of some family."""

from pathlib import Path
from typing import Any

import torch
from transformers.models.auto import modeling_auto

from msa_debias.core.families import family_of
from msa_debias.core.files import StrPath
from msa_debias.core.names import CAUSAL
from msa_debias.core.reading import read_json
from msa_debias.models.causal_lm import CausalLM
from msa_debias.models.folder import require_plain_checkpoint
from msa_debias.models.language_model import LanguageModel
from msa_debias.models.masked_lm import MaskedLM


def load_model(
    folder: StrPath, device: torch.device | str = "cpu", **options: Any
) -> LanguageModel:
    """`options` are those of `LanguageModel.load`."""
    require_plain_checkpoint(folder)
    family = family_of(folder)
    is_causal = family == CAUSAL if family else _is_only_causal(folder)
    return (CausalLM if is_causal else MaskedLM).load(folder, device, **options)


def _is_only_causal(folder: StrPath) -> bool:
    kind = read_json(Path(folder, "config.json")).get("model_type")
    return (
        kind in modeling_auto.MODEL_FOR_CAUSAL_LM_MAPPING_NAMES
        and kind not in modeling_auto.MODEL_FOR_MASKED_LM_MAPPING_NAMES
    )
