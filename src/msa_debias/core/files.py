"""Write files so that they are either whole or absent, and hash them."""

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
            with_usual_mode = Path(scratch, ".usual")
            with_usual_mode.touch()
            for file in files_in(draft):
                shutil.copymode(with_usual_mode, file)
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
    """Write a UTF-8 file in one step, and make its folder if that is missing."""
    with atomic(path) as draft:
        draft.write_text(text, encoding="utf-8", newline="\n")


def sha256(path: StrPath) -> str:
    """Return the SHA-256 of a file's contents, in hexadecimal."""
    with Path(path).open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


def files_in(path: StrPath) -> list[Path]:
    """Return the file itself or, for a folder, all files below it that are not hidden."""
    if Path(path).is_file():
        return [Path(path)]
    # Unlike `Path.rglob`, it follows links to folders.
    names = glob.iglob("**", root_dir=path, recursive=True)  # noqa: PTH207
    paths = [Path(path, name) for name in names]
    return sorted(file for file in paths if file.is_file())


def fingerprint(settings: Any, paths: Iterable[StrPath]) -> str:
    """Return a short hash of some JSON data and of the contents of files and folders.

    The names within a folder count too, as they may be its texts' labels.
    """
    contents = [
        (str(file.relative_to(path)), sha256(file)) if Path(path).is_dir() else sha256(file)
        for path in paths
        for file in files_in(path)
    ]
    text = json.dumps([settings, contents], sort_keys=True)
    return hashlib.sha256(text.encode()).hexdigest()[:16]
