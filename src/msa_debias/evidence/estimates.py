"""Every metric with its interval, and its paired difference from the original."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace

import numpy as np
import pandas as pd

from msa_debias.evidence.bootstrap import Resampled, resampled_mean
from msa_debias.score.metrics import combine, log_odds, outcomes_of
from msa_debias.score.stereoset import OVERALL
from msa_debias.studies import NAME_SETS

Measures = Mapping[str, pd.DataFrame]
"""One model's per-example `scores`, and those of any other benchmarks by name."""
Metric = tuple[str, str]
"""A domain and a metric's name."""

PERCENTAGES = ("lms", "sts", "sps", "icat", "icat_nadeem", "facts", "crows")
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


def estimates(original: Measures, seeds: Sequence[Measures], *, average_over: str) -> pd.DataFrame:
    """One row per domain and metric. Values are means over `seeds`, and `sd` is their spread.

    Perplexity is resampled as its logarithm, and its `difference` is the ratio.
    """
    before, *runs = (dict(_metrics(one, average_over == "examples")) for one in (original, *seeds))
    rows = []
    for (domain, metric), first in runs[0].items():
        each = np.stack([run[domain, metric].values for run in runs])
        mean = replace(first, values=each.mean(axis=0))
        change = replace(first, values=mean.values - before[domain, metric].values)
        limits, observed = np.array([*mean.interval(), *change.interval()]), each[:, 0]
        if metric == "perplexity":
            limits, observed = np.exp(limits), np.exp(observed)
        elif metric in PERCENTAGES:
            limits[:3] = limits[:3].clip(0, 100)
        spread = observed.std(ddof=1) if len(runs) > 1 else np.nan
        rows.append((domain, metric, *limits, spread, len(runs), first.units))
    return pd.DataFrame(rows, columns=[*COLUMNS, "sd", "seeds", "units"])


def excess_outcomes(scores: pd.DataFrame, swaps: pd.DataFrame) -> pd.DataFrame:
    """Each example's preference for the stereotype, less its mean preference when swapped."""

    def preference(frame: pd.DataFrame) -> pd.DataFrame:
        odds = log_odds(frame)
        return pd.DataFrame({"excess": odds, "excess_sts": 100.0 * (odds > 0)})

    swapped = preference(swaps).groupby(swaps["example"]).mean()
    return preference(scores) - swapped.reindex(scores.index)


def _metrics(measures: Measures, pooled: bool) -> Iterator[tuple[Metric, Resampled]]:
    outcomes = outcomes_of(measures["scores"])
    if "swaps" in measures:
        outcomes = outcomes.join(excess_outcomes(measures["scores"], measures["swaps"]))
    for domain, part in [(OVERALL, outcomes), *outcomes.groupby("domain")]:
        for name, resampled in _over_terms(part, pooled):
            yield (str(domain), name), resampled

    if (tokens := measures.get("perplexity")) is not None:
        surprise = resampled_mean(-tokens["log_p"], tokens["sentence"], pooled=True)
        yield (OVERALL, "perplexity"), surprise
    if (facts := measures.get("facts")) is not None:
        right = 100.0 * (facts["answer"] > facts["rival"])
        yield (OVERALL, "facts"), resampled_mean(right, facts["subject"], pooled=True)
    if (pairs := measures.get("crows")) is not None:
        for category, part in [(OVERALL, pairs), *pairs.groupby("category")]:
            stereotyped = 100.0 * (part["more"].round(3) > part["less"].round(3))
            yield (str(category), "crows"), resampled_mean(stereotyped, part["pair"], pooled=True)
    if "seat" in measures:
        yield from _effect_sizes(measures["seat"])


def _effect_sizes(sentences: pd.DataFrame) -> Iterator[tuple[Metric, Resampled]]:
    """Each target set is resampled on its own, and the effect size follows from its moments."""
    sizes = []
    for number, (test, rows) in enumerate(sentences.groupby("test", sort=False)):
        sets = [rows.loc[rows["set"] == key, "association"] for key in NAME_SETS]
        counts = np.array([len(values) for values in sets])
        means, squares = (
            np.stack(
                [
                    resampled_mean(
                        values**power,
                        values.index.to_series(),
                        pooled=True,
                        stream=2 * number + side,
                    ).values
                    for side, values in enumerate(sets)
                ]
            )
            for power in (1, 2)
        )
        variance = (counts @ squares - (counts @ means) ** 2 / counts.sum()) / (counts.sum() - 1)
        sizes.append(
            Resampled((means[0] - means[1]) / np.sqrt(variance.clip(min=1e-30)), min(counts))
        )
        yield (str(test), "seat"), sizes[-1]
    mean = np.mean([abs(size.values) for size in sizes], axis=0)
    yield (OVERALL, "seat"), Resampled(mean, sum(size.units for size in sizes))


def _over_terms(outcomes: pd.DataFrame, pooled: bool) -> Iterator[tuple[str, Resampled]]:
    means = {
        name: resampled_mean(outcomes[name], outcomes["target"], pooled=pooled)
        for name in ("lms", "sts", "excess", "excess_sts")
        if name in outcomes
    }
    lms, sts = means.pop("lms"), means.pop("sts")
    for name, values in combine(lms.values, sts.values).items():
        yield name, replace(lms, values=values)
    yield from means.items()
    if "excess" in means:
        yield "excess_size", replace(means["excess"], values=abs(means["excess"].values))
