"""The content of a file or folder from outside the run, and a marker of when it last changed.

A time stamp says neither: `cp -p` brings an old one, and `touch` a new one. So a rule ignores that
of the file, and reads its marker's. A file is hashed again only when its entry in the file system
has changed, which no copy can hide, and for the first time by a job and not by a dry run.
"""

import hashlib
import json
import os
import time
from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import Any

from msa_debias.core.files import StrPath, atomic, files_in, sha256

FOLDER = Path(".snakemake/markers")


@dataclass(frozen=True)
class _Memo:
    entries: dict[str, list[int]] = field(default_factory=dict)
    """Each file's size, times and inode."""
    hashes: dict[str, str] = field(default_factory=dict)


def is_outside(path: str, results: str) -> bool:
    """Whether a job's input is neither one of the run's `results` nor a marker."""
    return not any(Path(path).is_relative_to(folder) for folder in (results, FOLDER))


def marker_of(path: StrPath) -> str:
    """A file that is as old as the last change to the content. `path` may be absent yet."""
    return _refreshed(path, hashing=False)[0].as_posix()


def hashes_of(path: StrPath) -> dict[str, str]:
    """The SHA-256 of a file, or of each file in a folder."""
    return _refreshed(path, hashing=True)[1]


def _refreshed(path: StrPath, *, hashing: bool) -> tuple[Path, dict[str, str]]:
    key = hashlib.sha256(os.fsencode(os.path.normpath(path))).hexdigest()[:16]
    # In a folder of their own: Snakemake lists a folder once, and misses what is added later.
    marker, memo = FOLDER / key / "marker", FOLDER / key / "memo.json"
    known = _Memo()
    if is_known := marker.exists() and memo.exists():
        known = _Memo(**json.loads(memo.read_text(encoding="utf-8")))
    stats = {file.as_posix(): file.stat() for file in files_in(path)}
    entries = {
        name: [stat.st_size, stat.st_mtime_ns, stat.st_ctime_ns, stat.st_ino]
        for name, stat in stats.items()
    }
    is_as_seen = entries == known.entries and (known.hashes or not hashing)
    # A deleted download keeps its marker, so that it outdates nothing.
    if is_known and (is_as_seen or not entries):
        return marker, known.hashes

    hashes = {}
    for name, entry in entries.items() if hashing or known.hashes else ():
        is_kept = entry == known.entries.get(name) and name in known.hashes
        hashes[name] = known.hashes[name] if is_kept else sha256(name)

    changed_ns = time.time_ns()
    if not is_known:
        changed_ns = min(changed_ns, max((stat.st_mtime_ns for stat in stats.values()), default=0))
    elif _is_same(known, entries, hashes):
        changed_ns = marker.stat().st_mtime_ns
    # Snakemake compares a small file's content too, so a change that is undone reruns nothing.
    _write(marker, hashes, changed_ns)
    _write(memo, asdict(_Memo(entries, hashes)), time.time_ns())
    return marker, hashes


def _is_same(known: _Memo, entries: dict[str, list[int]], hashes: dict[str, str]) -> bool:
    if known.hashes:
        return hashes == known.hashes
    # Nothing has read it yet, and it has only arrived or is as it was.
    return known.entries in ({}, entries)


def _write(path: Path, content: Any, modified_ns: int) -> None:
    with atomic(path) as draft:
        draft.write_text(json.dumps(content), encoding="utf-8")
        os.utime(draft, ns=(modified_ns, modified_ns))
