"""List the files in a model's folder: its weights, and the others that a copy of it needs."""

import math
import os
import shutil
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path
from typing import Any, NamedTuple

from safetensors import SafetensorError, safe_open

from msa_debias.core.errors import InputError
from msa_debias.core.files import StrPath
from msa_debias.core.names import Dtype
from msa_debias.core.reading import read_json

WEIGHTS = "model.safetensors"
INDEX = "model.safetensors.index.json"
MODULES = "modules.json"
ERASER = "eraser.safetensors"
CLASSIFIER_HEADS = {
    "config_setfit.json": "SetFit",
    "model_head.pkl": "SetFit",
    "pipeline.skops": "Model2Vec",
}
"""Files by which another library adds a head to an embedding model, which is then refused."""
_MODULE_FILES = (
    *("config.json", "generation_config.json", "adapter_config.json", ERASER, *CLASSIFIER_HEADS),
    # Tokenizers and processors.
    *("tokenizer.json", "tokenizer_config.json", "special_tokens_map.json", "added_tokens.json"),
    *("vocab.txt", "vocab.json", "merges.txt", "tokenizer.model", "tiktoken.model", "tekken.json"),
    *("spiece.model", "spm.model", "sentencepiece.model", "sentencepiece.bpe.model"),
    *("chat_template.jinja", "chat_template.json", "additional_chat_templates/*.jinja"),
    *("processor_config.json", "preprocessor_config.json", "video_preprocessor_config.json"),
    # sentence-transformers.
    *(MODULES, "config_sentence_transformers.json", "router_config.json"),
    *("lstm_config.json", "cnn_config.json"),
    *(
        f"sentence_{name}_config.json"
        for name in ("bert", "roberta", "distilbert", "camembert", "albert", "xlm-roberta", "xlnet")
    ),
)
"""The files beside its weights that the libraries read from a module's folder."""
_LICENCES = (
    *("LICENSE", "LICENCE", "License", "license", "COPYING", "NOTICE", "USE_POLICY"),
    *("LICENSE-MODEL", "LICENSE_MODEL", "MODEL_LICENSE", "LICENSE-CODE"),
)
_DOCUMENTS = (
    *("README.md", "README.original.md", ".gitattributes"),
    *(name + suffix for name in _LICENCES for suffix in ("", ".md", ".txt")),
)
# A download from the hub skips these patterns. `files_to_copy` then selects among the other files.
LEFT_OUT = (
    # Code and pickles, which can run whatever their author wants.
    *("*.py", "*.pyc", "*.ipynb", "*.sh", "*.so"),
    *("*.bin", "*.bin.index*.json", "*.pt", "*.pth", "*.pickle", "*.ckpt", "*.joblib"),
    # Other copies of the weights, which would still be the original's.
    *("*.h5", "*.keras", "*.pb", "*.msgpack", "*.ot", "*.tflite", "*.gguf", "*.npz", "*.nemo"),
    *("*.onnx", "*.onnx_data", "*.mlmodel", "*.tar*", "*.zip", "consolidated*.safetensors"),
    *("onnx/*", "openvino/*", "coreml/*", "original/*", "checkpoint-*/*"),
)


def settings_in(path: Path) -> dict[str, Any]:
    """Read a JSON file of settings, and refuse one that holds no object."""
    settings = read_json(path)
    if not isinstance(settings, dict):
        raise InputError(f"{path} holds no settings. Write the model again with `save_pretrained`.")
    return settings


def optional_settings(folder: StrPath, name: str = "config.json") -> dict[str, Any]:
    """Read a JSON file of settings, or return an empty dictionary if the folder lacks it."""
    return settings_in(path) if (path := Path(folder, name)).is_file() else {}


def weight_files(folder: StrPath) -> list[Path]:
    """List the files of weights that Transformers would load, whether or not they exist."""
    entry = _weights_entry(folder)
    names = [entry]
    if entry.endswith(".safetensors.index.json"):
        names = sorted(set(settings_in(Path(folder, entry)).get("weight_map", {}).values()))
    for name in names:
        if Path(name).is_absolute() or ".." in Path(name).parts:
            raise InputError(
                f"{folder} keeps weights outside itself, in {name}. Move them into it."
            )
    return [Path(folder, name) for name in names]


