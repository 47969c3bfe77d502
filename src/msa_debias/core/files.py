"""Writing files that are either whole or absent, and hashing them."""

import errno
import glob
import hashlib
import json
import os
import shutil
import tempfile
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from msa_debias.core.errors import InputError

StrPath = str | Path

_NO_ROOM = [os.strerror(code) for code in (errno.ENOSPC, errno.EDQUOT, errno.EFBIG)]


@contextmanager
def atomic(destination: StrPath) -> Iterator[Path]:
    """Yield a path for a new file or folder, moved to `destination` only if the block succeeds."""
    destination = Path(destination)
    try:
        destination.parent.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(dir=destination.parent, prefix=".partial-") as scratch:
            draft = Path(scratch, destination.name)
            yield draft
            # safetensors writes files that only their owner can read.
            (usual := Path(scratch, ".usual")).touch()
            for file in files_in(draft):
                shutil.copymode(usual, file)
            draft.replace(destination)
    # Libraries written in Rust and C++ report a full disk in exceptions of their own.
    except Exception as error:
        for reason in _NO_ROOM:
            if reason in str(error):
                raise InputError(
                    f"Cannot write {destination}: {reason}. Free some space and run the same "
                    "command again. What was finished is kept."
                ) from None
        raise


def write_text(path: StrPath, text: str) -> None:
    with atomic(path) as draft:
        draft.write_text(text, encoding="utf-8", newline="\n")


def sha256(path: StrPath) -> str:
    with Path(path).open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


def files_in(path: StrPath) -> list[Path]:
    """The file itself, or those of a folder and its subfolders that are not hidden."""
    if Path(path).is_file():
        return [Path(path)]
    # Unlike `Path.rglob`, it follows links to folders.
    names = glob.iglob("**", root_dir=path, recursive=True)  # noqa: PTH207
    return sorted(file for name in names if (file := Path(path, name)).is_file())


def fingerprint(settings: Any, paths: Iterable[StrPath]) -> str:
    """A short hash of plain data and of the contents of files and folders."""
    contents = [sha256(file) for path in paths for file in files_in(path)]
    return hashlib.sha256(json.dumps([settings, contents], sort_keys=True).encode()).hexdigest()[
        :16
    ]
