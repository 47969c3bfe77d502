"""Hash the content of a job's files and folders."""

import hashlib
import json
from functools import cache
from pathlib import Path

from msa_debias.core.files import StrPath, files_in, sha256, write_text

CACHE = Path(".snakemake/hashes")
"""The folder that remembers the hashes of large files. Deleting it costs only time."""
LARGE_FILE_BYTES = 1_000_000

Hashes = dict[str, str]
"""The SHA-256 of each file, by its path within a folder. A single file has the path "."."""


def hashes_of(path: StrPath) -> Hashes:
    """Return the SHA-256 of a file, or of each file in a folder."""
    return {file.relative_to(path).as_posix(): _hash_of(file) for file in files_in(path)}


def by_full_path(path: str, hashes: Hashes) -> dict[str, str]:
    """Return the hashes of a file or folder under the paths by which its files are opened."""
    return {Path(path, name).as_posix(): digest for name, digest in hashes.items()}


def _hash_of(file: Path) -> str:
    """Return a file's SHA-256, from the cache if the file is large and unchanged."""
    status = file.stat()
    if status.st_size < LARGE_FILE_BYTES:
        return sha256(file)
    # `cp -p` and `rsync` can set the time of modification, but nothing can set `st_ctime_ns`.
    state = [status.st_size, status.st_mtime_ns, status.st_ctime_ns, status.st_ino]
    return _cached_hash(json.dumps([str(file.absolute()), *state]), file)


@cache
def _cached_hash(state: str, file: Path) -> str:
    entry = CACHE / hashlib.sha256(state.encode()).hexdigest()
    if not entry.exists():
        write_text(entry, sha256(file))
    return entry.read_text(encoding="utf-8")
