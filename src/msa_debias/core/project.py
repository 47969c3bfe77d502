"""Start a working directory from the workflow that came with the package."""

import shutil
from pathlib import Path

from msa_debias.core.errors import InputError
from msa_debias.core.files import StrPath, atomic

# pyproject.toml packs the same names into a wheel.
CONTENTS = (
    ".gitignore",
    "Snakefile",
    "config.yaml",
    "config",
    "examples",
    "profiles",
    "resources",
    "workflow",
)


def init(directory: StrPath) -> None:
    """Copy the workflow. Nothing is written if a file of the user's would be replaced."""
    origin = shipped()
    files = [
        path.relative_to(origin)
        for name in CONTENTS
        for path in [origin / name, *sorted((origin / name).rglob("*"))]
        if path.is_file() and "__pycache__" not in path.relative_to(origin).parts
    ]
    try:
        new = [file for file in files if not Path(directory, file).exists()]
        for file in files:
            ours, theirs = origin / file, Path(directory, file)
            if (
                file not in new
                and file.name != ".gitignore"
                and theirs.read_bytes() != ours.read_bytes()
            ):
                raise InputError(
                    f"{theirs} exists and differs from this release's, so nothing was written. "
                    "Choose another directory, or move that file away."
                )
        for file in new:
            with atomic(Path(directory, file)) as draft:
                shutil.copyfile(origin / file, draft)
    except OSError as error:
        raise InputError(
            f"Cannot write to {directory}: {error.strerror}. Choose another directory."
        ) from None


def shipped(name: str = "") -> Path:
    """A file of the workflow, in the wheel's copy or, if installed as editable, in the clone."""
    package = Path(__file__).parents[1]
    return (package / "template" if (package / "template").is_dir() else package.parents[1]) / name
