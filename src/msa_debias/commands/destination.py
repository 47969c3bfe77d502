"""The folder that `debias` writes, and where a run keeps its finished stages until then."""

import os
import shutil
from collections.abc import Iterable, Iterator, Sequence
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

RECORD = "report.json"
PAGE = "report.html"


def require_outside(out: StrPath, sources: Iterable[StrPath]) -> None:
    """Refuse an output within a folder of texts, where the next run would read it as a text."""
    for source in sources:
        if Path(source).is_dir() and Path(out).resolve().is_relative_to(Path(source).resolve()):
            raise InputError(f"{out} lies in {source}, which is read. Give --out another place.")


@dataclass(frozen=True)
class Destination:
    """The output folder of `debias`. It never replaces files that the command did not write."""

    out: Path
    inputs: Sequence[StrPath]
    """The files and folders that the run reads, none of which may lie within `out`."""
    overwrite: bool

    @contextmanager
    def claimed(self) -> Iterator[None]:
        """Lock the folder against other runs. The system releases the lock of a killed run."""
        self.require_free()
        path = self._beside("lock")
        try:
            path.parent.mkdir(parents=True, exist_ok=True)
            # Find out now, and not after training, whether a folder can be made here.
            TemporaryDirectory(dir=path.parent, prefix=".partial-").cleanup()
            lock = filelock.FileLock(path)
            lock.acquire(blocking=False)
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
            # Remove empty folders, so that a run that finished no stage leaves nothing behind.
            unfinished = self._beside("unfinished")
            for folder in (*unfinished.glob("*"), unfinished):
                with suppress(OSError):
                    folder.rmdir()
            path.unlink(missing_ok=True)
            lock.release()

    def require_free(self) -> None:
        """Raise an `InputError` unless the folder can be written without any loss."""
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
        patterns = self._written_patterns()
        foreign = [name for name in files if not any(fnmatch(name, known) for known in patterns)]
        if foreign:
            raise InputError(
                f"{out} exists, and is left as it is: this command did not write its "
                f"{foreign[0]}. {hint}"
            )
        if self.has_a_model and not self.overwrite:
            raise InputError(
                f"{out} exists, and is left as it is. Give --out a new folder, or add --overwrite."
            )

    @property
    def has_a_model(self) -> bool:
        """Whether the folder holds a model, and not just the report on one that was refused."""
        return bool(set(self._files()) - {RECORD, PAGE})

    def stages(self, key: str) -> "Stages":
        """Make or find the folder for a run's stages. Only a run with the same `key` shares it."""
        folder = self._beside("unfinished") / key
        try:
            folder.mkdir(parents=True, exist_ok=True)
        except OSError as error:
            raise self._unwritable(error.strerror) from None
        return Stages(folder)

    def replace_with(self, folder: Path) -> None:
        """Move a finished folder to `out`. If that fails, what was there is put back."""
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

    def _written_patterns(self) -> list[str]:
        """Return patterns for the files that an earlier run wrote here, as its record lists."""
        with suppress(InputError, KeyError, TypeError):
            record = read_json(self.out / RECORD)
            if record["verdict"] and record["origin"]:
                return [*files_of_debias(record), ".DS_Store"]
        return []

    def _beside(self, ending: str) -> Path:
        """Return a hidden path next to the output folder, such as `.out.lock`."""
        place = self.out.resolve()
        return place.with_name(f".{place.name}.{ending}")

    def _unwritable(self, cause: object) -> InputError:
        return InputError(f"Cannot write {self.out}: {cause}. Give --out another folder.")


@dataclass(frozen=True)
class Stages:
    """The folder in which a run stores its finished steps until it writes its output."""

    folder: Path

    def cleared(self, name: str) -> Path:
        """Delete a subfolder that each run writes anew, and return its path."""
        shutil.rmtree(self.folder / name, ignore_errors=True)
        return self.folder / name

    def discard(self) -> None:
        """Delete this run's stages. Those of runs with other settings stay, and can be resumed."""
        shutil.rmtree(self.folder)


def file_names_in(folder: Path) -> list[str]:
    """List the relative paths of all files and links in a folder, hidden ones included."""
    found = (path for path in folder.rglob("*") if path.is_symlink() or not path.is_dir())
    return sorted(path.relative_to(folder).as_posix() for path in found)
