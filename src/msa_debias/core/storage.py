"""Stored files. Each carries its kind and a format version, and none is a pickle."""

import json
from collections.abc import Mapping
from dataclasses import dataclass, fields
from typing import Any, ClassVar, Self

import numpy as np
import pandas as pd
import safetensors.numpy

from msa_debias.core.errors import InputError
from msa_debias.core.files import StrPath, atomic, write_text
from msa_debias.core.reading import read_json

FORMAT_VERSIONS = {
    "associations": 1,
    "benchmark": 1,
    "checkpoint": 1,
    "controls": 1,
    "counterfactuals": 3,
    "crows": 1,
    "diagnostics": 1,
    "embeddings": 2,
    "eraser": 3,
    "facts": 1,
    "held-out": 1,
    "mask-states": 1,
    "mentions": 1,
    "outputs": 1,
    "perplexity": 1,
    "provenance": 2,
    "scores": 2,
    "seat": 1,
    "sentence-states": 1,
    "stimuli": 1,
    "swapped-triplets": 2,
    "swaps": 1,
}


def save_frame(path: StrPath, kind: str, frame: pd.DataFrame) -> None:
    """Write Parquet. `frame.attrs` is stored too."""
    stamped = frame.copy(deep=False)
    stamped.attrs = {**frame.attrs, "format": _format(kind)}
    with atomic(path) as draft:
        stamped.to_parquet(draft, index=False, compression="zstd")


def load_frame(path: StrPath, kind: str, *, columns: list[str] | None = None) -> pd.DataFrame:
    try:
        frame = pd.read_parquet(path, columns=columns)
    except (OSError, ValueError) as error:
        raise _unreadable(path, kind, error) from None
    _check(path, kind, frame.attrs)
    return frame


def load_attrs(path: StrPath, kind: str) -> dict[Any, Any]:
    """A frame's `attrs`, without reading its rows."""
    return load_frame(path, kind, columns=[]).attrs


def save_arrays(
    path: StrPath, kind: str, arrays: Mapping[str, np.ndarray], notes: Mapping[str, str] = {}
) -> None:
    """Write safetensors, with `notes` in its metadata."""
    whole = {name: np.asarray(array, order="C") for name, array in arrays.items()}
    with atomic(path) as draft:
        safetensors.numpy.save_file(whole, draft, metadata={**notes, "format": _format(kind)})


def load_arrays(path: StrPath, kind: str) -> dict[str, np.ndarray]:
    try:
        with safetensors.safe_open(path, framework="numpy") as file:
            _check(path, kind, file.metadata() or {})
            return {name: file.get_tensor(name) for name in file.offset_keys()}
    except (OSError, safetensors.SafetensorError) as error:
        raise _unreadable(path, kind, error) from None


def load_notes(path: StrPath) -> dict[str, str]:
    with safetensors.safe_open(path, framework="numpy") as file:
        return dict(file.metadata() or {})


@dataclass(frozen=True)
class StoredArrays:
    """A dataclass of arrays that is stored as safetensors. Its text goes into the metadata."""

    KIND: ClassVar[str]

    def save(self, path: StrPath) -> None:
        notes = {name: value for name, value in vars(self).items() if isinstance(value, str)}
        arrays = {name: value for name, value in vars(self).items() if name not in notes}
        save_arrays(path, self.KIND, arrays, notes)

    @classmethod
    def load(cls, path: StrPath) -> Self:
        values: dict[str, Any] = {**load_arrays(path, cls.KIND), **load_notes(path)}
        return cls(**{one.name: values[one.name] for one in fields(cls) if one.name in values})


def save_record(path: StrPath, kind: str, record: Mapping[str, Any]) -> None:
    """Write JSON."""
    stamped = {"format": _format(kind), **record}
    write_text(path, json.dumps(stamped, indent=1, ensure_ascii=False) + "\n")


def load_record(path: StrPath, kind: str) -> dict[str, Any]:
    record: dict[str, Any] = read_json(path)
    _check(path, kind, record)
    return record


def _format(kind: str) -> str:
    return f"msa-debias/{kind}/{FORMAT_VERSIONS[kind]}"


def _check(path: StrPath, kind: str, metadata: Mapping[Any, Any]) -> None:
    family, _, version = str(metadata.get("format")).rpartition("/")
    if family != f"msa-debias/{kind}":
        raise InputError(f"{path} is not an msa-debias {kind} file. Check the path.")
    # So far, later versions only add fields that have defaults.
    if version not in map(str, range(1, FORMAT_VERSIONS[kind] + 1)):
        raise InputError(
            f"{path} has format version {version}, and this release reads up to version "
            f"{FORMAT_VERSIONS[kind]}. Upgrade msa-debias."
        )


def _unreadable(path: StrPath, kind: str, error: Exception) -> InputError:
    return InputError(f"Cannot read the {kind} file {path} ({error}). Check the path or remake it.")
