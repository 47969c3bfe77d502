"""Which of the library's modules a piece of code uses, so that an edit reruns just its users."""

import ast
import hashlib
import re
from collections.abc import Iterator
from functools import cache
from pathlib import Path

PACKAGE = Path(__file__).parent

_IMPORT = re.compile(r"^ *((?:from|import) msa_debias[\w. ,]*(?:\([^)]*\))?)", re.MULTILINE)


def code_digest(*files: Path) -> str:
    """A hash of the modules that `files` are or import. It does not depend on where they are."""
    digest = hashlib.sha256()
    for path in sorted(modules_used(*files)):
        digest.update(f"{path.relative_to(PACKAGE).as_posix()}\0{_source(path)}\0".encode())
    return digest.hexdigest()[:16]


def modules_used(*files: Path) -> set[Path]:
    seen: set[Path] = set()
    waiting = list(files)
    while waiting:
        if (path := waiting.pop()) not in seen:
            seen.add(path)
            waiting += _imports(path)
    return {path for path in seen if path.is_relative_to(PACKAGE)}


def module_files(name: str) -> list[Path]:
    """The library's module of this dotted name, or nothing if it is not one."""
    package, *parts = name.split(".")
    path = PACKAGE.joinpath(*parts).with_suffix(".py")
    return [path] if package == PACKAGE.name and parts and path.is_file() else []


@cache
def _imports(path: Path) -> list[Path]:
    return [file for name in _imported_names(_source(path)) for file in module_files(name)]


def _imported_names(source: str) -> Iterator[str]:
    # Parsing whole modules would add half a second to every start of the workflow.
    for node in ast.parse("\n".join(_IMPORT.findall(source))).body:
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom) and node.module:
            yield node.module
            yield from (f"{node.module}.{alias.name}" for alias in node.names)


@cache
def _source(path: Path) -> str:
    return path.read_text(encoding="utf-8-sig")
