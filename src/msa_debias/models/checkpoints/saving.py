"""Write a model in the layout of the folder that it came from, with its changed weights.

`save_pretrained` would drop the tensors that the loaded class has no use for, such as BERT's
pooler, and write the config and the tokenizer as they were last used.
"""

import json
import logging
from collections.abc import Collection, Mapping
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import torch
from safetensors import safe_open
from safetensors.torch import load_file, save_file
from torch import Tensor

from msa_debias.core.errors import InputError
from msa_debias.core.files import write_text
from msa_debias.core.model_files import (
    INDEX,
    copy_files,
    files_to_copy,
    modules_in,
    settings_in,
    weight_files,
)

log = logging.getLogger(__name__)

CARD = "README.md"
ORIGINAL_CARD = "README.original.md"
# These keys say how the model is loaded, and not what it is.
_LOADING_KEYS = ("dtype", "architectures", "transformers_version", "_name_or_path")


@dataclass(frozen=True)
class Origin:
    """A model's folder, and what the model was like when it was loaded."""

    folder: Path
    settings: Mapping[str, Any]
    vocabulary: int
    absent: Collection[str] = ()
    """Unused weights that the folder lacks. Loading initialised them, and they are not saved."""
    overridden: Collection[str] = ()
    """The config keys that were overridden while loading. Their new values are not saved."""


def write_model(network: Any, tokenizer: Any, origin: Origin | None, folder: Path) -> None:
    """Write the model into a new `folder`. Without an origin, use Transformers' own layout."""
    with TemporaryDirectory(dir=folder.parent, prefix=".partial-") as scratch:
        # Transformers undoes the renaming and the merging of tensors that its loading did.
        network.save_pretrained(scratch, max_shard_size="1GB")
        if origin is None or not origin.folder.is_dir():
            tokenizer.save_pretrained(scratch)
            origin = Origin(Path(scratch), network.config.to_dict(), len(tokenizer))
        source = modules_in(origin.folder)[0].folder
        destination = folder / source.relative_to(origin.folder)
        _copy_all_but_weights(origin.folder, source, folder)
        destination.mkdir(parents=True, exist_ok=True)
        _write_weights(network, Path(scratch), source, destination, origin.absent)
    _write_changed_settings(network, origin, destination / "config.json")
    if len(tokenizer) != origin.vocabulary:
        tokenizer.save_pretrained(destination)


def write_card(folder: Path, card: str) -> None:
    """Write the model card, and keep the original model's card under another name."""
    if (folder / CARD).exists() and not (folder / ORIGINAL_CARD).exists():
        (folder / CARD).rename(folder / ORIGINAL_CARD)
    write_text(folder / CARD, card)


def _copy_all_but_weights(origin: Path, source: Path, folder: Path) -> None:
    kept, left_out = files_to_copy(origin)
    weights = weight_files(source)
    copy_files(origin, (name for name in kept if origin / name not in weights), folder)
    if left_out:
        names = ", ".join(map(str, left_out))
        log.warning("Not copied, as only the model's own files are: %s.", names)


