"""Check a file, or a model folder's weights, against a SHA-256."""

import hashlib
from collections.abc import Mapping
from pathlib import Path

from msa_debias.core.errors import InputError
from msa_debias.core.files import StrPath, sha256
from msa_debias.core.model_files import weight_files


def verify(
    path: StrPath, checksum: str, *, origin: StrPath | None = None, known: Mapping[str, str] = {}
) -> None:
    """Stop unless the checksum matches. The message names `origin` if `path` is a copy of it.

    That of a sharded model is what `sha256sum model-*.safetensors | sha256sum` prints.
    `known` has files' hashes that need not be computed again.
    """
    files, name = [Path(path)], origin or path
    if Path(path).is_dir():
        files = weight_files(path)
        name = Path(name, files[0].name) if len(files) == 1 else f"the shards of {name}"
    seen = "no such file"
    if all(file.is_file() for file in files):
        hashes = {file.name: known.get(file.as_posix()) or sha256(file) for file in files}
        listing = "".join(f"{digest}  {shard}\n" for shard, digest in hashes.items())
        seen = hashes[files[0].name] if len(files) == 1 else _sha256_of(listing)
    if seen != checksum.lower():
        raise InputError(
            f"Checksum mismatch for {name}: expected {checksum}, got {seen}. Restore the file "
            "(a deleted download is fetched again) or, if the change is meant, update its SHA-256 "
            "in the config."
        )


def _sha256_of(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()