def _weights_entry(folder: StrPath) -> str:
    """Return the name of the file of weights, or of the index of their shards."""
    is_sharded = Path(folder, INDEX).is_file() and not Path(folder, WEIGHTS).is_file()
    named = optional_settings(folder).get("transformers_weights")
    return str(named or (INDEX if is_sharded else WEIGHTS))


def megabytes_of(folder: str, dtype: Dtype) -> float:
    """Return the memory that a model's weights take once they are loaded, in MiB."""
    # If the folder does not exist yet, the FileNotFoundError makes Snakemake ask again later.
    os.stat(folder)  # noqa: PTH116
    count = 0
    for path in filter(Path.is_file, weight_files(folder)):
        # The job that loads a broken file says what is wrong with it.
        with suppress(SafetensorError), safe_open(path, "numpy") as file:
            count += sum(math.prod(file.get_slice(key).get_shape()) for key in file.offset_keys())
    return count * (4 if dtype == "float32" else 2) / 2**20


class Module(NamedTuple):
    """A part of a sentence-transformers model. Any other model is a single Transformer."""

    folder: Path
    type: str = "sentence_transformers.Transformer"

    @property
    def name(self) -> str:
        return self.type.rpartition(".")[2]

    @property
    def is_built_in(self) -> bool:
        return self.type.startswith("sentence_transformers.")

    @property
    def is_transformer(self) -> bool:
        return self.name in ("Transformer", "CLIPModel")


def modules_in(folder: StrPath) -> list[Module]:
    """List a model's modules in their order. Those of a Router's routes follow the Router."""
    if not (listing := Path(folder, MODULES)).is_file():
        return [Module(Path(folder))]
    try:
        entries = [(entry["path"], entry["type"]) for entry in read_json(listing)]
        return _listed_modules(Path(folder), entries)
    except (AttributeError, KeyError, TypeError, RecursionError):
        raise InputError(
            f"{listing} does not give each module a `type` and a `path` within the folder. Write "
            "the model again with sentence-transformers."
        ) from None


def _listed_modules(folder: Path, entries: list[tuple[str, str]]) -> list[Module]:
    if not entries or any(Path(path).anchor or ".." in Path(path).parts for path, _ in entries):
        raise KeyError("path")
    modules = []
    for path, kind in entries:
        modules.append(module := Module(folder / path, kind))
        if module.name not in ("Router", "Asym"):
            continue
        router = optional_settings(module.folder, "router_config.json")
        # While a run is planned, only a hub model's top-level config files are downloaded.
        if router := router or optional_settings(module.folder):
            names = dict.fromkeys(name for route in router["structure"].values() for name in route)
            routed = [(name, router["types"][name]) for name in names]
            modules += _listed_modules(module.folder, routed)
    return modules


def copy_files(origin: Path, names: Iterable[Path], folder: Path) -> None:
    """Copy the files with these relative names from `origin` into `folder`."""
    for name in names:
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(origin / name, folder / name)


def files_to_copy(folder: StrPath) -> tuple[list[Path], list[Path]]:
    """Return the files that a copy of the model gets, and the other entries that it does not.

    All paths are relative to the folder. Only files with known names are copied, because people
    keep private texts, logs and reports in a model's folder, and then upload the copy.
    """
    root, module_folders = Path(folder), {module.folder for module in modules_in(folder)}
    files = {
        path
        for directory in (root, *module_folders)
        for name in _MODULE_FILES
        for path in directory.glob(name)
    }
    for directory in module_folders:
        files |= {directory / _weights_entry(directory), *weight_files(directory)}
    # In the hub's cache every file is a link. Elsewhere, a linked document is someone else's.
    is_all_links = all(path.is_symlink() for path in files if path.is_file())
    entries = [path for directory in {root, *module_folders} for path in directory.glob("*")]
    files |= {
        path
        for path in entries
        if path.parent == root and path.name in _DOCUMENTS
        if is_all_links or not path.is_symlink()
    }
    kept = sorted(path.relative_to(root) for path in files if path.is_file())
    used = {*kept, *(parent for path in kept for parent in path.parents)}
    others = {
        path.relative_to(root)
        for path in entries
        if path not in module_folders and not path.name.startswith(".")
    }
    return kept, sorted(others - used)
