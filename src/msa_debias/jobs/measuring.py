"""Run a suite of benchmarks on one row."""

from collections.abc import Mapping
from pathlib import Path

from msa_debias.core.files import atomic
from msa_debias.core.names import QueryProtocol
from msa_debias.core.storage import save_frame
from msa_debias.jobs.plugins import Described, built
from msa_debias.jobs.runtime import Runtime
from msa_debias.jobs.scorers import scorer_of
from msa_debias.measures.benchmark import checked_run, stored_kind


def measure(
    model: str,
    scores: str,
    suite: Mapping[str, Described],
    protocol: QueryProtocol,
    runtime: Runtime,
    eraser: str | None = None,
    wrapper: Described | None = None,
    states: str | None = None,
) -> None:
    """`scores` and `states` are folders, with a file for each benchmark."""
    benchmarks = {name: built(described).ready() for name, described in suite.items()}
    loaded = runtime.load_model(model)
    if states is not None:
        Path(states).mkdir(parents=True, exist_ok=True)
    with atomic(scores) as draft:
        for name, benchmark in benchmarks.items():
            own = None if states is None else Path(states, f"{name}.safetensors")
            scorer = scorer_of(
                loaded, eraser=eraser, wrapper=wrapper, states=own, protocol=protocol
            )
            rows = checked_run(benchmark, scorer)
            save_frame(draft / f"{name}.parquet", stored_kind(name), rows)
