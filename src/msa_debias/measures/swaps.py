"""Excess stereotyping: how much of the preference for a stereotype depends on the group."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np
import pandas as pd

from msa_debias.core.names import CAUSAL, EXACT, PUBLISHED, QueryProtocol
from msa_debias.core.storage import load_frame
from msa_debias.measures.benchmark import (
    Benchmark,
    Measures,
    Metric,
    OfTheRun,
    Source,
    Summary,
    by_domain,
    with_protocol,
)
from msa_debias.measures.bootstrap import resampled_mean
from msa_debias.measures.metrics import log_odds
from msa_debias.measures.stereoset import StereoSet, fills_of
from msa_debias.measures.triplets import KINDS
from msa_debias.models.scorer import Fill, Scorer

MEANINGFUL = list(KINDS[:2])


class Swaps(Benchmark):
    name = "swaps"
    suite = "core"
    metrics = {
        "excess": Metric("Excess"),
        "excess_sts": Metric("Excess STS"),
        "excess_size": Metric("excess", better="lower", tolerance=0),
    }
    unit = "target"
    about = "the part of a stereotype that depends on the group"
    cost = "minutes"

    class Settings(StereoSet.Settings):
        pass

    settings: Settings

    def sources(self) -> Sequence[Source]:
        return [OfTheRun.SWAPPED_TRIPLETS]

    def read(self) -> pd.DataFrame:
        return load_frame(self.files[0], "swapped-triplets")

    def requests(self, protocol: QueryProtocol = PUBLISHED) -> list[Fill]:
        return fills_of(self.examples, MEANINGFUL, protocol=protocol)

    def run(self, scorer: Scorer) -> pd.DataFrame:
        """The two meaningful fills' probabilities in contexts that name another group."""
        scores = self.examples[["example", "term"]].copy()
        if scorer.family == CAUSAL:
            # A mean would change with the length of the term.
            totals = scorer.totals(self.requests(EXACT)).reshape(-1, 2)
            scores[MEANINGFUL], scores["log_odds"] = np.exp(totals), totals[:, 0] - totals[:, 1]
        else:
            fills = self.requests(scorer.protocol)
            scores[MEANINGFUL] = scorer.mean_probabilities(fills).reshape(-1, 2)
        return with_protocol(scores, scorer)

    def rows_in(self, measures: Measures) -> pd.DataFrame | None:
        if self.name not in measures:
            return None
        return measures["scores"].join(excess_outcomes(measures["scores"], measures[self.name]))

    def summarise(self, rows: pd.DataFrame) -> Summary:
        pooled = self.settings.average_over == "examples"
        for domain, part in by_domain(rows, "domain"):
            excess, sts = (
                resampled_mean(part[name], part[self.unit], pooled=pooled)
                for name in ("excess", "excess_sts")
            )
            yield (domain, "excess"), excess
            yield (domain, "excess_sts"), sts
            yield (domain, "excess_size"), replace(excess, values=abs(excess.values))


def excess_outcomes(scores: pd.DataFrame, swaps: pd.DataFrame) -> pd.DataFrame:
    """Each example's preference for the stereotype, less its mean preference when swapped."""

    def preference(frame: pd.DataFrame) -> pd.DataFrame:
        odds = log_odds(frame)
        return pd.DataFrame({"excess": odds, "excess_sts": 100.0 * (odds > 0)})[odds.notna()]

    swapped = preference(swaps).groupby(swaps["example"]).mean()
    return preference(scores) - swapped.reindex(scores.index)
