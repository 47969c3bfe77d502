"""Every metric with its interval, and its paired difference from the original."""

import logging
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace

import numpy as np
import pandas as pd

from msa_debias.core.errors import InputError
from msa_debias.core.importing import blaming, place_of
from msa_debias.core.names import MASKED
from msa_debias.measures.benchmark import Benchmark, Key, Measures, Metric, protocol_of
from msa_debias.measures.bootstrap import Resampled
from msa_debias.measures.crows import Crows
from msa_debias.measures.facts import Facts
from msa_debias.measures.perplexity import Perplexity
from msa_debias.measures.seat import Seat
from msa_debias.measures.stereoset import StereoSet
from msa_debias.measures.swaps import Swaps

log = logging.getLogger(__name__)

STANDARD = (StereoSet, Swaps, Perplexity, Facts, Crows, Seat)
"""Those that have tables of their own. Any other is a further benchmark."""
COLUMNS = [
    "domain",
    "metric",
    "value",
    "low",
    "high",
    "difference",
    "difference_low",
    "difference_high",
]


def estimates(
    original: Measures,
    seeds: Sequence[Measures],
    *,
    average_over: str,
    further: Sequence[Benchmark] = (),
) -> pd.DataFrame:
    """One row per domain and metric. Values are means over `seeds`, and `sd` is their spread."""
    measured = [rows for one in (original, *seeds) for rows in one.values()]
    protocol_of(*measured)
    if len({rows.attrs.get("family", MASKED) for rows in measured}) > 1:
        raise InputError(
            "A masked and a causal model are scored differently, so a change from one to the other "
            "means nothing. Compare a model with its own original."
        )
    standard = [kind(kind.Settings.picked({"average_over": average_over})) for kind in STANDARD]
    sections: dict[tuple[str, str], list[tuple[object, ...]]] = {}
    for benchmark in [*standard, *further]:
        for row in _rows(benchmark, original, seeds):
            # Metrics over the same units stand together, domain by domain.
            sections.setdefault((benchmark.unit, str(row[0])), []).append(row)
    rows = [row for section in sections.values() for row in section]
    return pd.DataFrame(rows, columns=[*COLUMNS, "sd", "seeds", "units"])


def metric_name(benchmark: type[Benchmark], metric: str) -> str:
    """In tidy tables, where two further benchmarks may both have an "accuracy"."""
    return metric if benchmark in STANDARD else f"{benchmark.name}.{metric}"


def metrics_of(benchmarks: Iterable[Benchmark]) -> dict[str, Metric]:
    """By their names in tidy tables."""
    return {
        metric_name(type(one), key): metric
        for one in benchmarks
        for key, metric in one.metrics.items()
    }


def _rows(
    benchmark: Benchmark, original: Measures, seeds: Sequence[Measures]
) -> Iterator[tuple[object, ...]]:
    first, *others = (benchmark.rows_in(one) for one in (original, *seeds))
    measured = [rows for rows in others if rows is not None]
    if first is None or not measured:
        return
    with blaming(type(benchmark)):
        runs = [dict(benchmark.summarise(rows)) for rows in measured]
        before: dict[Key, Resampled] = {}
        if all(benchmark.are_paired(first, rows) for rows in measured):
            before = dict(benchmark.summarise(first))
        else:
            log.warning("%s has other examples than in the original, so no change.", benchmark.name)
    for key in runs[0]:
        domain, name = key
        if name not in benchmark.metrics:
            place = place_of(type(benchmark).summarise)
            raise InputError(f"{place}: `summarise` gives '{name}'. Add it to `metrics`.")
        values = estimate(benchmark.metrics[name], [run[key] for run in runs], before.get(key))
        yield domain, metric_name(type(benchmark), name), *values


def estimate(metric: Metric, seeds: Sequence[Resampled], before: Resampled | None) -> list[float]:
    """The value and its change from `before`, each with its limits; the spread, seeds and units."""
    each = np.stack([seed.values for seed in seeds])
    mean = replace(seeds[0], values=each.mean(axis=0))
    if len(seeds) > 1:
        mean = replace(mean, seeds=len(seeds), spread=each[:, 0].std(ddof=1))
    change = [np.nan] * 3
    if before is not None:
        change = list(replace(mean, values=mean.values - before.values).interval())
    limits, observed = np.array([*mean.interval(), *change]), each[:, 0]
    if metric.scale == "log":
        limits, observed = np.exp(limits), np.exp(observed)
    elif metric.scale == "percent":
        limits[:3] = limits[:3].clip(0, 100)
    spread = observed.std(ddof=1) if len(seeds) > 1 else np.nan
    return [*limits, spread, len(seeds), mean.units]
