"""The files that ship with the package, and a study's folder that starts from them."""

import re
import shutil
import sys
from collections.abc import Iterable, Mapping
from pathlib import Path

from msa_debias.core.errors import InputError
from msa_debias.core.files import StrPath, atomic

STUDY_FILES = (".gitignore", "config.yaml", "config", "examples", "profiles", "resources")
"""What a study gets its own copy of. The rules stay in the package, so that upgrades reach them."""
STARTER = "workflow/study"
"""The folder with a study's Snakefile and README."""


def shipped(name: str = "") -> Path:
    """A file of the workflow, in the wheel's copy or, if installed as editable, in the clone."""
    package = Path(__file__).parents[1]
    return (package / "template" if (package / "template").is_dir() else package.parents[1]) / name


def init(directory: StrPath) -> list[Path]:
    """Add the files that a study lacks. Return those that were there and differ, which stay."""
    starter = {path.relative_to(shipped(STARTER)): path for path in _files_of(STARTER)}
    return [*_copy_missing(directory, starter), *add_missing(directory, STUDY_FILES)]


def add_missing(directory: StrPath, names: Iterable[str]) -> list[Path]:
    """Do as `init` does for some of the shipped files and folders."""
    files = (path for name in names for path in _files_of(name))
    return _copy_missing(directory, {path.relative_to(shipped()): path for path in files})


def _copy_missing(directory: StrPath, sources: Mapping[Path, Path]) -> list[Path]:
    kept = []
    try:
        for name, source in sources.items():
            if not (destination := Path(directory, name)).exists():
                with atomic(destination) as draft:
                    shutil.copyfile(source, draft)
            elif destination.read_bytes() != source.read_bytes():
                kept.append(name)
    except OSError as error:
        raise InputError(
            f"Cannot write to {directory}: {error.strerror}. Choose another directory."
        ) from None
    return kept


def refuse_copied_rules() -> None:
    """A folder with its own copy of an earlier workflow would fail on some import of its rules."""
    rules = Path("workflow/rules/common.smk")
    text = rules.read_bytes() if "snakemake" in sys.modules and rules.is_file() else b""
    if re.search(rb"msa_debias\.(plan|configuration)\b", text):
        sys.exit(
            "Error: this folder has its own copy of an earlier workflow. Move `Snakefile` and "
            "`workflow/` out of it, and run `msa-debias init .` here. Your configs and results "
            "stay as they are."
        )


def _files_of(name: str) -> list[Path]:
    paths = [shipped(name), *sorted(shipped(name).rglob("*"))]
    return [path for path in paths if path.is_file() and path.parent.name != "__pycache__"]
