"""Cache an original model's measurements, for the next run of `debias` on the same model."""

import logging
from collections.abc import Callable, Sequence
from functools import partial
from importlib.metadata import version
from pathlib import Path

from msa_debias.benchmarks.benchmark import Benchmark
from msa_debias.benchmarks.rows import Measures, load_measures, save_measures
from msa_debias.core.checksummed_folders import is_intact, make_once
from msa_debias.core.errors import InputError
from msa_debias.core.files import StrPath, fingerprint
from msa_debias.core.plugin import PACKAGE
from msa_debias.core.version import code_version
from msa_debias.data.published.downloads import cache_folder
from msa_debias.models.loading import Runtime

log = logging.getLogger(__name__)

LIBRARIES = ("torch", "transformers", "tokenizers", "sentence-transformers", "peft")


def versions() -> list[str]:
    """Return the versions of this library and of those that run a model."""
    return [code_version(), *map(version, LIBRARIES)]


def cached_measures(
    benchmarks: Sequence[Benchmark],
    model_files: Sequence[StrPath],
    runtime: Runtime,
    measure: Callable[[Sequence[Benchmark]], Measures],
) -> Measures:
    """Return each benchmark's rows, from the cache where it has them and else from `measure`.

    `measure` is called at most once, with the benchmarks whose rows are missing or damaged. Rows
    are reused only for the same model files, benchmark, code and device.
    """
    model_key = fingerprint([versions(), repr(runtime.loading), str(runtime.device())], model_files)
    folders = {
        benchmark.name: _folder_for(benchmark, model_key)
        for benchmark in benchmarks
        if _can_be_cached(benchmark)
    }
    cached = load_measures(*filter(is_intact, folders.values()))
    missing = [benchmark for benchmark in benchmarks if benchmark.name not in cached]
    measured = measure(missing) if missing else {}
    try:
        for name in measured.keys() & folders.keys():
            make_once(folders[name], partial(save_measures, measures={name: measured[name]}))
    except (OSError, InputError) as error:
        log.info("The original's measurements were not kept for later runs: %s", error)
    measures = {**cached, **measured}
    return {benchmark.name: measures[benchmark.name] for benchmark in benchmarks}


def _can_be_cached(benchmark: Benchmark) -> bool:
    """Return whether the benchmark is built in and reads its examples from files.

    The key does not cover a plugin's code. A benchmark without files has its examples from the
    user's own texts, which stay out of the cache.
    """
    return bool(benchmark.files) and type(benchmark).__module__.startswith(f"{PACKAGE.name}.")


def _folder_for(benchmark: Benchmark, model_key: str) -> Path:
    settings = benchmark.settings.model_dump(mode="json")
    key = fingerprint([model_key, benchmark.name, settings], benchmark.files)
    return cache_folder() / "measures" / key
