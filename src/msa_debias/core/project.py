"""Find the files that ship with the package, and copy them into a study.

A study is the user's folder in which the workflow runs. `msa-debias init` sets it up.
"""

import shutil
from collections.abc import Iterable, Mapping
from pathlib import Path

from msa_debias.core.errors import InputError
from msa_debias.core.files import StrPath, atomic

STUDY_FILES = (".gitignore", "config.yaml", "config", "examples", "profiles", "resources")
"""The files that a study gets a copy of. The rules stay in the package, so upgrades reach them."""
STARTER = "workflow/study"
"""The folder with a study's Snakefile and README."""


def shipped(name: str = "") -> Path:
    """Return the path of a file that ships with the package, such as "config.yaml".

    A wheel keeps these files in its folder `template`. An editable installation uses the clone's.
    """
    package = Path(__file__).parents[1]
    if (package / "template").is_dir():
        return package / "template" / name
    return package.parents[1] / name


def init(directory: StrPath) -> list[Path]:
    """Make a directory into a study, by adding the files that it lacks.

    Nothing is overwritten. Return the existing files that differ from the shipped versions.
    """
    starter = {path.relative_to(shipped(STARTER)): path for path in _files_of(STARTER)}
    return [*_copy_missing(directory, starter), *add_missing(directory, STUDY_FILES)]


def add_missing(directory: StrPath, names: Iterable[str]) -> list[Path]:
    """Copy some shipped files and folders into a directory, in the way that `init` does."""
    files = (path for name in names for path in _files_of(name))
    return _copy_missing(directory, {path.relative_to(shipped()): path for path in files})


def _copy_missing(directory: StrPath, sources: Mapping[Path, Path]) -> list[Path]:
    differing = []
    try:
        for name, source in sources.items():
            destination = Path(directory, name)
            if not destination.exists():
                with atomic(destination) as draft:
                    shutil.copyfile(source, draft)
            elif destination.read_bytes() != source.read_bytes():
                differing.append(name)
    except OSError as error:
        raise InputError(
            f"Cannot write to {directory}: {error.strerror}. Choose another directory."
        ) from None
    return differing


def _files_of(name: str) -> list[Path]:
    paths = [shipped(name), *sorted(shipped(name).rglob("*"))]
    return [path for path in paths if path.is_file() and path.parent.name != "__pycache__"]
