"""The folder that `debias` writes, and where a run keeps its finished stages until then."""

import os
import shutil
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from fnmatch import fnmatch
from pathlib import Path
from tempfile import TemporaryDirectory

import filelock

from msa_debias.core.errors import InputError
from msa_debias.core.files import StrPath, files_in
from msa_debias.core.migrations import files_of_debias
from msa_debias.core.reading import read_json

RECORD, PAGE = "report.json", "report.html"


@dataclass(frozen=True)
class Destination:
    out: Path
    inputs: Sequence[StrPath]
    overwrite: bool

    @contextmanager
    def claimed(self) -> Iterator[None]:
        """For one run at a time. The system releases the lock if that run is killed."""
        self.require_free()
        path = self._beside("lock")
        try:
            path.parent.mkdir(parents=True, exist_ok=True)
            TemporaryDirectory(dir=path.parent, prefix=".partial-").cleanup()
            (lock := filelock.FileLock(path)).acquire(blocking=False)
        except filelock.Timeout:
            raise InputError(
                f"Another run is writing {self.out}. Wait for it, or give --out another folder."
            ) from None
        except OSError as error:
            raise self._unwritable(error.strerror) from None
        try:
            self.require_free()
            yield
        finally:
            # A run that stopped before its first stage leaves nothing.
            for folder in (*self._beside("unfinished").glob("*"), self._beside("unfinished")):
                with suppress(OSError):
                    folder.rmdir()
            path.unlink(missing_ok=True)
            lock.release()

    def require_free(self) -> None:
        """Before the work, and again after it."""
        out, hint = self.out, "Give --out a new folder."
        try:
            place, files = out.resolve(), self._files()
        except (OSError, RuntimeError) as error:
            raise self._unwritable(getattr(error, "strerror", error)) from None
        if place.exists() and not place.is_dir():
            raise InputError(f"{out} is a file, and is left as it is. {hint}")
        # A model's folder may consist of links to files that lie elsewhere.
        linked = (file for path in self.inputs for file in files_in(path) if file.is_symlink())
        for path in (Path.cwd(), *self.inputs, *linked):
            if Path(path).resolve().is_relative_to(place):
                raise InputError(f"{out} holds {path}, which is in use. {hint}")
        if os.path.ismount(place) or (place.exists() and not os.access(place, os.W_OK)):
            raise self._unwritable("it is a mount point or read-only, so it cannot be replaced")
        ours = self._our_files()
        for name in (name for name in files if not any(fnmatch(name, one) for one in ours)):
            raise InputError(
                f"{out} exists, and is left as it is: this command did not write its {name}. {hint}"
            )
        if self.has_a_model and not self.overwrite:
            raise InputError(
                f"{out} exists, and is left as it is. Give --out a new folder, or add --overwrite."
            )

    @property
    def has_a_model(self) -> bool:
        """And not just the report on one that was not kept."""
        return bool(set(self._files()) - {RECORD, PAGE})

    def stages(self, key: str) -> "Stages":
        """Only a run with the same `key` finds them."""
        folder = self._beside("unfinished") / key
        try:
            folder.mkdir(parents=True, exist_ok=True)
        except OSError as error:
            raise self._unwritable(error.strerror) from None
        return Stages(folder)

    def replace_with(self, folder: Path) -> None:
        """What was there goes only once its successor is in its place."""
        self.require_free()
        place, earlier = self.out.resolve(), folder.with_name("replaced")
        if place.exists():
            shutil.rmtree(earlier, ignore_errors=True)
            place.rename(earlier)
        try:
            folder.rename(place)
        finally:
            if earlier.exists() and not place.exists():
                earlier.rename(place)

    def _files(self) -> list[str]:
        return file_names_in(self.out) if self.out.is_dir() else []

    def _our_files(self) -> list[str]:
        """As patterns."""
        with suppress(InputError, KeyError, TypeError):
            record = read_json(self.out / RECORD)
            if record["verdict"] and record["origin"]:
                return [*files_of_debias(record), ".DS_Store"]
        return []

    def _beside(self, ending: str) -> Path:
        place = self.out.resolve()
        return place.with_name(f".{place.name}.{ending}")

    def _unwritable(self, cause: object) -> InputError:
        return InputError(f"Cannot write {self.out}: {cause}. Give --out another folder.")


@dataclass(frozen=True)
class Stages:
    folder: Path

    def empty(self, name: str) -> Path:
        """The place for a folder that each run writes anew."""
        shutil.rmtree(self.folder / name, ignore_errors=True)
        return self.folder / name

    def discard(self) -> None:
        """Those of runs with other settings stay, and can still be carried on."""
        shutil.rmtree(self.folder)


def file_names_in(folder: Path) -> list[str]:
    """Of its files and links, hidden or not."""
    found = (path for path in folder.rglob("*") if path.is_symlink() or not path.is_dir())
    return sorted(path.relative_to(folder).as_posix() for path in found)
