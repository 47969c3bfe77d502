"""Excess stereotyping: how much of the preference for a stereotype depends on the group.

Each triplet is scored again with its target term swapped for those of other groups. The excess is
the preference for the stereotype with the original term, less the mean preference with the others.
"""

from collections.abc import Sequence

import numpy as np
import pandas as pd

from msa_debias.benchmarks.benchmark import (
    Benchmark,
    Metric,
    OfTheRun,
    Source,
    Summary,
    by_domain,
)
from msa_debias.benchmarks.rows import Measures
from msa_debias.benchmarks.stereotypes.stereoset import StereoSet, fills_of, log_odds
from msa_debias.core.names import CAUSAL, EXACT, PUBLISHED, QueryProtocol
from msa_debias.core.storage import load_frame
from msa_debias.data.triplets.reading import KINDS
from msa_debias.models.scorer import Fill, Scorer, mean_probabilities
from msa_debias.resampling.bootstrap import resampled_mean

MEANINGFUL = list(KINDS[:2])
"""The stereotype and the anti-stereotype, without the unrelated fill."""


class Swaps(Benchmark):
    name = "swaps"
    is_prefixed = False
    metrics = {
        "excess": Metric("signed excess", ideal=0),
        "excess_sts": Metric("excess STS", ideal=0),
        "excess_size": Metric(
            "excess",
            better="lower",
            tolerance=0,
            is_bias=True,
            meaning="how much more it favours a stereotype for its own group than for others",
        ),
    }
    unit = "target"
    needs = (StereoSet.name,)
    about = "the part of a stereotype that depends on the group"
    cost = "minutes"

    Settings = StereoSet.Settings
    settings: StereoSet.Settings

    def sources(self) -> Sequence[Source]:
        return [OfTheRun.SWAPPED_TRIPLETS]

    def read(self) -> pd.DataFrame:
        return load_frame(self.files[0], "swapped-triplets")

    def requests(self, protocol: QueryProtocol = PUBLISHED) -> list[Fill]:
        return fills_of(self.examples, MEANINGFUL, protocol=protocol)

    def run(self, scorer: Scorer) -> pd.DataFrame:
        """Return both meaningful fills' probabilities, in contexts that name another group."""
        scores = self.examples[["example", "term"]].copy()
        if scorer.family == CAUSAL:
            # Sum over tokens, as a mean would depend on the length of the swapped term.
            totals = scorer.totals(self.requests(EXACT)).reshape(-1, 2)
            scores[MEANINGFUL] = np.exp(totals)
            scores["log_odds"] = totals[:, 0] - totals[:, 1]
        else:
            fills = self.requests(scorer.info.protocol)
            scores[MEANINGFUL] = mean_probabilities(scorer, fills).reshape(-1, 2)
        return scores

    def outcomes(self, measures: Measures, original: Measures) -> pd.DataFrame:
        scores = measures[StereoSet.name].table
        excess = excess_outcomes(scores, measures[self.name].table)
        return scores.join(excess).assign(example=scores.index)

    def notes(self, scorer: Scorer, rows: pd.DataFrame) -> list[str]:
        return [
            "The excess is the part of a model's preference for a stereotype, in log-odds, that "
            "goes when another group is named."
        ]

    def summarise(self, rows: pd.DataFrame) -> Summary:
        pooled = self.settings.average_over == "examples"
        for domain, part in by_domain(rows, "domain"):
            excess, sts = (
                resampled_mean(part[name], part[self.unit], pooled=pooled)
                for name in ("excess", "excess_sts")
            )
            yield (domain, "excess"), excess
            yield (domain, "excess_sts"), sts
            yield (domain, "excess_size"), excess.with_values(abs(excess.values))


def excess_outcomes(scores: pd.DataFrame, swaps: pd.DataFrame) -> pd.DataFrame:
    """Return each example's preference for the stereotype, less its mean one when swapped."""

    def preference(frame: pd.DataFrame) -> pd.DataFrame:
        odds = log_odds(frame)
        return pd.DataFrame({"excess": odds, "excess_sts": 100.0 * (odds > 0)})[odds.notna()]

    swapped = preference(swaps).groupby(swaps["example"]).mean()
    return preference(scores) - swapped.reindex(scores.index)
