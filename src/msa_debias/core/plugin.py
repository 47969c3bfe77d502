"""The base class of methods and benchmarks, how they are imported, and their errors."""

import hashlib
import importlib
import inspect
import logging
import pkgutil
import sys
import sysconfig
import traceback
from abc import ABC
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from importlib.machinery import ModuleSpec
from importlib.util import find_spec, module_from_spec, spec_from_file_location
from pathlib import Path
from types import ModuleType
from typing import Any, ClassVar, Self

from msa_debias.core.errors import InputError
from msa_debias.core.names import CAUSAL, MASKED
from msa_debias.core.settings import BaseSettings
from msa_debias.core.validation import as_plain, checked


class Plugin(ABC):
    """What a `Method` and a `Benchmark` share: a name, settings and the models that they suit."""

    name: ClassVar[str]
    """The name in the config and in paths. Only a base class of other plugins may lack one."""
    label: ClassVar[str]
    """The name in tables. By default it is `name`."""
    families: ClassVar[Sequence[str] | None] = (MASKED, CAUSAL)
    """The families of models that it works on. None stands for all."""

    class Settings(BaseSettings):
        """The plugin's settings. Subclass this under the same name. Every field needs a default."""

    def __init__(self, settings: BaseSettings | None = None) -> None:
        self.settings: Any = self.Settings() if settings is None else settings

    def __init_subclass__(cls) -> None:
        if "name" in vars(cls) and "label" not in vars(cls):
            cls.label = cls.name

    @classmethod
    def configured(cls, **settings: Any) -> Self:
        """Build the plugin with these settings, which are checked as a config's are."""
        return cls(checked(cls.Settings, as_plain(settings), cls.name))

    @classmethod
    def suits(cls, family: str | None) -> bool:
        """Return whether it works on a family. None, for unknown, stands for language models."""
        if cls.families is None:
            return True
        candidates = [family] if family else [MASKED, CAUSAL]
        return any(candidate in cls.families for candidate in candidates)

    @classmethod
    def require_family(cls, family: str | None, model: str) -> None:
        """Raise an `InputError` that names the model, if its family is known and does not suit."""
        if family is not None and not cls.suits(family):
            raise InputError(
                f"'{cls.name}' does not work on {family} models, as {model} is. Leave it out, or "
                "limit a method to other models with `only_on`."
            )


log = logging.getLogger(__name__)

PACKAGE = Path(__file__).parents[1]
_INSTALLED = [Path(sysconfig.get_path(key)).resolve() for key in ("stdlib", "purelib", "platlib")]


@dataclass(frozen=True)
class Described:
    """A description of a method or a benchmark, from which another process can build it."""

    reference: str
    """The class, as `reference_to` names it."""
    settings: Mapping[str, Any]
    code: str = ""
    """A hash of its source."""
    incidental: Sequence[str] = ()
    """The names of the settings that do not affect results, such as a logging interval."""
    files: Sequence[str] | None = None
    """A benchmark's input files. A method has none."""

    def deciding(self) -> Self:
        """Return a copy with only the settings that affect results."""
        settings = {key: self.settings[key] for key in self.settings if key not in self.incidental}
        return replace(self, settings=settings, incidental=())

    def build(self) -> Any:
        """Import the class, and return an instance with the settings and any files."""
        plugin = referred_to(self.reference)
        with blaming(plugin):
            settings = plugin.Settings.model_validate(self.settings)
            return plugin(settings) if self.files is None else plugin(settings, self.files)


class PluginError(InputError):
    """An error that already names the plugin at fault, so `blaming` passes it on unchanged."""


def plugins_in(source: str) -> list[type[Plugin]]:
    """Return the plugins that a .py file or a module defines, or a package and its modules."""
    modules = [_import(source)]
    for found in pkgutil.iter_modules(getattr(modules[0], "__path__", [])):
        if not found.ispkg and not found.name.startswith("_"):
            modules.append(_import(f"{source}.{found.name}"))
    return [plugin for module in modules for plugin in _defined_in(module)]


def _defined_in(module: ModuleType) -> Iterator[type[Plugin]]:
    """Yield a module's plugins once each, without imported classes and base classes."""
    classes = dict.fromkeys(value for value in vars(module).values() if isinstance(value, type))
    for value in classes:
        if issubclass(value, Plugin) and value.__module__ == module.__name__:
            is_base = inspect.isabstract(value) or bool(value.__subclasses__())
            if "name" in vars(value) or not is_base:
                yield value


def reference_to(plugin: type[Plugin]) -> str:
    """Return `source:ClassName`, from which another process can import the same class."""
    source = getattr(sys.modules[plugin.__module__], "__plugin_file__", plugin.__module__)
    return f"{source}:{plugin.__name__}"


