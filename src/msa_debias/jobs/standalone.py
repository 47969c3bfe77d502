"""Benchmarks with their files, outside the workflow."""

import json
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import pandas as pd
from tabulate import tabulate

from msa_debias.core.errors import InputError, nearest
from msa_debias.core.files import StrPath
from msa_debias.core.names import OVERALL
from msa_debias.core.project import shipped
from msa_debias.core.validation import typed
from msa_debias.download.cache import cached_file, published_sources
from msa_debias.evidence.estimates import STANDARD, estimates, metric_name
from msa_debias.jobs import held_out, swapping
from msa_debias.measures.benchmark import Benchmark, OfTheRun, Published, Source, checked_run
from msa_debias.measures.stereoset import StereoSet
from msa_debias.measures.swapping import SwapSettings
from msa_debias.measures.swaps import Swaps
from msa_debias.models.scorer import Scorer
from msa_debias.plan.catalogue import Catalogue
from msa_debias.sentences.held_out import HeldOutSettings
from msa_debias.sentences.wikitext import VALID, write_corpus
from msa_debias.tables.intervals import with_interval


@dataclass(frozen=True)
class Files:
    scratch: StrPath
    """A folder for what the workflow would make."""
    mirror: StrPath | None = None
    triplets: StrPath | None = None
    """By default StereoSet dev."""
    corpus: StrPath | None = None
    """By default the sentences of WikiText-2's `valid`."""

    def path(self, source: Source) -> StrPath:
        if isinstance(source, OfTheRun):
            return self._of_the_run(source)
        if isinstance(source, Published):
            return cached_file(
                source.name, url=source.url, sha256=source.sha256, mirror=self.mirror
            )
        if (name := str(source)) in published_sources():
            return cached_file(name, mirror=self.mirror, **published_sources()[name])
        return name if Path(name).exists() or not shipped(name).exists() else shipped(name)

    def _of_the_run(self, source: OfTheRun) -> StrPath:
        made, swaps = Path(self.scratch, source.value), SwapSettings.given()
        match source:
            case OfTheRun.TRIPLETS:
                return self.triplets or self.path("stereoset/dev.json")
            case OfTheRun.CORPUS if self.corpus is not None:
                return self.corpus
            case OfTheRun.CORPUS:
                write_corpus(self.path(VALID), made)
            case OfTheRun.HELD_OUT:
                held_out.sample(
                    str(self.path(OfTheRun.CORPUS)), str(made), HeldOutSettings.given().held_out
                )
            case OfTheRun.SWAPPED_TRIPLETS:
                no_attributes: dict[str, Any] = {"recipes": []}
                swapping.swap(
                    self.path(OfTheRun.TRIPLETS),
                    shipped(swaps.terms),
                    made,
                    swaps.swaps,
                    no_attributes,
                )
        return made


def require_mirror(mirror: StrPath | None) -> None:
    if mirror is not None and not Path(mirror).is_dir():
        raise InputError(f"--mirror: no folder {mirror}. Correct it or leave it out.")


def prepared(
    names: Sequence[str], files: Files, catalogue: Catalogue, settings: Mapping[str, Any] = {}
) -> list[Benchmark]:
    """With their examples read, so that a fault shows before any model is loaded."""
    for name in (name for name in [*names, *settings] if name not in catalogue.benchmarks):
        raise InputError(f"Unknown benchmark '{name}'. {nearest(name, catalogue.benchmarks)}")
    for name in (name for name in settings if name not in names):
        raise InputError(f"--set {name}: that benchmark is not run. Add it to --benchmarks.")
    require_mirror(files.mirror)
    benchmarks = []
    # The excess is a difference from StereoSet's own scores.
    for name in dict.fromkeys([*names, *[StereoSet.name] * (Swaps.name in names)]):
        kind = catalogue.benchmarks[name]
        own = typed(kind.Settings, settings.get(name, {}), [name], origin="--set")
        benchmark = kind(kind.Settings(**own))
        benchmark.files = list(map(files.path, benchmark.sources()))
        benchmarks.append(benchmark.ready())
    return benchmarks


def rows_of(benchmarks: Sequence[Benchmark], scorer: Scorer) -> dict[str, pd.DataFrame]:
    for benchmark in benchmarks:
        benchmark.require_family(scorer.family, "the one given")
    return {
        "scores" if one.name == StereoSet.name else one.name: checked_run(one, scorer)
        for one in benchmarks
    }


def measure(benchmarks: Sequence[Benchmark], scorer: Scorer, *, average_over: str) -> pd.DataFrame:
    """One row for each `benchmark`, `domain` and `metric`, with its `value`, `low` and `high`."""
    rows, further = (
        rows_of(benchmarks, scorer),
        [one for one in benchmarks if type(one) not in STANDARD],
    )
    tidy = estimates(rows, [rows], average_over=average_over, further=further)
    names = pd.DataFrame(
        [(one.name, key, metric_name(type(one), key)) for one in benchmarks for key in one.metrics],
        columns=["benchmark", "metric", "tidy"],
    )
    found = names.merge(tidy.rename(columns={"metric": "tidy"}))
    return found[["benchmark", "domain", "metric", "value", "low", "high"]]


def to_json(measured: pd.DataFrame) -> str:
    nested: dict[str, dict[str, Any]] = {}
    overall = measured[measured["domain"] == OVERALL].drop(columns="domain")
    for row in json.loads(overall.to_json(orient="records", double_precision=15)):
        nested.setdefault(row.pop("benchmark"), {})[row.pop("metric")] = row
    return json.dumps(nested)


def to_text(measured: pd.DataFrame) -> str:
    rows = [
        (row["benchmark"], row["metric"], row["domain"], with_interval(row, 2))
        for row in measured.to_dict("records")
    ]
    return tabulate(rows, ["Benchmark", "Metric", "Domain", "Value [95%]"], disable_numparse=True)


def listing(catalogue: Catalogue, *, as_json: bool) -> str:
    rows = [(name, one.about, one.cost) for name, one in sorted(catalogue.benchmarks.items())]
    if as_json:
        return json.dumps({name: {"judges": about, "cost": cost} for name, about, cost in rows})
    headings = ["Benchmark", "Judges", "Costs, at DistilBERT's size on two cores"]
    return tabulate(rows, headings, maxcolwidths=[None, 42, 36])
