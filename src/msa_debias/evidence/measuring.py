"""Run benchmarks on a model, or on its cached states behind an eraser."""

from collections.abc import Mapping, Sequence
from pathlib import Path

from msa_debias.debias.eraser import Eraser
from msa_debias.evidence.benchmark import Benchmark
from msa_debias.evidence.crows import Crows
from msa_debias.evidence.facts import Facts
from msa_debias.evidence.perplexity import Perplexity
from msa_debias.evidence.seat import Seat
from msa_debias.evidence.swaps import Swaps
from msa_debias.files import StrPath, atomic
from msa_debias.models.masked_lm import MaskedLM
from msa_debias.storage import save_frame

BENCHMARKS: dict[str, type[Benchmark]] = {
    "swaps": Swaps,
    "perplexity": Perplexity,
    "facts": Facts,
    "crows": Crows,
    "seat": Seat,
}

Suite = Mapping[str, Sequence[StrPath]]
"""Some benchmarks' names, each with its files."""


def measure_model(model: MaskedLM, suite: Suite, folder: StrPath, states: StrPath | None) -> None:
    """Write each benchmark's scores into a new `folder`, and its states into `states`, if given."""
    benchmarks = {name: BENCHMARKS[name](files) for name, files in suite.items()}
    with atomic(folder) as draft:
        for name, benchmark in benchmarks.items():
            encoded = benchmark.encode(model)
            save_frame(draft / f"{name}.parquet", name, benchmark.score(model, encoded, None))
            if states is not None:
                encoded.save(Path(states, f"{name}.safetensors"))


def measure_eraser(
    model: MaskedLM, eraser: Eraser, suite: Suite, folder: StrPath, states: StrPath
) -> None:
    """Only the head runs."""
    with atomic(folder) as draft:
        for name, files in suite.items():
            benchmark = BENCHMARKS[name](files)
            encoded = benchmark.STATES.load(Path(states, f"{name}.safetensors"))
            save_frame(draft / f"{name}.parquet", name, benchmark.score(model, encoded, eraser))
