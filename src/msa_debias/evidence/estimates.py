"""Every metric with its interval, and its paired difference from the original."""

import logging
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace

import numpy as np
import pandas as pd
from scipy.special import stdtrit

from msa_debias.core.errors import InputError
from msa_debias.core.importing import blaming, place_of
from msa_debias.core.names import MASKED
from msa_debias.measures.benchmark import Benchmark, Key, Measures, Metric, protocol_of
from msa_debias.measures.bootstrap import Resampled
from msa_debias.measures.crows import Crows
from msa_debias.measures.facts import Facts
from msa_debias.measures.perplexity import Perplexity
from msa_debias.measures.proportions import TAIL, Interval, change_of, share_of, unseen_share
from msa_debias.measures.seat import Seat
from msa_debias.measures.stereoset import StereoSet
from msa_debias.measures.swaps import Swaps

log = logging.getLogger(__name__)

STANDARD = (StereoSet, Swaps, Perplexity, Facts, Crows, Seat)
"""Those that have tables of their own. Any other is a further benchmark."""
_MISSING = Interval(np.nan, np.nan, np.nan)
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
            log.warning("%s cannot compare models whose tokens or examples differ.", benchmark.name)
    for key in runs[0]:
        domain, name = key
        if name not in benchmark.metrics:
            place = place_of(type(benchmark).summarise)
            raise InputError(f"{place}: `summarise` gives '{name}'. Add it to `metrics`.")
        values = estimate(benchmark.metrics[name], [run[key] for run in runs], before.get(key))
        yield domain, metric_name(type(benchmark), name), *values


def estimate(metric: Metric, seeds: Sequence[Resampled], before: Resampled | None) -> list[float]:
    """The value and its change from `before`, each with its limits; the spread, seeds and units."""
    observed = np.array([seed.values[0] for seed in seeds])
    repeats = np.mean([seed.repeats for seed in seeds], axis=0)
    value = _over_units(metric, seeds, None).widened(np.hypot(_reach(observed), _reach(repeats)))
    change = _MISSING
    if before is not None:
        reach = np.hypot(_reach(observed), _reach(repeats - before.repeats))
        change = _over_units(metric, seeds, before).widened(reach)
    limits = np.array([*value, *change])
    if metric.scale == "log":
        limits, observed = np.exp(limits), np.exp(observed)
    elif metric.scale == "percent":
        limits[:3] = limits[:3].clip(0, 100)
    spread = observed.std(ddof=1) if len(seeds) > 1 else np.nan
    return [*limits, spread, len(seeds), seeds[0].units]


def _over_units(metric: Metric, seeds: Sequence[Resampled], before: Resampled | None) -> Interval:
    """The seeds' mean, or its change from `before`, as if there were no other seeds."""
    runs = [*seeds] if before is None else [*seeds, before]
    if not all(run.units for run in runs):
        return _MISSING
    outcomes = [run.outcomes for run in runs if run.outcomes is not None]
    if len(outcomes) == len(runs) and metric.scale != "log":
        # A model may be unable to spell some examples, and only those that all share are paired.
        means = pd.concat([one.means for one in outcomes], axis=1, join="inner")
        if means.empty:
            return _MISSING
        whole = 100 if metric.scale == "percent" or means.to_numpy().max() > 1 else 1
        shares = means.iloc[:, : len(seeds)].mean(axis=1) / whole
        if before is None:
            return Interval(*np.multiply(share_of(shares, outcomes[0]), whole))
        changes = shares - means.iloc[:, -1] / whole
        return Interval(*np.multiply(change_of(changes, outcomes[0]), whole))
    mean = np.mean([seed.values for seed in seeds], axis=0)
    if before is None:
        return replace(seeds[0], values=mean).interval()
    change = replace(seeds[0], values=mean - before.values).interval()
    is_bounded = metric.scale == "percent" and metric.tolerance
    return change.open_to(100 * unseen_share(seeds[0].units)) if is_bounded else change


def _reach(values: np.ndarray) -> float:
    """Of their mean's interval. With three seeds, Welch's degrees of freedom would cover less."""
    if len(values) < 2:
        return 0
    return float(stdtrit(len(values) - 1, 1 - TAIL) * values.std(ddof=1) / np.sqrt(len(values)))
