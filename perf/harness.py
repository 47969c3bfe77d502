"""What the stages share: the prepared run, a clock, and the demand for equal answers."""

import statistics
import time
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property, partial
from pathlib import Path
from typing import Any, NamedTuple, TypeVar

from msa_debias import api
from msa_debias.benchmarks.benchmark import Benchmark
from msa_debias.commands.inputs import InputFiles, Inputs
from msa_debias.core.names import CAUSAL
from msa_debias.core.storage import load_frame
from msa_debias.debias.embeddings import Embeddings
from msa_debias.debias.method import Material
from msa_debias.models.language.language_model import LanguageModel
from msa_debias.workflow.plan import Plan
from msa_debias.workflow.records.provenance import Provenance

Result = TypeVar("Result")
RUNS = 3


class Timing(NamedTuple):
    stage: str
    baseline_s: float
    ours_s: float
    problem: str


@dataclass(frozen=True)
class Run:
    """A finished run of config/bench.yaml."""

    folder: Path

    @cached_property
    def provenance(self) -> Provenance:
        return Provenance.load(self.folder / "provenance.json")

    @property
    def config(self) -> Any:
        return self.provenance.config

    def input(self, name: str) -> Path:
        """The run's input of the same file name."""
        return next(
            path for path in map(Path, self.provenance.inputs) if path.name == Path(name).name
        )

    @property
    def corpus(self) -> Path:
        return Path(Plan(self.config).inputs.corpus)

    def model(self, name: str) -> LanguageModel:
        entry = self.config["checkpoints"][name]
        return api.load(entry["repository"], revision=entry["revision"])

    def benchmark(self, name: str, family: str = CAUSAL, **settings: Any) -> Benchmark:
        files = InputFiles(Inputs(mirror=self.config["mirror"]), family, self.folder)
        return files.benchmarks([name], {name: settings})[-1]

    @cached_property
    def material(self) -> Material:
        return Material(
            mentions=load_frame(self.folder / "sentences/mentions.parquet", "mentions"),
            embeddings=Embeddings.load(self.folder / "embeddings/distilbert.safetensors"),
            checkpoint=self.input("model.safetensors").parent,
            device="cpu",
            seed=0,
        )


def timed(work: Callable[[], Result], runs: int = RUNS) -> tuple[float, Result]:
    """Return the median time of several runs, and the last one's result."""
    seconds = []
    for _ in range(runs):
        # The thread pools of torch, NumPy and SciPy spin for a moment after their last task.
        time.sleep(0.3)
        start = time.perf_counter()
        result = work()
        seconds.append(time.perf_counter() - start)
    return statistics.median(seconds), result


def at_best_batch_size(
    work: Callable[[int], Result], sizes: Sequence[int] = (16, 64, 256)
) -> tuple[float, Result]:
    """Try each size once, and then time the fastest."""
    best = min(sizes, key=lambda size: timed(partial(work, size), runs=1)[0])
    return timed(partial(work, best))


def sorted_batches(lengths: Sequence[int], size: int) -> Iterator[list[int]]:
    """Yield the indices of each batch, with texts of about one length together."""
    order = sorted(range(len(lengths)), key=lengths.__getitem__)
    for start in range(0, len(order), size):
        yield order[start : start + size]


def require_close(what: str, gap: float, tolerance: float) -> None:
    if not abs(gap) <= tolerance:
        raise SystemExit(f"{what} differ by {gap:.3g}, and only {tolerance:g} is allowed.")
    print(f"  {what} differ by {gap:.2g} (allowed: {tolerance:g}).")