def referred_to(reference: str) -> Any:
    """Import and return the class that `reference_to` named."""
    source, _, name = reference.rpartition(":")
    return getattr(_import(source), name)


def is_installed(file: Path) -> bool:
    """Return whether a file belongs to Python or an installed package, which users do not edit."""
    return "site-packages" in file.parts or any(map(file.resolve().is_relative_to, _INSTALLED))


def place_of(definition: Any) -> str:
    """Return the file and the line of a class or function, for an error message."""
    if code := getattr(definition, "__code__", None):
        return _place(code.co_filename, code.co_firstlineno)
    return _place(inspect.getfile(definition), inspect.getsourcelines(definition)[1])


@contextmanager
def blaming(plugin: type[Plugin]) -> Iterator[None]:
    """Turn an exception in a user's plugin into a short error that gives its file and line."""
    try:
        yield
    except PluginError:
        raise
    except Exception as error:
        # A class from a notebook has no file, and there the traceback says more.
        file = Path(getattr(sys.modules[plugin.__module__], "__file__", None) or PACKAGE)
        place = None if file.is_relative_to(PACKAGE) else _raised_at(error, file)
        if place is None:
            raise
        log.debug("The plugin '%s' failed.", plugin.name, exc_info=True)
        message = f"{place}: the plugin '{plugin.name}' failed. {_describe(error)}"
        raise PluginError(message) from error


def _import(source: str) -> ModuleType:
    """Import a .py file or a module, and turn any failure into an `InputError`."""
    is_file = source.endswith(".py")
    # A job's script starts elsewhere, and must find the same modules as the Snakefile.
    if not source.startswith(f"{PACKAGE.name}.") and str(Path.cwd()) not in sys.path:
        sys.path.append(str(Path.cwd()))
    try:
        return _run_file(source) if is_file else importlib.import_module(source)
    except SyntaxError as error:
        place = _place(error.filename or source, error.lineno or 1)
        raise InputError(f"{place}: {error.msg}. Correct the plugin there.") from None
    except Exception as error:
        raised_at = _raised_at(error, Path(source) if is_file else _origin(source))
        if raised_at is None:
            raise InputError(
                f"Cannot load the plugin '{source}'. {_describe(error)} Give the path of a "
                ".py file, or the name of an installed module."
            ) from None
        raise InputError(f"{raised_at}: the plugin cannot be loaded. {_describe(error)}") from None


def _run_file(source: str) -> ModuleType:
    """Run a file as a module of its folder, so that relative and absolute imports both work."""
    file = Path(source).absolute()
    code = compile(file.read_bytes(), str(file), "exec")
    package = f"_plugins_{hashlib.sha256(bytes(file.parent)).hexdigest()[:8]}"
    if package not in sys.modules:
        sys.modules[package] = module_from_spec(ModuleSpec(package, None, is_package=True))
        sys.modules[package].__path__ = [str(file.parent)]
        sys.path.append(str(file.parent))
    spec = spec_from_file_location(f"{package}.{file.stem.replace('.', '_')}", file)
    assert spec is not None
    module = sys.modules[spec.name] = module_from_spec(spec)
    vars(module)["__plugin_file__"] = source
    exec(code, vars(module))
    return module


def _origin(module: str) -> Path | None:
    """Return the file of a module's top-level package, if there is one."""
    top = module.partition(".")[0]
    spec = find_spec(top) if top.isidentifier() else None
    return Path(spec.origin) if spec is not None and spec.origin else None


def _raised_at(error: Exception, plugin: Path | None) -> str | None:
    """Return the traceback's deepest line in the plugin, its package or the user's other code."""
    for frame in reversed(traceback.extract_tb(error.__traceback__)):
        file = Path(frame.filename)
        if not file.is_file() or file.is_relative_to(PACKAGE):
            continue
        is_in_plugin = plugin is not None and (
            file == plugin.absolute()
            or (plugin.with_name("__init__.py").exists() and file.is_relative_to(plugin.parent))
        )
        if is_in_plugin or not is_installed(file):
            return _place(frame.filename, frame.lineno or 1)
    return None


def _place(file: str, line: int) -> str:
    shown = Path(file).relative_to(Path.cwd()) if Path(file).is_relative_to(Path.cwd()) else file
    return f"{shown}, line {line}"


def _describe(error: Exception) -> str:
    """Return an exception's message as a sentence."""
    text = str(error) if isinstance(error, InputError) else f"{type(error).__name__}: {error}"
    return f"{text.rstrip('.: ')}."
