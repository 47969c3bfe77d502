"""Write a model as the folder that it came from, with the weights that have changed.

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
    carried,
    copy_files,
    modules_in,
    settings_in,
    weight_files,
)

log = logging.getLogger(__name__)

CARD, ORIGINAL_CARD = "README.md", "README.original.md"
# They say how the model is loaded, and not what it is.
_OF_LOADING = ("dtype", "architectures", "transformers_version", "_name_or_path")


@dataclass(frozen=True)
class Origin:
    """A model's folder, and what the model was like when it was loaded."""

    folder: Path
    settings: Mapping[str, Any]
    vocabulary: int
    absent: Collection[str] = ()
    """Weights that the folder lacks and the model does not use, which loading made up."""
    overridden: Collection[str] = ()
    """Settings that hold only for this use of the model."""


def write_model(network: Any, tokenizer: Any, origin: Origin | None, folder: Path) -> None:
    """Into a new `folder`. A model that came from none is saved whole."""
    with TemporaryDirectory(dir=folder.parent, prefix=".partial-") as scratch:
        # Transformers undoes the renaming and the merging of tensors that its loading did.
        network.save_pretrained(scratch, max_shard_size="1GB")
        if origin is None or not origin.folder.is_dir():
            tokenizer.save_pretrained(scratch)
            origin = Origin(Path(scratch), network.config.to_dict(), len(tokenizer))
        source = modules_in(origin.folder)[0].folder
        own = folder / source.relative_to(origin.folder)
        _copy_all_but_weights(origin.folder, source, folder)
        own.mkdir(parents=True, exist_ok=True)
        _write_weights(network, Path(scratch), source, own, origin.absent)
    _write_changed_settings(network, origin, own / "config.json")
    if len(tokenizer) != origin.vocabulary:
        tokenizer.save_pretrained(own)


def write_card(folder: Path, card: str) -> None:
    """The card that the folder came with stays, under another name."""
    if (folder / CARD).exists() and not (folder / ORIGINAL_CARD).exists():
        (folder / CARD).rename(folder / ORIGINAL_CARD)
    write_text(folder / CARD, card)


def _copy_all_but_weights(origin: Path, source: Path, folder: Path) -> None:
    (kept, left_out), weights = carried(origin), weight_files(source)
    copy_files(origin, (name for name in kept if origin / name not in weights), folder)
    if left_out:
        names = ", ".join(map(str, left_out))
        log.warning("Not copied, as only the model's own files are: %s.", names)


def _write_weights(
    network: Any, saved: Path, source: Path, folder: Path, absent: Collection[str]
) -> None:
    """A shard at a time, with each tensor under its name and in its type."""
    shards, prefix = weight_files(source), f"{network.base_model_prefix}."
    stored = {name: file for file in shards for name in _names_in(file)}
    present = {name: file for file in weight_files(saved) for name in _names_in(file)}
    state = network.state_dict()

    def value_of(name: str) -> Tensor:
        if name not in present:
            return torch.Tensor.cpu(state[name])
        with safe_open(present[name], "pt") as file:
            return torch.as_tensor(file.get_tensor(name))

    # A tied weight is saved once, and the folder may have it under each of its names.
    ours = {_bare(name, prefix): name for name in (*state, *present)}
    counterparts = {name: ours[key] for name in stored if (key := _bare(name, prefix)) in ours}
    placed = {state[name].data_ptr() for name in counterparts.values() if name in state}
    new = [
        name
        for name in present.keys() - counterparts.values() - set(absent)
        if name not in state or state[name].data_ptr() not in placed
    ]
    _require_only_heads(network, new, source)
    added = {name: value_of(name) for name in sorted(new)}
    for shard in shards:
        tensors = load_file(shard)
        floats = [one.dtype for one in tensors.values() if one.is_floating_point()]
        for name in tensors.keys() & counterparts.keys():
            tensors[name] = _changed(tensors[name], value_of(counterparts[name]))
        if shard == shards[-1]:
            dtype = max(floats, key=floats.count, default=torch.float32)
            tensors |= {name: rounded(one, dtype) for name, one in added.items()}
        with safe_open(shard, "pt") as file:
            # safetensors writes several notes in an order that differs from run to run.
            notes = {"format": (file.metadata() or {}).get("format", "pt")}
        save_file(tensors, folder / shard.relative_to(source), notes)
    if added and (folder / INDEX).is_file():
        index = settings_in(folder / INDEX)
        index["weight_map"] |= dict.fromkeys(added, shards[-1].relative_to(source).as_posix())
        _write_json(folder / INDEX, index)


def _require_only_heads(network: Any, new: Collection[str], source: Path) -> None:
    """A head that was tied to the embeddings is new. Any other weight must have its place."""
    head = network.get_output_embeddings()
    of_head = {name.split(".")[-1] for name, module in network.named_modules() if module is head}
    for name in sorted(name for name in new if of_head.isdisjoint(name.split(".")[-2:])):
        raise InputError(
            f"{source} has no place for the weight {name}, so the model cannot be written like "
            "it. Load it with Transformers, write it with `save_pretrained`, and use that."
        )


def _changed(original: Tensor, present: Tensor) -> Tensor:
    """The original, unless more than the rounding of its loading sets the two apart."""
    if torch.equal(original.to(present.dtype), present):
        return original
    return rounded(present, original.dtype).clone(memory_format=torch.contiguous_format)


def _write_changed_settings(network: Any, origin: Origin, path: Path) -> None:
    """Such as a head that is no longer tied, or a vocabulary that a method has grown."""
    settings = settings_in(path)
    changes = {
        key: value
        for key, value in network.config.to_dict().items()
        if key not in (*_OF_LOADING, *origin.overridden)
        and value not in (origin.settings.get(key), settings.get(key))
    }
    # A language model may have been loaded from within a larger one.
    if changes and "text_config" in settings and "text_config" not in origin.settings:
        settings["text_config"] |= changes
    if changes:
        _write_json(path, settings | changes)


def _bare(name: str, prefix: str) -> str:
    """Older checkpoints lack the prefix, or have other names for a norm's parts."""
    name = name.replace("LayerNorm.gamma", "LayerNorm.weight")
    return name.replace("LayerNorm.beta", "LayerNorm.bias").removeprefix(prefix)


def _names_in(path: Path) -> list[str]:
    with safe_open(path, "pt") as file:
        return list(file.keys())


def _write_json(path: Path, settings: Mapping[str, Any]) -> None:
    write_text(path, json.dumps(settings, indent=2) + "\n")


def rounded(weights: Tensor, dtype: torch.dtype) -> Tensor:
    """To one of the two nearest values, with chances that make the mean exact.

    A step of training is often under half of bfloat16's spacing, and the nearest value would
    drop it. The draws are seeded, so that the same weights give the same file.
    """
    nearest = weights.to(dtype)
    if not dtype.is_floating_point or dtype.itemsize >= weights.dtype.itemsize:
        return nearest
    error = weights - nearest.to(weights.dtype)
    other = torch.nextafter(nearest, torch.where(error > 0, torch.inf, -torch.inf).to(dtype))
    chance = error / (other.to(weights.dtype) - nearest.to(weights.dtype))
    draws = torch.rand(weights.shape, generator=torch.Generator().manual_seed(0))
    return torch.where(draws.to(weights.device) < chance, other, nearest)
