"""Which source files a piece of code uses, so that an edit reruns just its users."""

import ast
import hashlib
import sys
from collections.abc import Collection, Iterable, Iterator
from functools import cache
from importlib.util import find_spec
from pathlib import Path

from msa_debias.aliases import homes_of
from msa_debias.core.importing import PACKAGE, is_installed

# These carry data, settings and messages, and decide no result. Every stored format stays readable,
# so a new one outdates nothing.
INERT = frozenset(
    PACKAGE / f"{name}.py"
    for name in (
        *("aliases", "download/checksums"),
        *(f"core/{one}" for one in ("errors", "files", "gpus", "progress", "project", "storage")),
        *(
            f"core/{one}"
            for one in ("contents", "cuda", "importing", "names", "plugin", "settings")
        ),
    )
)


def code_digest(*files: Path, without: Collection[Path] = ()) -> str:
    """A hash of `files` and all that they import. It does not depend on where they are."""
    sources = sorted((path.name, _source(path)) for path in modules_used(*files, without=without))
    return hashlib.sha256(repr(sources).encode()).hexdigest()[:16]


def modules_used(*files: Path, without: Collection[Path] = ()) -> set[Path]:
    """Imports are followed into the library and the user's own code, but not into installed
    packages, nor through `without`.
    """
    seen: set[Path] = set()
    waiting = list(files)
    while waiting:
        if (path := waiting.pop()) not in seen and path not in INERT and path not in without:
            seen.add(path)
            waiting += _imports(path, _source(path))
    return seen


def module_files(name: str) -> list[Path]:
    """The library's module of this dotted name or, for a released name, its present homes."""
    if name.partition(".")[0] != PACKAGE.name:
        return []
    homes = (home.partition(":")[0] for home in homes_of(name).values())
    return _in(PACKAGE.parent, name) or [file for home in homes for file in module_files(home)]


def _source(path: Path) -> bytes:
    return path.read_bytes().replace(b"\r\n", b"\n")


@cache
def _imports(path: Path, source: bytes) -> list[Path]:
    package = path.parents[path.name == "__init__.py"]
    files = _in(package, "")
    for node in _statements(ast.parse(source).body):
        if isinstance(node, ast.Import):
            files += [file for alias in node.names for file in _absolute(alias.name, path)]
        elif isinstance(node, ast.ImportFrom):
            module = node.module or ""
            names = [module, *(f"{module}.{alias.name}" for alias in node.names)]
            if node.level:
                files += [
                    file for name in names for file in _in(path.parents[node.level - 1], name)
                ]
            else:
                moved = homes_of(module)
                names += [
                    moved[one.name].partition(":")[0] for one in node.names if one.name in moved
                ]
                files += [file for name in names for file in _absolute(name, path)]
    return files


def _statements(nodes: Iterable[ast.AST]) -> Iterator[ast.AST]:
    """At any depth, but for those that only a type checker reads."""
    for node in nodes:
        yield node
        if isinstance(node, ast.If) and ast.unparse(node.test).endswith("TYPE_CHECKING"):
            yield from _statements(node.orelse)
        else:
            for block in ("body", "orelse", "handlers", "finalbody", "cases"):
                yield from _statements(getattr(node, block, []))


def _absolute(name: str, importer: Path) -> list[Path]:
    top, _, rest = name.partition(".")
    if top == PACKAGE.name:
        return module_files(name)
    if top in sys.stdlib_module_names or top == "__main__" or importer.is_relative_to(PACKAGE):
        return []
    if (spec := find_spec(top)) is None:
        return _in(importer.parent, name)
    folders = [Path(folder) for folder in spec.submodule_search_locations or []]
    files = [file for folder in folders for file in _in(folder, rest)]
    if not folders and str(spec.origin).endswith(".py"):
        files = [Path(str(spec.origin))]
    is_own = any(map(importer.is_relative_to, folders))
    return [file for file in files if is_own or not is_installed(file)]


def _in(folder: Path, name: str) -> list[Path]:
    path = folder.joinpath(*name.split("."))
    candidates = [path / "__init__.py", *([path.with_name(f"{path.name}.py")] if name else [])]
    return [file for file in candidates if file.is_file()][:1]
