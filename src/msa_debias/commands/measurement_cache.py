"""An original's measurements, kept in the cache for the next run on the same model."""

import logging
from collections.abc import Callable, Sequence
from functools import partial
from importlib.metadata import version

from msa_debias.benchmarks.benchmark import Benchmark
from msa_debias.benchmarks.rows import Measures, load_measures, save_measures
from msa_debias.commands.checksummed_folders import is_whole, make_once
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
    """Measure only what the cache lacks, or holds in a damaged file.

    Another model, code or device starts afresh.
    """
    shared = fingerprint([versions(), repr(runtime.loading), str(runtime.device())], model_files)
    # One without files has its examples from the user's own texts, which stay out of the cache.
    folders = {
        one.name: cache_folder()
        / "measures"
        / fingerprint([shared, one.name, one.settings.model_dump(mode="json")], one.files)
        for one in benchmarks
        if one.files and type(one).__module__.startswith(f"{PACKAGE.name}.")
    }
    found = load_measures(*filter(is_whole, folders.values()))
    missing = [one for one in benchmarks if one.name not in found]
    measured = measure(missing) if missing else {}
    try:
        for name in measured.keys() & folders.keys():
            make_once(folders[name], partial(save_measures, measures={name: measured[name]}))
    except (OSError, InputError) as error:
        log.info("The original's measurements were not kept for later runs: %s", error)
    found = {**found, **measured}
    return {one.name: found[one.name] for one in benchmarks}
