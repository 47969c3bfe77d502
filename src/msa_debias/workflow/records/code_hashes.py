"""Hash the source code that a job uses, so that an edit reruns only the jobs that it affects."""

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

# These modules of `core` carry data, settings and messages, and decide no result, so they are left
# out of every hash. Every stored format stays readable, so a new format outdates nothing.
_INERT = "errors files gpus migrations names plugin progress project settings storage validation"
INERT = frozenset(PACKAGE / f"core/{name}.py" for name in _INERT.split())
# In these files only the functions that a job uses are hashed. So an edit to a table's layout does
# not rerun the training.
_HASHED_BY_FUNCTION = (PACKAGE / "pipeline.py", *(PACKAGE / "workflow/jobs").glob("*.py"))
# This package finds its modules by scanning its folder, so no import statement names them.
_SCANNED_PACKAGE = PACKAGE / "models/kinds/__init__.py"
# Benchmarks import these to summarise their rows. An edit to them cannot change those rows.
_SUMMARY_MODULES = (
    "msa_debias.resampling.bootstrap",
    "msa_debias.resampling.effect_size",
    "msa_debias.resampling.interval",
    "msa_debias.resampling.proportions",
    "msa_debias.resampling.seeds",
)


def described(
    plugin: type[Plugin], settings: Mapping[str, Any], *, summarises: bool = False
) -> Described:
    """Describe a method or a benchmark for a job, with its settings and a hash of its code.

    Set `summarises` if the job computes intervals. The hash then covers the resampling code too.
    """
    # The settings are sorted, so that the order of a config's lines outdates nothing.
    ordered = dict(sorted(settings.items()))
    code = _plugin_code_hash(plugin, summarises)
    return Described(reference_to(plugin), ordered, code, plugin.Settings.incidental())


@cache
def job_code_hash(function: Callable[..., None]) -> str:
    """Hash a job's function, the definitions that it uses, and the modules that those import."""
    summarises = function.__module__.endswith(".reports")
    definitions: dict[tuple[Path, str], str] = {}
    files = set(_used_by(Path(inspect.getfile(function)), function.__name__, definitions))
    modules_hash = code_digest(*files, without=() if summarises else _summary_files())
    return fingerprint([sorted(definitions.values()), modules_hash], [])


@cache
def _plugin_code_hash(plugin: type[Plugin], summarises: bool) -> str:
    file = Path(inspect.getfile(plugin))
    return code_digest(file, without=() if summarises else _summary_files())


def _summary_files() -> list[Path]:
    return [file for module in _SUMMARY_MODULES for file in module_files(module)]


def _used_by(path: Path, name: str, definitions: dict[tuple[Path, str], str]) -> Iterator[Path]:
    """Yield the modules that one top-level name of a file needs.

    In a file that is hashed by function, the source of each definition on the way is added to
    `definitions`. Any other file is needed whole.
    """
    if path not in _HASHED_BY_FUNCTION:
        yield path
        return
    if (path, name) in definitions:
        return
    for node in _definitions(path).get(name, []):
        definitions[path, name] = name if isinstance(node, ast.ImportFrom) else _text_of(node, path)
        for part in ast.walk(node):
            if isinstance(part, ast.ImportFrom):
                # Of a top-level import only this name counts. Within a function, all names do.
                names = [name] if part is node else [alias.name for alias in part.names]
                for imported in names:
                    submodule = module_files(f"{part.module}.{imported}")
                    for file in submodule or module_files(str(part.module)):
                        yield from _used_by(file, imported, definitions)
            elif isinstance(part, ast.Attribute) and ast.unparse(part.value) == "pipeline":
                yield from _used_by(PACKAGE / "pipeline.py", part.attr, definitions)
            elif isinstance(part, ast.Name):
                yield from _used_by(path, part.id, definitions)


def _text_of(node: ast.stmt, path: Path) -> str:
    """Return a definition's source. Its syntax tree would differ between versions of Python."""
    first = min(part.lineno for part in [node, *getattr(node, "decorator_list", [])])
    return "\n".join(_source(path).decode().split("\n")[first - 1 : node.end_lineno])


