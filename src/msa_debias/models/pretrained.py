"""Load a folder's network and tokenizer, or say what it lacks."""

import logging
from collections.abc import Mapping
from pathlib import Path
from typing import Any, get_args

import torch
import transformers
from safetensors import SafetensorError

from msa_debias.core.errors import InputError, nearest
from msa_debias.core.families import needs_its_image_class
from msa_debias.core.files import StrPath
from msa_debias.core.names import CAUSAL, CLASSIFIER, EMBEDDER, MASKED, Dtype
from msa_debias.models.architectures import unused_weights
from msa_debias.models.device import has_fast_bfloat16
from msa_debias.models.folder import require_plain_checkpoint
from msa_debias.models.saving import Origin

log = logging.getLogger(__name__)

LOADING_FAULTS = (OSError, ValueError, RuntimeError, SafetensorError)
# Each kind's class, its name in messages, and its head's.
_KINDS = {
    MASKED: ("AutoModelForMaskedLM", "a masked language model", "a masked-LM head"),
    CAUSAL: ("AutoModelForCausalLM", "a causal language model", "a causal-LM head"),
    CLASSIFIER: ("AutoModelForSequenceClassification", "a classifier", "a classifier's head"),
    EMBEDDER: ("AutoModel", "an embedding model", "an encoder"),
}


def pretrained(
    folder: StrPath,
    family: str,
    device: torch.device,
    *,
    dtype: Dtype = "float32",
    spread: bool = False,
    config: Mapping[str, Any] = {},
    kind: Any = None,
) -> tuple[Any, Any, Origin]:
    """`kind` is the network's class, where that is not the family's usual one."""
    require_plain_checkpoint(folder)
    quietly()
    auto_class, called, head = _KINDS[family]
    if family == CAUSAL and needs_its_image_class(folder):
        auto_class = "AutoModelForImageTextToText"
    try:
        network, report = (kind or getattr(transformers, auto_class)).from_pretrained(
            folder,
            dtype=_supported(dtype, device),
            device_map="auto" if spread and device.type == "cuda" else None,
            use_safetensors=True,
            trust_remote_code=False,
            use_kernels=False,
            output_loading_info=True,
            **config,
        )
        tokenizer = transformers.AutoTokenizer.from_pretrained(folder, trust_remote_code=False)
    except LOADING_FAULTS as error:
        raise InputError(
            f"Cannot load {folder} as {called}: {str(error).splitlines()[0]} "
            f"It needs {head}, safetensors weights and a tokenizer, and no code of its own."
        ) from None
    _require_whole(folder, family, network, report)
    _require_offsets(folder, tokenizer)
    if any(weights.is_meta for weights in network.parameters()):
        raise InputError(
            f"{folder} does not fit on the GPUs. Raise `gpus_per_model`, or set `dtype: bfloat16`."
        )
    origin = Origin(
        *(Path(folder).resolve(), network.config.to_dict(), len(tokenizer)),
        absent=report["missing_keys"],
        overridden=list(config),
    )
    return (network if is_spread(network) else network.to(device)).eval(), tokenizer, origin


def quietly() -> None:
    """The load report lists harmless extra weights, and we report the missing ones ourselves."""
    transformers.logging.set_verbosity_error()
    transformers.logging.disable_progress_bar()


def is_spread(network: Any) -> bool:
    """Over several devices, between which only its own `forward` moves states."""
    return len(set(getattr(network, "hf_device_map", {}).values())) > 1


def _supported(dtype: Dtype, device: torch.device) -> Any:
    if dtype not in get_args(Dtype):
        raise InputError(f"Unknown dtype '{dtype}'. {nearest(dtype, get_args(Dtype))}")
    if dtype == "bfloat16" and device.type == "cuda" and not has_fast_bfloat16(device):
        log.warning("This GPU has no bfloat16, so the weights are float32.")
        return torch.float32
    return getattr(torch, dtype)


def _require_whole(folder: StrPath, family: str, network: Any, report: Mapping[str, Any]) -> None:
    # Embeddings are pooled from the states, and not by the network.
    spare = ("pooler.",) if family == EMBEDDER else ()
    if missing := sorted(key for key in report["missing_keys"] if not key.startswith(spare)):
        raise InputError(
            f"{folder} lacks {_KINDS[family][2]} or some of its layers: {len(missing)} weights "
            f"are missing, such as {missing[0]}. Use a checkpoint saved with its head."
        )
    if unused := unused_weights(network, report["unexpected_keys"]):
        raise InputError(
            f"{folder} has {len(unused)} weights that {type(network).__name__} would leave "
            f"unused, such as {unused[0]}. Check its config.json, and that this release of "
            "Transformers supports the model."
        )


def _require_offsets(folder: StrPath, tokenizer: Any) -> None:
    # Without vocabulary files, Transformers builds a tokenizer of special tokens alone.
    if len(tokenizer) <= len(tokenizer.all_special_ids):
        raise InputError(
            f"{folder} has no tokenizer with a vocabulary. "
            "Save the model's tokenizer into the same folder."
        )
    if not getattr(tokenizer, "is_fast", False):
        raise InputError(
            f"The tokenizer of {folder} cannot say where in a sentence its pieces are. "
            "Save it there as a tokenizer.json, with the Tokenizers library."
        )
