"""Which files of a model's folder hold its weights, and which go along into a changed copy."""

import math
import os
import shutil
from collections.abc import Iterable
from contextlib import suppress
from fnmatch import fnmatch
from pathlib import Path
from typing import Any

from safetensors import SafetensorError, safe_open

from msa_debias.core.errors import InputError
from msa_debias.core.files import StrPath, files_in
from msa_debias.core.names import Dtype
from msa_debias.core.reading import read_json

WEIGHTS, INDEX, MODULES = "model.safetensors", "model.safetensors.index.json", "modules.json"
ERASER = "eraser.safetensors"
LEFT_OUT = (
    # Code and pickles, which can run whatever their author wants.
    *("*.py", "*.pyc", "*.ipynb", "*.sh", "*.so"),
    *("*.bin", "*.bin.index*.json", "*.pt", "*.pth", "*.pkl", "*.pickle", "*.ckpt", "*.joblib"),
    # Other copies of the weights, which would still be the original's.
    *("*.h5", "*.keras", "*.pb", "*.msgpack", "*.ot", "*.tflite", "*.gguf", "*.npz", "*.nemo"),
    *("*.onnx", "*.onnx_data", "*.mlmodel", "*.tar*", "*.zip", "consolidated*.safetensors"),
    *("onnx/*", "openvino/*", "coreml/*", "original/*", "checkpoint-*/*"),
)


def settings_in(path: Path) -> dict[str, Any]:
    settings = read_json(path)
    if not isinstance(settings, dict):
        raise InputError(f"{path} holds no settings. Write the model again with `save_pretrained`.")
    return settings


def weight_files(folder: StrPath) -> list[Path]:
    """Those that Transformers would load, whether or not they are there."""
    config = Path(folder, "config.json")
    name = settings_in(config).get("transformers_weights") if config.is_file() else None
    if name is None:
        is_sharded = Path(folder, INDEX).is_file() and not Path(folder, WEIGHTS).is_file()
        name = INDEX if is_sharded else WEIGHTS
    names = [name]
    if str(name).endswith(".safetensors.index.json"):
        names = sorted(set(settings_in(Path(folder, name)).get("weight_map", {}).values()))
    for one in (one for one in names if Path(one).is_absolute() or ".." in Path(one).parts):
        raise InputError(f"{folder} keeps weights outside itself, in {one}. Move them into it.")
    return [Path(folder, one) for one in names]


def megabytes_of(folder: str, dtype: Dtype) -> float:
    """What a model's weights take once they are loaded."""
    # For a folder that is yet to be made, this error makes Snakemake ask again later.
    os.stat(folder)  # noqa: PTH116
    count = 0
    for path in filter(Path.is_file, weight_files(folder)):
        # The job that loads a broken file says what is wrong with it.
        with suppress(SafetensorError), safe_open(path, "numpy") as file:
            count += sum(math.prod(file.get_slice(key).get_shape()) for key in file.offset_keys())
    return count * (4 if dtype == "float32" else 2) / 2**20


def module_folders(folder: StrPath) -> list[Path]:
    """Those of a sentence-transformers model's modules. The first has the network."""
    if not (listing := Path(folder, MODULES)).is_file():
        return [Path(folder)]
    try:
        paths = [Path(module["path"]) for module in read_json(listing)]
    except (KeyError, TypeError):
        paths = []
    if not paths or any(path.is_absolute() or ".." in path.parts for path in paths):
        raise InputError(
            f"{listing} does not give each module a `path` within the folder. Write the model "
            "again with sentence-transformers."
        )
    return [Path(folder, path) for path in paths]


def copy_files(origin: Path, names: Iterable[Path], folder: Path) -> None:
    for name in names:
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(origin / name, folder / name)


def carried(folder: StrPath) -> tuple[list[Path], list[Path]]:
    """The files that a copy has and those that it leaves out, each relative to the folder."""
    files, modules = files_in(folder), module_folders(folder)
    weights = {file for module in modules for file in weight_files(module)}
    # An eraser is no copy of the weights.
    weights.add(Path(folder, ERASER))
    copies = {file for file in files if file.suffix == ".safetensors"} - weights
    others = {file.parent for file in copies} - {Path(folder), *modules}
    kept: list[Path] = []
    left_out: list[Path] = []
    for file in [*files, *Path(folder).glob(".gitattributes")]:
        name = file.relative_to(folder)
        is_foreign = file in copies or not others.isdisjoint(file.parents)
        is_listed = any(fnmatch(name.as_posix(), pattern) for pattern in LEFT_OUT)
        (left_out if file not in weights and (is_foreign or is_listed) else kept).append(name)
    return kept, left_out
