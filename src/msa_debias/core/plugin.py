"""What methods and benchmarks have in common, how they are imported, and where one fails."""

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
    name: ClassVar[str]
    """In the config and in paths. Only a base of other plugins may go without."""
    label: ClassVar[str]
    """In tables. By default it is the name."""
    families: ClassVar[Sequence[str] | None] = (MASKED, CAUSAL)
    """The families of models that it works on. None is all."""

    class Settings(BaseSettings):
        """Subclass it under the same name. Every field needs a default."""

    def __init__(self, settings: BaseSettings | None = None) -> None:
        self.settings: Any = self.Settings() if settings is None else settings

    def __init_subclass__(cls) -> None:
        if "name" in vars(cls) and "label" not in vars(cls):
            cls.label = cls.name

    @classmethod
    def configured(cls, **settings: Any) -> Self:
        """With these settings, which are checked as a config's are."""
        return cls(checked(cls.Settings, as_plain(settings), cls.name))

    @classmethod
    def suits(cls, family: str | None) -> bool:
        """A model whose family is not known yet is taken for a language model."""
        own = [family] if family else [MASKED, CAUSAL]
        return cls.families is None or any(one in cls.families for one in own)

    @classmethod
    def require_family(cls, family: str | None, model: str) -> None:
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
    """A method or a benchmark, as another process builds it."""

    reference: str
    settings: Mapping[str, Any]
    code: str = ""
    """A hash of its source."""
    incidental: Sequence[str] = ()
    """The names of the settings that decide no result."""
    files: Sequence[str] | None = None
    """A benchmark's."""

    def deciding(self) -> Self:
        """Return a copy without the incidental settings."""
        settings = {key: self.settings[key] for key in self.settings if key not in self.incidental}
        return replace(self, settings=settings, incidental=())

    def build(self) -> Any:
        kind = referred_to(self.reference)
        files = [] if self.files is None else [self.files]
        with blaming(kind):
            return kind(kind.Settings.model_validate(self.settings), *files)


class PluginError(InputError):
    """It names its plugin already, so a plugin that it passes through is not blamed."""


def plugins_in(source: str) -> list[type[Plugin]]:
    """Those that a `.py` file or a module defines. A package brings its own modules' too."""
    modules = [_imported(source)]
    for found in pkgutil.iter_modules(getattr(modules[0], "__path__", [])):
        if not found.ispkg and not found.name.startswith("_"):
            modules.append(_imported(f"{source}.{found.name}"))
    return [
        value
        for module in modules
        for value in dict.fromkeys(one for one in vars(module).values() if isinstance(one, type))
        if issubclass(value, Plugin) and value.__module__ == module.__name__
        if "name" in vars(value) or not (inspect.isabstract(value) or value.__subclasses__())
    ]


def reference_to(plugin: type[Plugin]) -> str:
    """Text from which another process gets the same class."""
    source = getattr(sys.modules[plugin.__module__], "__plugin_file__", plugin.__module__)
    return f"{source}:{plugin.__name__}"


def referred_to(reference: str) -> Any:
    source, _, name = reference.rpartition(":")
    return getattr(_imported(source), name)


def is_installed(file: Path) -> bool:
    """Whether a file is part of Python or of an installed package, which users do not edit."""
    return "site-packages" in file.parts or any(map(file.resolve().is_relative_to, _INSTALLED))


def place_of(definition: Any) -> str:
    """The file and line of a class or function."""
    if code := getattr(definition, "__code__", None):
        return _place(code.co_filename, code.co_firstlineno)
    return _place(inspect.getfile(definition), inspect.getsourcelines(definition)[1])


@contextmanager
def blaming(plugin: type[Plugin]) -> Iterator[None]:
    """A fault in a user's plugin becomes a short error with its file and line."""
    try:
        yield
    except PluginError:
        raise
    except Exception as error:
        # A class from a notebook has no file, and there the traceback says more.
        file = Path(getattr(sys.modules[plugin.__module__], "__file__", None) or PACKAGE)
        if file.is_relative_to(PACKAGE) or (place := _raised_at(error, file)) is None:
            raise
        log.debug("The plugin '%s' failed.", plugin.name, exc_info=True)
        raise PluginError(f"{place}: the plugin '{plugin.name}' failed. {_said(error)}") from error


def _imported(source: str) -> ModuleType:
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
        if (raised_at := _raised_at(error, Path(source) if is_file else _origin(source))) is None:
            raise InputError(
                f"Cannot load the plugin '{source}'. {_said(error)} Give the path of a .py file, "
                "or the name of an installed module."
            ) from None
        raise InputError(f"{raised_at}: the plugin cannot be loaded. {_said(error)}") from None


def _run_file(source: str) -> ModuleType:
    """As a module of its folder, so that it can import its neighbours in either way."""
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
    top = module.partition(".")[0]
    spec = find_spec(top) if top.isidentifier() else None
    return Path(spec.origin) if spec is not None and spec.origin else None


def _raised_at(error: Exception, plugin: Path | None) -> str | None:
    """The deepest line of the plugin, of its package, or of a module that the user keeps."""
    for frame in reversed(traceback.extract_tb(error.__traceback__)):
        file = Path(frame.filename)
        if not file.is_file() or file.is_relative_to(PACKAGE):
            continue
        is_own = plugin is not None and (
            file == plugin.absolute()
            or (plugin.with_name("__init__.py").exists() and file.is_relative_to(plugin.parent))
        )
        if is_own or not is_installed(file):
            return _place(frame.filename, frame.lineno or 1)
    return None


def _place(file: str, line: int) -> str:
    shown = Path(file).relative_to(Path.cwd()) if Path(file).is_relative_to(Path.cwd()) else file
    return f"{shown}, line {line}"


def _said(error: Exception) -> str:
    text = str(error) if isinstance(error, InputError) else f"{type(error).__name__}: {error}"
    return f"{text.rstrip('.: ')}."
