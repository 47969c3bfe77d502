"""Where a run keeps its finished stages, until its folder is whole."""

import shutil
from collections.abc import Callable, Iterable
from pathlib import Path
from tempfile import TemporaryDirectory

from msa_debias.core.errors import InputError
from msa_debias.core.files import StrPath


def require_free(out: Path, inputs: Iterable[StrPath], *, overwrite: bool) -> None:
    """Before the work, and again after it."""
    if out.is_file():
        raise InputError(f"{out} is a file, and is left as it is. Give --out a new folder.")
    for path in (Path.cwd(), *inputs):
        if Path(path).resolve().is_relative_to(out.resolve()):
            raise InputError(f"{out} holds {path}, which is in use. Give --out a new folder.")
    if out.is_dir() and any(out.iterdir()) and not overwrite:
        raise InputError(
            f"{out} exists, and is left as it is. Give --out a new folder, or add --overwrite."
        )


class Unfinished:
    """A hidden folder beside `out`. Only a run with the same `key` finds its stages."""

    def __init__(self, out: Path, key: str) -> None:
        self.out = out.resolve()
        self._root = self.out.with_name(f".{self.out.name}.unfinished")
        self.folder = self._root / key
        try:
            self.folder.mkdir(parents=True, exist_ok=True)
        except OSError as error:
            raise InputError(
                f"Cannot write beside {out}: {error.strerror}. Give --out another folder."
            ) from None

    def once(self, name: str, make: Callable[[Path], object]) -> Path:
        """`make` writes the path atomically, unless an earlier run did."""
        if not (path := self.folder / name).exists():
            make(path)
        return path

    def finish(self, folder: Path) -> None:
        """What was at `out` goes only once its successor is there."""
        with TemporaryDirectory(dir=self._root) as old:
            if self.out.exists():
                self.out.rename(Path(old, "replaced"))
            folder.rename(self.out)
        shutil.rmtree(self._root)
