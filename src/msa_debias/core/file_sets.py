"""Replace several files of a folder in one step, and leave its other files alone.

A rename replaces only one path at a time, and replacing the folder itself would put the user's
other files at risk. So each file first becomes a symbolic link that leads, through one shared
link, to a copy of its old content. Pointing the shared link at the new contents then changes all of
them at once. Finally, the new files replace the links. Wherever the process is killed, a reader
finds all the old contents or all the new ones.
"""

import errno
import shutil
from collections.abc import Mapping
from pathlib import Path

from filelock import FileLock

STAGING = ".msa-debias-partial"
CURRENT = Path(STAGING, "current")
_LINKS_UNSUPPORTED = (errno.EPERM, errno.EOPNOTSUPP, errno.ENOSYS)


def write_together(folder: Path, contents: Mapping[str, str]) -> None:
    """Write these texts to the files that their keys name, so that all change or none does."""
    folder.mkdir(parents=True, exist_ok=True)
    lock = folder / f"{STAGING}.lock"
    with FileLock(lock):
        try:
            _settle(folder)  # An earlier run may have been killed.
            _switch(folder, contents)
        finally:
            _settle(folder)
            lock.unlink(missing_ok=True)


def _switch(folder: Path, contents: Mapping[str, str]) -> None:
    """Stage the old and the new contents, link the files to the old, and redirect the link."""
    old, new, link = (folder / STAGING / name for name in ("old", "new", "link"))
    old.mkdir(parents=True)
    new.mkdir()
    for name, text in contents.items():
        (new / name).write_text(text, encoding="utf-8", newline="\n")
        if (folder / name).exists():
            shutil.copy2(folder / name, old / name)
    try:
        (folder / CURRENT).symlink_to(old.name)
    except OSError as error:
        if error.errno not in _LINKS_UNSUPPORTED:
            raise
        # On a file system without links, a kill can leave too few files, but never a mixture.
        for name in contents:
            (folder / name).unlink(missing_ok=True)
        for name in contents:
            (new / name).replace(folder / name)
        return
    for name in contents:
        link.symlink_to(CURRENT / name)
        link.replace(folder / name)
    link.symlink_to(new.name)
    link.replace(folder / CURRENT)


def _settle(folder: Path) -> None:
    """Replace each link by the file that it leads to, and remove the staging folder."""
    for path in sorted(folder.iterdir()):
        if path.is_symlink() and path.readlink() == CURRENT / path.name:
            if path.exists():
                path.resolve().replace(path)
            else:
                path.unlink()
    if (folder / STAGING).exists():
        shutil.rmtree(folder / STAGING)