def _write_weights(
    network: Any, saved: Path, source: Path, folder: Path, absent: Collection[str]
) -> None:
    """Write the weights one shard at a time, each under its original name and in its type."""
    shards = weight_files(source)
    prefix = f"{network.base_model_prefix}."
    stored = {name: file for file in shards for name in _names_in(file)}
    saved_files = {name: file for file in weight_files(saved) for name in _names_in(file)}
    state = network.state_dict()

    def value_of(name: str) -> Tensor:
        if name not in saved_files:
            return torch.Tensor.cpu(state[name])
        with safe_open(saved_files[name], "pt") as file:
            return torch.as_tensor(file.get_tensor(name))

    # A tied weight is saved once, and the folder may have it under each of its names.
    loaded_names = {_canonical_name(name, prefix): name for name in (*state, *saved_files)}
    counterparts = {
        name: loaded_names[key]
        for name in stored
        if (key := _canonical_name(name, prefix)) in loaded_names
    }
    written_pointers = {state[name].data_ptr() for name in counterparts.values() if name in state}
    new = [
        name
        for name in saved_files.keys() - counterparts.values() - set(absent)
        if name not in state or state[name].data_ptr() not in written_pointers
    ]
    _require_only_heads(network, new, source)
    added = {name: value_of(name) for name in sorted(new)}
    for shard in shards:
        tensors = load_file(shard)
        floats = [tensor.dtype for tensor in tensors.values() if tensor.is_floating_point()]
        for name in tensors.keys() & counterparts.keys():
            tensors[name] = _weights_to_write(tensors[name], value_of(counterparts[name]))
        if shard == shards[-1]:
            dtype = max(floats, key=floats.count, default=torch.float32)
            tensors |= {name: rounded(tensor, dtype) for name, tensor in added.items()}
        with safe_open(shard, "pt") as file:
            # Keep one metadata key, as safetensors writes several in a random order.
            notes = {"format": (file.metadata() or {}).get("format", "pt")}
        save_file(tensors, folder / shard.relative_to(source), notes)
    if added and (folder / INDEX).is_file():
        index = settings_in(folder / INDEX)
        index["weight_map"] |= dict.fromkeys(added, shards[-1].relative_to(source).as_posix())
        _write_json(folder / INDEX, index)


def _require_only_heads(network: Any, new: Collection[str], source: Path) -> None:
    """Refuse new weights, except those of a head that used to be tied to the embeddings."""
    head = network.get_output_embeddings()
    head_names = {name.split(".")[-1] for name, module in network.named_modules() if module is head}
    others = [name for name in new if head_names.isdisjoint(name.split(".")[-2:])]
    if others:
        raise InputError(
            f"{source} has no place for the weight {min(others)}, so the model cannot be written "
            "like it. Load it with Transformers, write it with `save_pretrained`, and use that."
        )


def _weights_to_write(original: Tensor, current: Tensor) -> Tensor:
    """Return the current weights, or the original ones if loading merely rounded them."""
    if torch.equal(original.to(current.dtype), current):
        return original
    return rounded(current, original.dtype).clone(memory_format=torch.contiguous_format)


def _write_changed_settings(network: Any, origin: Origin, path: Path) -> None:
    """Update config.json where a method changed it, as by untying the head or adding tokens."""
    settings = settings_in(path)
    changes = {
        key: value
        for key, value in network.config.to_dict().items()
        if key not in (*_LOADING_KEYS, *origin.overridden)
        and value not in (origin.settings.get(key), settings.get(key))
    }
    # A language model may have been loaded from within a larger one.
    if changes and "text_config" in settings and "text_config" not in origin.settings:
        settings["text_config"] |= changes
    if changes:
        _write_json(path, settings | changes)


def _canonical_name(name: str, prefix: str) -> str:
    """Return a weight's name without the model's prefix, and with today's names for a norm."""
    name = name.replace("LayerNorm.gamma", "LayerNorm.weight")
    return name.replace("LayerNorm.beta", "LayerNorm.bias").removeprefix(prefix)


def _names_in(path: Path) -> list[str]:
    with safe_open(path, "pt") as file:
        return list(file.keys())


def _write_json(path: Path, settings: Mapping[str, Any]) -> None:
    write_text(path, json.dumps(settings, indent=2) + "\n")


def rounded(weights: Tensor, dtype: torch.dtype) -> Tensor:
    """Round stochastically: to one of the two nearest values, so that the expectation is exact.

    A step of training is often under half of bfloat16's spacing, and rounding to the nearest value
    would drop it. The draws are seeded, so that the same weights give the same file.
    """
    nearest = weights.to(dtype)
    if not dtype.is_floating_point or dtype.itemsize >= weights.dtype.itemsize:
        return nearest
    error = weights - nearest.to(weights.dtype)
    other = torch.nextafter(nearest, torch.where(error > 0, torch.inf, -torch.inf).to(dtype))
    chance = error / (other.to(weights.dtype) - nearest.to(weights.dtype))
    draws = torch.rand(weights.shape, generator=torch.Generator().manual_seed(0))
    return torch.where(draws.to(weights.device) < chance, other, nearest)
