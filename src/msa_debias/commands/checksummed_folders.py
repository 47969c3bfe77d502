"""Folders that a later run may reuse, with a checksum that shows that they are unchanged."""

import logging
import shutil
from collections.abc import Callable, Collection
from pathlib import Path

from msa_debias.core.files import files_in, fingerprint, write_text

log = logging.getLogger(__name__)


def is_intact(folder: Path, ignoring: Collection[str] = ()) -> bool:
    """Return whether `make_once` made the folder, and no file has changed or gone since."""
    try:
        return _checksum_file(folder).read_bytes() == _checksum(folder, ignoring).encode()
    except OSError:
        return False


def make_once(folder: Path, make: Callable[[Path], object], ignoring: Collection[str] = ()) -> str:
    """Have `make` write the folder unless it is intact, and return its checksum.

    The files named in `ignoring` may be added or changed later.
    """
    if not is_intact(folder, ignoring):
        if folder.exists():
            log.info("%s is incomplete or damaged, so it is made again.", folder)
            shutil.rmtree(folder)
        make(folder)
        write_text(_checksum_file(folder), _checksum(folder, ignoring))
    return _checksum_file(folder).read_text()


def _checksum_file(folder: Path) -> Path:
    return folder.with_name(f"{folder.name}.checksum")


def _checksum(folder: Path, ignoring: Collection[str]) -> str:
    files = {file.relative_to(folder).as_posix(): file for file in files_in(folder)}
    names = [name for name in files if name not in ignoring]
    return fingerprint(names, [files[name] for name in names])
