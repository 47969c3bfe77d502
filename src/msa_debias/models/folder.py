"""Refuse a model folder that would make Transformers unpickle data or fetch code."""

from pathlib import Path

from msa_debias.core.errors import InputError
from msa_debias.core.files import StrPath
from msa_debias.core.model_files import settings_in, weight_files

# Any other name is that of a kernel, which would be downloaded and run.
BUILT_IN_ATTENTION = (None, "eager", "sdpa")


def require_plain_checkpoint(folder: StrPath) -> None:
    """`use_safetensors` and `trust_remote_code` leave open what the folder's own files ask for."""
    if not Path(folder, "config.json").is_file():
        raise InputError(
            f"No checkpoint at {folder}: it has no config.json. "
            "Give a folder written by `save_pretrained`."
        )
    config = settings_in(Path(folder, "config.json"))
    weights = [file.relative_to(folder) for file in weight_files(folder)]
    if others := [name for name in weights if not str(name).endswith(".safetensors")]:
        raise InputError(
            f"{folder} keeps weights in {others[0]}, and only safetensors files are loaded. "
            "If you trust the model, load it yourself and write it with `save_pretrained`."
        )
    if Path(folder, "adapter_config.json").exists():
        raise InputError(
            f"{folder} holds an adapter (adapter_config.json). Merge it into its base model, "
            "and write that with `save_pretrained`."
        )
    for key in ("attn_implementation", "experts_implementation", "quantization_config"):
        if config.get(key) not in BUILT_IN_ATTENTION:
            raise InputError(
                f"{Path(folder, 'config.json')} sets '{key}', which can load code from elsewhere. "
                "Use a checkpoint without it."
            )
