"""Save and load the files that pass between stages: Parquet, safetensors and JSON.

Each file records its kind and its format version. Loading checks both, and brings an earlier
version up to date through `migrations`. No file is a pickle.
"""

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
    "counterfactuals": 6,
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
"""The version in which each kind of file is written. All earlier versions can be read."""
# Where pandas keeps a table's metadata, so that `read_parquet` alone shows it.
_HEADER = b"PANDAS_ATTRS"

Record = TypeVar("Record")


def save_frame(path: StrPath, kind: str, frame: pd.DataFrame, header: object = None) -> None:
    """Write a table as Parquet. `header` is a dataclass of the values that hold for all rows."""
    stamped = {} if header is None else plain(header)
    stamped["format"] = _format(kind)
    table = pyarrow.Table.from_pandas(frame, preserve_index=False)
    table = table.replace_schema_metadata({**table.schema.metadata, _HEADER: json.dumps(stamped)})
    with atomic(path) as draft:
        pyarrow.parquet.write_table(table, draft, compression="zstd")


def load_frame(path: StrPath, kind: str) -> pd.DataFrame:
    """Read the rows that `save_frame` wrote."""
    version = _checked_version(path, kind, _header(path, kind))
    try:
        frame = pyarrow.parquet.read_table(path).to_pandas()
    except (OSError, ValueError) as error:
        raise _unreadable(path, kind, error) from None
    return migrated_frame(kind, version, frame)


def load_header(path: StrPath, kind: str, shape: type[Record]) -> Record:
    """Read the header that `save_frame` wrote as an instance of the class `shape`."""
    header = _header(path, kind)
    _checked_version(path, kind, header)
    return _validated(path, kind, shape, migrated_header(kind, header))


def save_arrays(
    path: StrPath, kind: str, arrays: Mapping[str, np.ndarray], notes: Mapping[str, str] = {}
) -> None:
    """Write safetensors, with `notes` in its metadata."""
    contiguous = {name: np.asarray(array, order="C") for name, array in arrays.items()}
    with atomic(path) as draft:
        safetensors.numpy.save_file(contiguous, draft, metadata={**notes, "format": _format(kind)})


def load_arrays(path: StrPath, kind: str) -> dict[str, np.ndarray]:
    """Read the arrays that `save_arrays` wrote."""
    try:
        with safetensors.safe_open(path, framework="numpy") as file:
            _checked_version(path, kind, file.metadata() or {})
            return {name: file.get_tensor(name) for name in file.offset_keys()}
    except (OSError, safetensors.SafetensorError) as error:
        raise _unreadable(path, kind, error) from None


def load_notes(path: StrPath) -> dict[str, str]:
    """Read the notes that `save_arrays` wrote, and the `format` beside them."""
    with safetensors.safe_open(path, framework="numpy") as file:
        return dict(file.metadata() or {})


@dataclass(frozen=True)
class StoredArrays:
    """A base for dataclasses of arrays, which are stored as safetensors.

    A subclass sets `KIND` to its key in `FORMAT_VERSIONS`. Text fields go into the metadata.
    """

    KIND: ClassVar[str]

    def save(self, path: StrPath) -> None:
        """Write this object to a safetensors file."""
        notes = {name: value for name, value in vars(self).items() if isinstance(value, str)}
        arrays = {name: value for name, value in vars(self).items() if name not in notes}
        save_arrays(path, self.KIND, arrays, notes)

    @classmethod
    def load(cls, path: StrPath) -> Self:
        """Read a file that `save` wrote. Raise an `InputError` if it is of another kind."""
        values: dict[str, Any] = {**load_arrays(path, cls.KIND), **load_notes(path)}
        names = {field.name for field in fields(cls)}
        return cls(**{name: value for name, value in values.items() if name in names})


def plain(record: object) -> dict[str, Any]:
    """Return a dataclass or a pydantic model as plain JSON data. NaN becomes None."""
    text = TypeAdapter(type(record)).dump_json(record, by_alias=True, exclude_unset=True)
    return dict(json.loads(text))


def save_record(path: StrPath, kind: str, record: object) -> None:
    """Write a dataclass or a pydantic model as JSON."""
    stamped = {"format": _format(kind), **plain(record)}
    write_text(path, json.dumps(stamped, indent=1, ensure_ascii=False) + "\n")


def load_record(path: StrPath, kind: str, shape: type[Record]) -> Record:
    """Read the JSON that `save_record` wrote, as an instance of `shape`."""
    record = read_json(path)
    if not isinstance(record, dict):
        raise _unreadable(path, kind, ValueError("it holds no JSON object"))
    version = _checked_version(path, kind, record)
    return _validated(path, kind, shape, migrated_record(kind, version, record))


def _header(path: StrPath, kind: str) -> dict[str, Any]:
    try:
        metadata = pyarrow.parquet.read_schema(path).metadata or {}
    except (OSError, ValueError) as error:
        raise _unreadable(path, kind, error) from None
    return dict(json.loads(metadata.get(_HEADER, "{}")))


def _validated(path: StrPath, kind: str, shape: type[Record], stored: dict[str, Any]) -> Record:
    """Return stored values as an instance of the class `shape`, or raise an `InputError`."""
    values = {key: value for key, value in stored.items() if key != "format"}
    try:
        return TypeAdapter(shape).validate_python(values)
    except ValidationError as error:
        first = error.errors()[0]
        place = ".".join(map(str, first["loc"]))
        raise _unreadable(path, kind, f"{place}: {first['msg']}") from None


def _format(kind: str) -> str:
    return f"msa-debias/{kind}/{FORMAT_VERSIONS[kind]}"


def _checked_version(path: StrPath, kind: str, metadata: Mapping[Any, Any]) -> int:
    """Return a file's format version. It is an error if the file is of another kind, or too new."""
    stored_kind, _, version = str(metadata.get("format")).rpartition("/")
    if stored_kind != f"msa-debias/{kind}":
        raise InputError(f"{path} is not an msa-debias {kind} file. Check the path.")
    if version not in map(str, range(1, FORMAT_VERSIONS[kind] + 1)):
        raise InputError(
            f"{path} has format version {version}, and this release reads up to version "
            f"{FORMAT_VERSIONS[kind]}. Upgrade msa-debias."
        )
    return int(version)


def _unreadable(path: StrPath, kind: str, error: object) -> InputError:
    return InputError(f"Cannot read the {kind} file {path} ({error}). Check the path or remake it.")
