"""Reading users' text, and writing files that are either whole or absent."""

import errno
import gzip
import hashlib
import json
import os
import tempfile
import zlib
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO, Any

import yaml

from msa_debias.errors import InputError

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


def read_lines(path: StrPath, *, cut_at: int | None = None) -> Iterator[str]:
    """Stream the lines of a UTF-8 file, which is gzipped if its name ends in `.gz`.

    Of a line with more than `cut_at` characters, only the first `cut_at + 1` are given.
    """
    opener = gzip.open if str(path).lower().endswith(".gz") else open
    try:
        with opener(path, "rt", encoding="utf-8-sig") as lines:
            yield from lines if cut_at is None else _cut(lines, cut_at + 1)
    except UnicodeDecodeError as error:
        near = error.object[max(error.start - 20, 0) : error.end + 20]
        raise InputError(
            f"{path} is not UTF-8 text, near {near!r}. Save it as plain UTF-8 text or, if it is "
            "gzipped, end its name in .gz."
        ) from None
    except (gzip.BadGzipFile, EOFError, zlib.error) as error:
        raise InputError(f"{path} is not a whole gzip file ({error}). Replace it.") from None
    except OSError as error:
        raise InputError(f"Cannot read {path}: {error.strerror}. Check the path.") from None


def read_text(path: StrPath) -> str:
    return "".join(read_lines(path))


def read_yaml(path: StrPath) -> dict[Any, Any]:
    try:
        document = yaml.safe_load(read_text(path))
    except yaml.YAMLError as error:
        cause = " ".join(str(error).split())
        raise InputError(f"{path} is not valid YAML ({cause}). Correct it there.") from None
    if not isinstance(document, dict):
        raise InputError(f"{path} has no keys at its top level. Follow the shipped file's form.")
    return document


def read_json(path: StrPath) -> Any:
    try:
        return json.loads(read_text(path))
    except json.JSONDecodeError as error:
        raise InputError(
            f"{path}, line {error.lineno}: not valid JSON ({error.msg}). Correct it there."
        ) from None


def sha256(path: StrPath) -> str:
    with Path(path).open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


def files_in(path: StrPath) -> list[Path]:
    """The file itself, or those of a folder that are not hidden."""
    if Path(path).is_file():
        return [Path(path)]
    return sorted(file for file in Path(path).glob("[!.]*") if file.is_file())


def fingerprint(settings: Any, paths: Iterable[StrPath]) -> str:
    """A short hash of plain data and of the contents of files and folders."""
    contents = [sha256(file) for path in paths for file in files_in(path)]
    return hashlib.sha256(json.dumps([settings, contents], sort_keys=True).encode()).hexdigest()[
        :16
    ]


def _cut(file: IO[str], size: int) -> Iterator[str]:
    while line := file.readline(size):
        yield line
        while line and not line.endswith("\n"):
            line = file.readline(size)