@cache
def _definitions(path: Path) -> dict[str, list[ast.stmt]]:
    """Return the top-level statements of a file that define or import each name."""
    found: dict[str, list[ast.stmt]] = {}
    for node in ast.parse(_source(path)).body:
        names = [alias.name for alias in node.names] if isinstance(node, ast.ImportFrom) else []
        if isinstance(node, ast.FunctionDef | ast.ClassDef):
            names = [node.name]
        elif isinstance(node, ast.Assign | ast.AnnAssign):
            variables = (part for part in ast.walk(node) if isinstance(part, ast.Name))
            names = [variable.id for variable in variables if isinstance(variable.ctx, ast.Store)]
        for name in names:
            found.setdefault(name, []).append(node)
    return found


def code_digest(*files: Path, without: Collection[Path] = ()) -> str:
    """Hash these files and all that they import. The hash does not depend on their location."""
    sources = sorted((path.name, _source(path)) for path in modules_used(*files, without=without))
    return hashlib.sha256(repr(sources).encode()).hexdigest()[:16]


def modules_used(*files: Path, without: Collection[Path] = ()) -> set[Path]:
    """Return these files and all that they import, directly or not.

    Imports are followed into the library and the user's own code. They are not followed into
    installed packages, the inert modules or the files in `without`.
    """
    seen: set[Path] = set()
    waiting = list(files)
    while waiting:
        path = waiting.pop()
        if path not in seen and path not in INERT and path not in without:
            seen.add(path)
            waiting += _imports(path, _source(path))
    return seen


def module_files(name: str) -> list[Path]:
    """List the file of the library's module with this dotted name, or nothing if there is none."""
    return _find_module(PACKAGE.parent, name) if name.partition(".")[0] == PACKAGE.name else []


def _source(path: Path) -> bytes:
    return path.read_bytes().replace(b"\r\n", b"\n")


@cache
def _imports(path: Path, source: bytes) -> list[Path]:
    """List the files that a module imports directly, beginning with its package's `__init__.py`."""
    package = path.parent.parent if path.name == "__init__.py" else path.parent
    files = _find_module(package, "")
    if path == _SCANNED_PACKAGE:
        files += sorted(path.parent.glob("*.py"))
    for node in _statements(ast.parse(source).body):
        if isinstance(node, ast.Import):
            for alias in node.names:
                files += _resolve_import(alias.name, path)
        elif isinstance(node, ast.ImportFrom):
            module = node.module or ""
            for name in [module, *(f"{module}.{alias.name}" for alias in node.names)]:
                if node.level:
                    files += _find_module(path.parents[node.level - 1], name)
                else:
                    files += _resolve_import(name, path)
    return files


def _statements(nodes: Iterable[ast.AST]) -> Iterator[ast.AST]:
    """Yield the statements at every depth, except those that only a type checker reads."""
    for node in nodes:
        yield node
        if isinstance(node, ast.If) and ast.unparse(node.test).endswith("TYPE_CHECKING"):
            yield from _statements(node.orelse)
        else:
            for block in ("body", "orelse", "handlers", "finalbody", "cases"):
                yield from _statements(getattr(node, block, []))


def _resolve_import(name: str, importer: Path) -> list[Path]:
    """List the file that an absolute import names, if it is the library's or the user's."""
    top, _, rest = name.partition(".")
    if top == PACKAGE.name:
        return module_files(name)
    if top in sys.stdlib_module_names or top == "__main__" or importer.is_relative_to(PACKAGE):
        return []
    spec = find_spec(top)
    if spec is None:
        return _find_module(importer.parent, name)
    folders = [Path(folder) for folder in spec.submodule_search_locations or []]
    files = [file for folder in folders for file in _find_module(folder, rest)]
    if not folders and str(spec.origin).endswith(".py"):
        files = [Path(str(spec.origin))]
    is_importers_package = any(map(importer.is_relative_to, folders))
    return [file for file in files if is_importers_package or not is_installed(file)]


def _find_module(folder: Path, name: str) -> list[Path]:
    """List the file of a dotted name under a folder, or nothing. An empty name means the folder."""
    path = folder.joinpath(*name.split("."))
    candidates = [path / "__init__.py"]
    if name:
        candidates.append(path.with_name(f"{path.name}.py"))
    return [file for file in candidates if file.is_file()][:1]
