"""Write a model whose change from its original is multiplied by a strength.

It works on the saved files, one at a time. So it needs no model in memory, keeps each tensor's name
and type, and treats all kinds of model and all their modules alike.
"""

import shutil
from pathlib import Path

import torch
from safetensors import safe_open
from safetensors.torch import load_file, save_file

from msa_debias.core.errors import InputError
from msa_debias.core.files import StrPath, atomic
from msa_debias.models.checkpoints.saving import rounded


def write_scaled(original: StrPath, trained: StrPath, strength: float, folder: StrPath) -> None:
    """Copy the trained model to a new folder, with the weights original + strength × change.

    The same arguments always give the same files.
    """

    def copy(source: str, destination: str) -> None:
        if strength == 1 or not source.endswith(".safetensors"):
            shutil.copyfile(source, destination)
        else:
            earlier = Path(original, Path(source).relative_to(trained))
            _write_scaled_file(earlier, source, strength, destination)

    with atomic(folder) as draft:
        shutil.copytree(trained, draft, copy_function=copy)


def _write_scaled_file(original: Path, trained: str, strength: float, destination: str) -> None:
    before = load_file(original) if original.is_file() else {}
    tensors = load_file(trained)
    for name, after in tensors.items():
        if name not in before or before[name].shape != after.shape:
            raise InputError(
                f"The method added or reshaped the weight {name}, so its change cannot be scaled. "
                "Set its strength to 1."
            )
        if not torch.equal(before[name], after):
            scaled = torch.lerp(before[name].float(), after.float(), strength)
            tensors[name] = rounded(scaled, after.dtype)
    with safe_open(trained, "pt") as file:
        save_file(tensors, destination, file.metadata())
