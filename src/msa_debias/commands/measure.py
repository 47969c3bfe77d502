"""`measure` runs benchmarks on one model, and `compare` on two."""

import json
import logging
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from tempfile import TemporaryDirectory
from typing import Any

import pandas as pd
from tabulate import tabulate

from msa_debias import pipeline
from msa_debias.benchmarks.rows import require_one_family
from msa_debias.catalogue import Catalogue
from msa_debias.commands.inputs import InputFiles, Inputs, resolve_kind
from msa_debias.core.eraser import Eraser
from msa_debias.core.errors import InputError
from msa_debias.core.files import StrPath
from msa_debias.core.names import EXACT, OVERALL, QueryProtocol
from msa_debias.models.loading import Runtime
from msa_debias.reporting.formatting import with_interval
from msa_debias.reporting.report import Report

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Measurement:
    """The result of `measure`."""

    table: pd.DataFrame
    """One row for each `benchmark`, `domain` and `metric`, with its `value`, `low` and `high`."""

    def to_json(self) -> str:
        """Return the overall values as JSON, nested by benchmark and then by metric."""
        nested: dict[str, dict[str, Any]] = {}
        overall = self.table[self.table["domain"] == OVERALL].drop(columns="domain")
        for row in json.loads(overall.to_json(orient="records", double_precision=15)):
            nested.setdefault(row.pop("benchmark"), {})[row.pop("metric")] = row
        return json.dumps(nested)

    def to_text(self) -> str:
        """Return a table of all values, with their intervals."""
        rows = [
            (row["benchmark"], row["metric"], row["domain"], with_interval(row, 2))
            for row in self.table.to_dict("records")
        ]
        return tabulate(
            rows, ["Benchmark", "Metric", "Domain", "Value [95%]"], disable_numparse=True
        )


def measure(
    folder: StrPath,
    names: Sequence[str],
    inputs: Inputs,
    runtime: Runtime,
    *,
    catalogue: Catalogue,
    settings: Mapping[str, Mapping[str, Any]] = {},
    eraser: Eraser | None = None,
    query_protocol: QueryProtocol = EXACT,
) -> Measurement:
    """Run the named benchmarks on a model. `settings` has their settings, by benchmark."""
    runtime, model_protocol = resolve_kind(runtime, folder)
    with TemporaryDirectory() as scratch:
        files = InputFiles(inputs, model_protocol.family, scratch, catalogue)
        benchmarks = files.benchmarks(names, settings)
        scorer = runtime.load_model(folder).scorer(eraser, protocol=query_protocol)
        rows = pipeline.run_benchmarks(benchmarks, scorer)
    # There is no second model, so this one serves as its own original.
    comparison = pipeline.intervals(benchmarks, rows, [rows])
    # Keep the benchmarks that were asked for, and shorten `blimp.grammar` to `grammar`.
    metrics = pd.DataFrame(
        [
            (name, key.removeprefix(f"{name}."), key)
            for name in dict.fromkeys(names)
            for key, metric in comparison.metrics.items()
            if metric.benchmark == name
        ],
        columns=["benchmark", "metric", "full_name"],
    )
    table = metrics.merge(comparison.table.rename(columns={"metric": "full_name"}))
    return Measurement(table[["benchmark", "domain", "metric", "value", "low", "high"]])


def compare(
    original: StrPath,
    changed: StrPath,
    inputs: Inputs,
    runtime: Runtime,
    *,
    public: Sequence[str] | None = None,
    query_protocol: QueryProtocol = EXACT,
) -> Report:
    """Judge a changed model against its original. `public` replaces the public benchmarks."""
    _, changed_protocol = resolve_kind(runtime, changed)
    runtime, model_protocol = resolve_kind(runtime, original)
    require_one_family({model_protocol.family, changed_protocol.family})
    with TemporaryDirectory() as scratch:
        files = InputFiles(inputs, model_protocol.family, scratch)
        ready = files.benchmarks(files.benchmark_names(model_protocol, public or []))
        # The default public benchmarks are optional. Those that the user named are not.
        optional = model_protocol.public if public is None else []
        unavailable = []
        for name in optional:
            try:
                ready += files.benchmarks([name], ready=ready)
            except InputError as error:
                # Without a network, the rest is still worth having.
                if inputs.mirror is not None:
                    raise
                log.warning("Warning: %s is not measured. %s", name, error)
                unavailable.append(files.catalogue.benchmark(name)())
        before, after = (
            pipeline.run_benchmarks(
                ready, runtime.load_model(folder).scorer(protocol=query_protocol)
            )
            for folder in (original, changed)
        )
    return pipeline.report([*ready, *unavailable], before, after, model_protocol.kind)


def list_benchmarks(catalogue: Catalogue, *, as_json: bool) -> str:
    """Return a table, or JSON, of what each benchmark measures and what it costs."""
    rows = [
        (name, benchmark.about, benchmark.cost)
        for name, benchmark in sorted(catalogue.benchmarks.items())
    ]
    if as_json:
        return json.dumps({name: {"judges": about, "cost": cost} for name, about, cost in rows})
    headings = ["Benchmark", "Measures", "Costs, at DistilBERT's size on two cores"]
    return tabulate(rows, headings, maxcolwidths=[None, 42, 36])
