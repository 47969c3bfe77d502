"""Check a file, or a model folder's weights, against a SHA-256."""

from collections.abc import Mapping
from pathlib import Path

from msa_debias.core.errors import InputError
from msa_debias.core.files import StrPath, sha256

WEIGHTS = "model.safetensors"


def verify(
    path: StrPath, checksum: str, *, origin: StrPath | None = None, known: Mapping[str, str] = {}
) -> None:
    """Stop unless the checksum matches. The message names `origin` if `path` is a copy of it.

    `known` has files' hashes that need not be computed again.
    """
    name = origin or path
    if Path(path).is_dir():
        path, name = Path(path, WEIGHTS), Path(name, WEIGHTS)
    seen = "no such file"
    if Path(path).is_file():
        seen = known.get(Path(path).as_posix()) or sha256(path)
    if seen != checksum.lower():
        raise InputError(
            f"Checksum mismatch for {name}: expected {checksum}, got {seen}. Restore the file "
            "(a deleted download is fetched again) or, if the change is meant, update its SHA-256 "
            "in the config."
        )
