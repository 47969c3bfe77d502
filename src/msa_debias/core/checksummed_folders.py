"""Folders that a later run may reuse, with a checksum that shows that they are unchanged."""

import logging
import shutil
from collections.abc import Callable
from pathlib import Path

from msa_debias.core.files import files_in, fingerprint, write_text

log = logging.getLogger(__name__)


def is_intact(folder: Path) -> bool:
    """Return whether `make_once` made the folder, and no file has changed or gone since."""
    try:
        return _checksum_file(folder).read_bytes() == _checksum(folder).encode()
    except OSError:
        return False


def make_once(folder: Path, make: Callable[[Path], object]) -> str:
    """Have `make` write the folder unless it is intact, and return its checksum."""
    if not is_intact(folder):
        if folder.exists():
            log.info("%s is incomplete or damaged, so it is made again.", folder)
            shutil.rmtree(folder)
        make(folder)
        write_text(_checksum_file(folder), _checksum(folder))
    return _checksum_file(folder).read_text()


def _checksum_file(folder: Path) -> Path:
    return folder.with_name(f"{folder.name}.checksum")


def _checksum(folder: Path) -> str:
    files = {file.relative_to(folder).as_posix(): file for file in files_in(folder)}
    return fingerprint(list(files), files.values())
