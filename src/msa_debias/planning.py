"""Plan what a model is measured on: its protocol, its benchmarks, their settings and their files.

The commands and the workflow share this planner. They differ only in how they get the input files:
a command makes them at once, and the workflow names the paths that its rules will write.
"""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from msa_debias.benchmarks.benchmark import Benchmark, OfTheRun, Source
from msa_debias.benchmarks.rows import STEREOSET
from msa_debias.catalogue import Catalogue
from msa_debias.core.plugin import blaming
from msa_debias.core.settings import BaseSettings
from msa_debias.debias.method import Method
from msa_debias.protocols import ModelProtocol, protocol_of, relative_of


def protocol_for(kind: str, methods: Sequence[type[Method]] = ()) -> ModelProtocol:
    """Return the protocol by which a model is judged once these methods have changed it.

    This is usually the protocol of its kind, but the methods can select another of the same family.
    A chat model that is debiased with `distill` is judged as a causal model, by the words that it
    predicts. A causal model that is debiased with `pairing` is judged as a chat model, by its
    answers.
    """
    protocol = protocol_of(kind)
    if not methods:
        return protocol
    return relative_of(protocol, decides=all(method.treats_people_alone for method in methods))


def guards_among(
    benchmarks: Sequence[Benchmark | type[Benchmark]],
    protocol: ModelProtocol,
    demanded: Collection[str] = (),
) -> list[str]:
    """Name the benchmarks on which a strength is tested, in the order in which they are run.

    These are the ones that have a guard or one of the `demanded` metrics, with what they need. The
    protocol's guards come last, because the others are quick or are the user's own concern.
    """
    guarding = [
        benchmark
        for benchmark in benchmarks
        if any(
            metric.is_guard or benchmark.metric_name(key) in demanded
            for key, metric in benchmark.metrics.items()
        )
    ]
    order = {name: index for index, name in enumerate(protocol.guards)}
    guarding.sort(key=lambda benchmark: order.get(benchmark.name, -1))
    return _with_quality_needs(guarding)


def probes_among(benchmarks: Sequence[Benchmark | type[Benchmark]]) -> list[str]:
    """Name the benchmarks whose probes lower a strength if they show damage, with what they need.

    StereoSet is left out, because the examples that measure the bias must take no part.
    """
    probing = [
        benchmark
        for benchmark in benchmarks
        if benchmark.name != STEREOSET
        and any(metric.is_probe for metric in benchmark.metrics.values())
    ]
    return _with_quality_needs(probing)


def _with_quality_needs(benchmarks: Sequence[Benchmark | type[Benchmark]]) -> list[str]:
    names = (
        name for benchmark in benchmarks for name in (*benchmark.quality_needs(), benchmark.name)
    )
    return list(dict.fromkeys(names))


@dataclass(frozen=True)
class Planner:
    """The benchmarks of a command or a run, with the settings that its user gave."""

    catalogue: Catalogue
    sections: Sequence[BaseSettings] = ()
    """Parts of the config. A benchmark takes its settings from any that extends its `Settings`."""
    settings: Mapping[str, Mapping[str, Any]] | None = None
    """Further settings, by the name of their benchmark."""

    def benchmarks_of(
        self,
        protocol: ModelProtocol,
        public: Sequence[str] | None = None,
        *,
        has_corpus: bool = True,
    ) -> list[str]:
        """Name the benchmarks of a verdict. `public` replaces the protocol's public ones.

        Without a corpus from the user, the benchmarks on its held-out sentences are left out.
        """
        core = [
            name
            for name in protocol.core
            if has_corpus or OfTheRun.HELD_OUT not in self.sources_of(name)
        ]
        return list(dict.fromkeys([*core, *(protocol.public if public is None else public)]))

    def with_needs(self, names: Sequence[str]) -> list[str]:
        """Return the names, preceded by the benchmarks whose results these benchmarks need."""
        needed = [need for name in names for need in self.catalogue.benchmark(name).needs]
        return list(dict.fromkeys([*needed, *names]))

    def settings_of(self, name: str) -> dict[str, Any]:
        """Return a benchmark's settings from `sections`, overridden by those from `settings`."""
        inherited = self.catalogue.benchmark(name).settings_in(*self.sections)
        return {**(inherited or {}), **(self.settings or {}).get(name, {})}

    def sources_of(self, name: str) -> list[Source]:
        """Return the files that a benchmark reads under its settings, as it names them."""
        benchmark = self.catalogue.benchmark(name)
        with blaming(benchmark):
            settings = benchmark.Settings.model_validate(self.settings_of(name))
            return list(benchmark(settings).sources())
