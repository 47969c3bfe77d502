"""Stored files. Each carries its kind and a format version, and none is a pickle."""

import json
from collections.abc import Mapping
from dataclasses import dataclass, fields
from typing import Any, ClassVar, Self, TypeVar

import numpy as np
import pandas as pd
import pyarrow.parquet
import safetensors.numpy
from pydantic import TypeAdapter, ValidationError

from msa_debias.core.errors import InputError
from msa_debias.core.files import StrPath, atomic, write_text
from msa_debias.core.migrations import migrated_frame, migrated_header, migrated_record
from msa_debias.core.reading import read_json

FORMAT_VERSIONS = {
    "associations": 1,
    "benchmark": 1,
    "checkpoint": 1,
    "controls": 1,
    "counterfactuals": 5,
    "crows": 1,
    "diagnostics": 1,
    "embeddings": 2,
    "eraser": 3,
    "facts": 1,
    "held-out": 1,
    "mask-states": 1,
    "mentions": 1,
    "perplexity": 1,
    "provenance": 2,
    "record": 1,
    "scores": 2,
    "seat": 1,
    "sentence-states": 1,
    "stimuli": 1,
    "swapped-triplets": 2,
    "swaps": 1,
    "verdicts": 1,
}
# Where pandas keeps a table's metadata, so that `read_parquet` alone shows it.
_HEADER = b"PANDAS_ATTRS"

Record = TypeVar("Record")


def save_frame(path: StrPath, kind: str, frame: pd.DataFrame, header: object = None) -> None:
    """Write Parquet. The `header` is a dataclass of what holds for all rows."""
    stamped = {**({} if header is None else plain(header)), "format": _format(kind)}
    table = pyarrow.Table.from_pandas(frame, preserve_index=False)
    table = table.replace_schema_metadata({**table.schema.metadata, _HEADER: json.dumps(stamped)})
    with atomic(path) as draft:
        pyarrow.parquet.write_table(table, draft, compression="zstd")


def load_frame(path: StrPath, kind: str) -> pd.DataFrame:
    version = _checked_version(path, kind, _header(path, kind))
    try:
        frame = pyarrow.parquet.read_table(path).to_pandas()
    except (OSError, ValueError) as error:
        raise _unreadable(path, kind, error) from None
    return migrated_frame(kind, version, frame)


def load_header(path: StrPath, kind: str, shape: type[Record]) -> Record:
    """A Parquet file's, without reading its rows."""
    _checked_version(path, kind, header := _header(path, kind))
    return _validated(path, kind, shape, migrated_header(kind, header))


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
            _checked_version(path, kind, file.metadata() or {})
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


def plain(record: object) -> dict[str, Any]:
    """A dataclass or a pydantic model, as JSON holds it. NaN becomes null."""
    text = TypeAdapter(type(record)).dump_json(record, by_alias=True, exclude_unset=True)
    return dict(json.loads(text))


def save_record(path: StrPath, kind: str, record: object) -> None:
    """Write a dataclass or a pydantic model as JSON."""
    stamped = {"format": _format(kind), **plain(record)}
    write_text(path, json.dumps(stamped, indent=1, ensure_ascii=False) + "\n")


def load_record(path: StrPath, kind: str, shape: type[Record]) -> Record:
    version = _checked_version(path, kind, record := read_json(path))
    return _validated(path, kind, shape, migrated_record(kind, version, record))


def _header(path: StrPath, kind: str) -> dict[str, Any]:
    try:
        metadata = pyarrow.parquet.read_schema(path).metadata or {}
    except (OSError, ValueError) as error:
        raise _unreadable(path, kind, error) from None
    return dict(json.loads(metadata.get(_HEADER, "{}")))


def _validated(path: StrPath, kind: str, shape: type[Record], fields: dict[str, Any]) -> Record:
    try:
        return TypeAdapter(shape).validate_python(
            {k: v for k, v in fields.items() if k != "format"}
        )
    except ValidationError as error:
        first = error.errors()[0]
        raise _unreadable(
            path, kind, f"{'.'.join(map(str, first['loc']))}: {first['msg']}"
        ) from None


def _format(kind: str) -> str:
    return f"msa-debias/{kind}/{FORMAT_VERSIONS[kind]}"


def _checked_version(path: StrPath, kind: str, metadata: Mapping[Any, Any]) -> int:
    family, _, version = str(metadata.get("format")).rpartition("/")
    if family != f"msa-debias/{kind}":
        raise InputError(f"{path} is not an msa-debias {kind} file. Check the path.")
    if version not in map(str, range(1, FORMAT_VERSIONS[kind] + 1)):
        raise InputError(
            f"{path} has format version {version}, and this release reads up to version "
            f"{FORMAT_VERSIONS[kind]}. Upgrade msa-debias."
        )
    return int(version)


def _unreadable(path: StrPath, kind: str, error: object) -> InputError:
    return InputError(f"Cannot read the {kind} file {path} ({error}). Check the path or remake it.")
