"""Load a folder's network and tokenizer without running its code, or say what it lacks."""

import logging
from collections.abc import Mapping
from pathlib import Path
from typing import Any, NamedTuple, get_args

import torch
import transformers
from safetensors import SafetensorError

from msa_debias.core.errors import InputError, nearest
from msa_debias.core.files import StrPath
from msa_debias.core.model_files import settings_in, weight_files
from msa_debias.core.names import Dtype
from msa_debias.models.checkpoints.layouts import AS_A_FUNCTION, no_checkpoint, require_supported
from msa_debias.models.checkpoints.saving import Origin
from msa_debias.models.device import has_fast_bfloat16
from msa_debias.models.networks.architectures import unused_weights

log = logging.getLogger(__name__)

LOADING_FAULTS = (OSError, ValueError, RuntimeError, SafetensorError)


class Architecture(NamedTuple):
    """The class that loads a kind of model, and the words for it in error messages."""

    loader: Any
    """A model class of Transformers."""
    name: str
    """What the model is, such as "a classifier"."""
    head: str
    """What its checkpoint must have, such as "a classifier's head"."""
    unused: tuple[str, ...] = ()
    """The prefixes of the names of weights that may be missing."""


def pretrained(
    folder: StrPath,
    architecture: Architecture,
    device: torch.device,
    *,
    dtype: Dtype = "float32",
    spread: bool = False,
    config: Mapping[str, Any] = {},
) -> tuple[Any, Any, Origin]:
    """Return a folder's network in evaluation mode, its tokenizer and its origin."""
    require_plain_checkpoint(folder)
    quietly()
    loader, description, head, _ = architecture
    try:
        network, report = loader.from_pretrained(
            folder,
            dtype=_torch_dtype(dtype, device),
            device_map="auto" if spread and device.type == "cuda" else None,
            use_safetensors=True,
            trust_remote_code=False,
            use_kernels=False,
            output_loading_info=True,
            # Ignore the folder's generation config, whose defaults would change `generate`.
            generation_config=transformers.GenerationConfig(),
            **config,
        )
        tokenizer = transformers.AutoTokenizer.from_pretrained(folder, trust_remote_code=False)
    except LOADING_FAULTS as error:
        raise InputError(
            f"Cannot load {folder} as {description}: {str(error).splitlines()[0]} "
            f"It needs {head}, safetensors weights and a tokenizer, and no code of its own."
        ) from None
    _require_all_weights(folder, architecture, network, report)
    _require_offsets(folder, tokenizer)
    if any(weights.is_meta for weights in network.parameters()):
        raise InputError(
            f"{folder} does not fit on the GPUs. Raise `gpus_per_model`, or set `dtype: bfloat16`."
        )
    origin = Origin(
        Path(folder).resolve(),
        network.config.to_dict(),
        len(tokenizer),
        absent=report["missing_keys"],
        overridden=list(config),
    )
    return (network if is_spread(network) else network.to(device)).eval(), tokenizer, origin


def quietly() -> None:
    """Silence Transformers' load report and progress bars.

    The report lists harmless extra weights, and missing weights are reported here as errors.
    """
    transformers.logging.set_verbosity_error()
    transformers.logging.disable_progress_bar()


def is_spread(network: Any) -> bool:
    """Tell whether the network lies on several devices, and so needs its own `forward`."""
    return len(set(getattr(network, "hf_device_map", {}).values())) > 1


def _torch_dtype(dtype: Dtype, device: torch.device) -> Any:
    if dtype not in get_args(Dtype):
        raise InputError(f"Unknown dtype '{dtype}'. {nearest(dtype, get_args(Dtype))}")
    if dtype == "bfloat16" and device.type == "cuda" and not has_fast_bfloat16(device):
        log.warning("This GPU has no bfloat16, so the weights are float32.")
        return torch.float32
    return getattr(torch, dtype)


def _require_all_weights(
    folder: StrPath, architecture: Architecture, network: Any, report: Mapping[str, Any]
) -> None:
    """Refuse a checkpoint that lacks weights, or has some that the network would ignore."""
    optional_prefixes = architecture.unused
    if missing := sorted(
        key for key in report["missing_keys"] if not key.startswith(optional_prefixes)
    ):
        raise InputError(
            f"{folder} lacks {architecture.head} or some of its layers: {len(missing)} weights "
            f"are missing, such as {missing[0]}. Use a checkpoint saved with its head."
        )
    if unused := unused_weights(network, report["unexpected_keys"]):
        raise InputError(
            f"{folder} has {len(unused)} weights that {type(network).__name__} would leave "
            f"unused, such as {unused[0]}. Check its config.json, and that this release of "
            "Transformers supports the model."
        )


def _require_offsets(folder: StrPath, tokenizer: Any) -> None:
    """Refuse a tokenizer that has no vocabulary, or gives no character offsets."""
    # Without vocabulary files, Transformers builds a tokenizer of special tokens alone.
    if len(tokenizer) <= len(tokenizer.all_special_ids):
        raise InputError(
            f"{folder} has no tokenizer with a vocabulary. "
            "Save the model's tokenizer into the same folder."
        )
    if not getattr(tokenizer, "is_fast", False):
        raise InputError(
            f"The tokenizer of {folder} cannot say where in a sentence its tokens are. "
            "Save it there as a tokenizer.json, with the Tokenizers library."
        )


# Transformers may take any other name for a kernel on the hub, which it would download and run.
BUILT_IN_ATTENTION = (None, "eager", "sdpa")


def require_plain_checkpoint(folder: StrPath) -> None:
    """Refuse a checkpoint whose files ask for pickles or for code from elsewhere.

    `use_safetensors` and `trust_remote_code` do not rule those out.
    """
    require_supported(folder)
    if not Path(folder, "config.json").is_file():
        raise no_checkpoint(folder)
    config = settings_in(Path(folder, "config.json"))
    weights = [file.relative_to(folder) for file in weight_files(folder)]
    if others := [name for name in weights if not str(name).endswith(".safetensors")]:
        raise InputError(
            f"{folder} keeps weights in {others[0]}, and only safetensors files are loaded. "
            "If you trust the model, load it yourself and write it with `save_pretrained`."
        )
    for key in ("attn_implementation", "experts_implementation", "quantization_config"):
        if config.get(key) not in BUILT_IN_ATTENTION:
            raise InputError(
                f"{Path(folder, 'config.json')} sets '{key}', which can load code from elsewhere. "
                f"Use a checkpoint without it. {AS_A_FUNCTION}"
            )
