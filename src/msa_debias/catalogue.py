"""The methods and benchmarks by name: the built-in ones, installed ones, and a config's plugins."""

import inspect
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from importlib.metadata import entry_points
from typing import Self, get_args

from msa_debias.benchmarks.benchmark import Benchmark, Metric
from msa_debias.core.errors import InputError, nearest
from msa_debias.core.migrations import RETIRED_BENCHMARKS
from msa_debias.core.names import CONTROL, CORE_SUITE, LITERATURE_SUITE, ORIGINAL, PUBLIC_SUITE
from msa_debias.core.plugin import Plugin, place_of, plugins_in
from msa_debias.core.settings import NAME_ADVICE, NAME_PATTERN, BaseSettings
from msa_debias.debias.method import Method, Part, Yield

BUILT_IN = (
    "msa_debias.debias.methods",
    "msa_debias.benchmarks.stereotypes",
    "msa_debias.benchmarks.capability",
    "msa_debias.benchmarks.audits",
    "msa_debias.benchmarks.retention",
)
ENTRY_POINTS = "msa_debias.plugins"
RESERVED = (ORIGINAL, CORE_SUITE, LITERATURE_SUITE, PUBLIC_SUITE, "scores")
"""No plugin may have these names, which the workflow uses for a row, folders and files."""


@dataclass(frozen=True)
class Catalogue:
    """The classes of all known methods and benchmarks, by name."""

    methods: dict[str, type[Method]] = field(default_factory=dict)
    benchmarks: dict[str, type[Benchmark]] = field(default_factory=dict)
    listed: list[str] = field(default_factory=list)
    """The names that came from the config's `plugins`."""

    @classmethod
    def built_in(cls) -> Self:
        """Return the methods and benchmarks that come with this package."""
        catalogue = cls()
        for source in BUILT_IN:
            catalogue._add(source)
        # Sort by the module's name alone, so that moving a module does not reorder any table.
        by_module = sorted(
            catalogue.benchmarks.values(),
            key=lambda benchmark: benchmark.__module__.rpartition(".")[2],
        )
        return cls(catalogue.methods, {benchmark.name: benchmark for benchmark in by_module})

    @classmethod
    def load(cls, plugins: Sequence[str] = ()) -> Self:
        """Return the built-in classes, those of installed plugins, and those in `plugins`.

        Each of `plugins` is the path of a .py file or the name of a module.
        """
        catalogue = cls.built_in()
        for entry_point in entry_points(group=ENTRY_POINTS):
            catalogue._add(entry_point.module)
        for source in plugins:
            catalogue.listed.extend(catalogue._add(source))
        return catalogue

    def method(self, name: str) -> type[Method]:
        """Return a method's class, or raise an `InputError` that suggests the nearest name."""
        if name not in self.methods:
            raise InputError(f"Unknown method '{name}'. {nearest(name, self.methods)}")
        return self.methods[name]

    def benchmark(self, name: str) -> type[Benchmark]:
        """Return a benchmark's class, or raise an `InputError` that suggests the nearest name."""
        if name not in self.benchmarks:
            advice = nearest(name, self.benchmarks)
            if name in RETIRED_BENCHMARKS:
                advice = f"It was retired. Use '{RETIRED_BENCHMARKS[name]}'."
            raise InputError(f"Unknown benchmark '{name}'. {advice}")
        return self.benchmarks[name]

    def is_fitted_eraser(self, method: str) -> bool:
        """Return whether the method fits an eraser to data, as the random control does not."""
        return self.methods[method].yields == "eraser" and method != CONTROL

    def _add(self, source: str) -> list[str]:
        """Check and add the classes that a file or a module defines, and return their names."""
        found = [plugin for plugin in plugins_in(source) if issubclass(plugin, Method | Benchmark)]
        if not found:
            raise InputError(
                f"The plugin '{source}' defines no method and no benchmark. "
                "Subclass `Method` or `Benchmark` from msa_debias.plugins, and give it a `name`."
            )
        for plugin in found:
            fault = next(self._faults(plugin), None)
            if fault is not None:
                raise InputError(f"{place_of(plugin)}: {plugin.__name__} {fault}")
            if issubclass(plugin, Method):
                self.methods[plugin.name] = plugin
            elif issubclass(plugin, Benchmark):
                self.benchmarks[plugin.name] = plugin
        return [plugin.name for plugin in found]

    def _faults(self, plugin: type[Plugin]) -> Iterator[str]:
        """Yield what is wrong with a class. Take only the first: each check assumes the last."""
        name = vars(plugin).get("name")
        if not isinstance(name, str) or not re.fullmatch(NAME_PATTERN, name):
            yield f"needs a `name` of its own. {NAME_ADVICE}"
        known = {**self.methods, **self.benchmarks}.get(plugin.name, plugin)
        if known is not plugin or name in RESERVED:
            yield f"has the name '{name}', which is taken. Choose another."
        if not issubclass(plugin.Settings, BaseSettings):
            yield "needs `Settings` that subclass `Method.Settings` or `Benchmark.Settings`."
        for key, setting in plugin.Settings.model_fields.items():
            if setting.is_required():
                yield f"has no default for its setting `{key}`. Give it one."
        if issubclass(plugin, Method):
            yield from _method_faults(plugin)
        elif issubclass(plugin, Benchmark):
            yield from _benchmark_faults(plugin)
            others = (other for other in self.benchmarks.values() if other is not plugin)
            taken = {other.metric_name(key) for other in others for key in other.metrics}
            for key in taken.intersection(map(plugin.metric_name, plugin.metrics)):
                yield f"has the metric '{key}', which is taken. Rename it."


def _method_faults(method: type[Method]) -> Iterator[str]:
    if getattr(method, "yields", None) not in get_args(Yield):
        yield f"needs `yields`: one of {', '.join(get_args(Yield))}."
    if not set(method.reads) <= set(get_args(Part)):
        yield f"needs `reads` to be a list out of {', '.join(get_args(Part))}."
    needed = "wrap" if method.yields == "wrapper" else "fit"
    if getattr(method, needed) is getattr(Method, needed):
        yield f'has `yields = "{method.yields}"`, so it needs a `{needed}`.'


def _benchmark_faults(benchmark: type[Benchmark]) -> Iterator[str]:
    if inspect.isabstract(benchmark):
        yield "needs a `run`."
    metrics = getattr(benchmark, "metrics", None)
    if not isinstance(metrics, dict) or set(map(type, metrics.values())) != {Metric}:
        yield "needs `metrics`: a dict from a name to its `Metric`."
    for name, metric in benchmark.metrics.items():
        for key in ("scale", "better"):
            valid = get_args(Metric.__annotations__[key])
            if getattr(metric, key) not in valid:
                yield f"needs the `{key}` of '{name}' to be one of {', '.join(valid)}."
    if not isinstance(getattr(benchmark, "unit", None), str):
        yield "needs a `unit`: the column whose values are resampled."
