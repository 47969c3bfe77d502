"""Which source files a piece of code uses, so that an edit reruns just its users."""

import ast
import hashlib
import inspect
import sys
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping
from functools import cache
from importlib.util import find_spec
from pathlib import Path
from typing import Any

from msa_debias.core.files import fingerprint
from msa_debias.core.plugin import PACKAGE, Described, Plugin, is_installed, reference_to

# These carry data, settings and messages, and decide no result. Every stored format stays readable,
# so a new one outdates nothing.
_OF_CORE = "errors files gpus migrations names plugin progress project settings storage validation"
INERT = frozenset(PACKAGE / f"core/{name}.py" for name in _OF_CORE.split())
# Each of their functions is a step of its own. So a table's layout is no part of training.
_BY_FUNCTION = (PACKAGE / "pipeline.py", *(PACKAGE / "workflow/jobs").glob("*.py"))
# A package whose modules are found without being named.
_SCANNED = PACKAGE / "models/kinds/__init__.py"
# Scoring imports these, and their edits cannot change its rows.
_SUMMARIES = (
    "msa_debias.resampling.bootstrap",
    "msa_debias.resampling.effect_size",
    "msa_debias.resampling.interval",
    "msa_debias.resampling.proportions",
    "msa_debias.resampling.seeds",
)


def described(
    kind: type[Plugin], settings: Mapping[str, Any], *, summarises: bool = False
) -> Described:
    # Sorted, so that the order of a config's lines outdates nothing.
    ordered = dict(sorted(settings.items()))
    return Described(
        reference_to(kind), ordered, _digest(kind, summarises), kind.Settings.incidental()
    )


@cache
def code_of(function: Callable[..., None]) -> str:
    is_scoring = not function.__module__.endswith(".reports")
    return function_digest(function, without=_idle() if is_scoring else ())


@cache
def _digest(kind: type[Plugin], summarises: bool) -> str:
    return code_digest(Path(inspect.getfile(kind)), without=() if summarises else _idle())


def _idle() -> list[Path]:
    return [file for module in _SUMMARIES for file in module_files(module)]


def function_digest(function: Callable[..., Any], without: Collection[Path] = ()) -> str:
    """A hash of a job's function, of the steps that it calls, and of all that those import."""
    steps: dict[tuple[Path, str], str] = {}
    files = set(_used_by(Path(inspect.getfile(function)), function.__name__, steps))
    return fingerprint([sorted(steps.values()), code_digest(*files, without=without)], [])


def _used_by(path: Path, name: str, steps: dict[tuple[Path, str], str]) -> Iterator[Path]:
    """The modules that one top-level name needs. `steps` gathers the definitions on the way."""
    if path not in _BY_FUNCTION:
        yield path
        return
    for node in _definitions(path).get(name, []) if (path, name) not in steps else []:
        steps[path, name] = name if isinstance(node, ast.ImportFrom) else _text_of(node, path)
        for part in ast.walk(node):
            if isinstance(part, ast.ImportFrom):
                names = [name] if part is node else [alias.name for alias in part.names]
                for one in names:
                    for file in module_files(f"{part.module}.{one}") or module_files(
                        str(part.module)
                    ):
                        yield from _used_by(file, one, steps)
            elif isinstance(part, ast.Attribute) and ast.unparse(part.value) == "pipeline":
                yield from _used_by(PACKAGE / "pipeline.py", part.attr, steps)
            elif isinstance(part, ast.Name):
                yield from _used_by(path, part.id, steps)


def _text_of(node: ast.stmt, path: Path) -> str:
    """Return a definition's source. Its syntax tree would differ between versions of Python."""
    first = min(part.lineno for part in [node, *getattr(node, "decorator_list", [])])
    return "\n".join(_source(path).decode().split("\n")[first - 1 : node.end_lineno])


@cache
def _definitions(path: Path) -> dict[str, list[ast.stmt]]:
    found: dict[str, list[ast.stmt]] = {}
    for node in ast.parse(_source(path)).body:
        names = [alias.name for alias in node.names] if isinstance(node, ast.ImportFrom) else []
        if isinstance(node, ast.FunctionDef | ast.ClassDef):
            names = [node.name]
        elif isinstance(node, ast.Assign | ast.AnnAssign):
            stored = (one for one in ast.walk(node) if isinstance(one, ast.Name))
            names = [one.id for one in stored if isinstance(one.ctx, ast.Store)]
        for name in names:
            found.setdefault(name, []).append(node)
    return found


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
    """The library's module of this dotted name, if there is one."""
    return _in(PACKAGE.parent, name) if name.partition(".")[0] == PACKAGE.name else []


def _source(path: Path) -> bytes:
    return path.read_bytes().replace(b"\r\n", b"\n")


@cache
def _imports(path: Path, source: bytes) -> list[Path]:
    package = path.parents[path.name == "__init__.py"]
    files = _in(package, "") + (sorted(path.parent.glob("*.py")) if path == _SCANNED else [])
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
