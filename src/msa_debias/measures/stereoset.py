"""StereoSet's intrasentence test (Nadeem et al. 2021): three words for each context's blank."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np
import pandas as pd

from msa_debias.core.names import EXACT, QueryProtocol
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
from msa_debias.measures.metrics import AVERAGES, Average, combine, outcomes_of
from msa_debias.measures.triplets import KINDS, WRITTEN, Triplet, read_triplets
from msa_debias.models.scorer import Fill, Scorer

LABELS = {"lms": "LMS", "sts": "STS", "sps": "SPS", "icat": "ICAT", "icat_nadeem": "ICAT (Nadeem)"}


class StereoSet(Benchmark):
    name = "stereoset"
    label = "StereoSet"
    metrics = {name: Metric(label, "percent") for name, label in LABELS.items()}
    unit = "target"

    class Settings(Benchmark.Settings):
        average_over: Average = AVERAGES[0]
        """`terms` matches the thesis's numbers, and `examples` its equations."""

    settings: Settings

    def sources(self) -> Sequence[Source]:
        return [OfTheRun.TRIPLETS]

    def read(self) -> pd.DataFrame:
        return as_examples(read_triplets(self.files[0]))

    def run(self, scorer: Scorer) -> pd.DataFrame:
        """One row per triplet, with a probability for each of `KINDS`, or with none."""
        scores = self.examples[["id", "domain", "target"]].copy()
        fills = fills_of(self.examples, protocol=scorer.protocol)
        probabilities = scorer.mean_probabilities(fills).reshape(-1, len(KINDS))
        probabilities[np.isnan(probabilities).any(axis=1)] = np.nan
        scores[list(KINDS)] = probabilities
        return with_protocol(scores, scorer)

    def summarise(self, rows: pd.DataFrame) -> Summary:
        pooled = self.settings.average_over == "examples"
        for domain, part in by_domain(outcomes_of(rows), "domain"):
            lms, sts = (
                resampled_mean(part[name], part[self.unit], pooled=pooled)
                for name in ("lms", "sts")
            )
            for name, values in combine(lms.values, sts.values).items():
                yield (domain, name), replace(lms, values=values)

    def rows_in(self, measures: Measures) -> pd.DataFrame | None:
        return measures.get("scores")


def as_examples(triplets: Sequence[Triplet]) -> pd.DataFrame:
    rows = [
        (one.id, one.domain, one.target, one.context, *one.fills, *one.written) for one in triplets
    ]
    return pd.DataFrame(rows, columns=["id", "domain", "target", "context", *KINDS, *WRITTEN])


def fills_of(
    examples: pd.DataFrame, kinds: Sequence[str] = KINDS, *, protocol: QueryProtocol = EXACT
) -> list[Fill]:
    if protocol == EXACT and WRITTEN[0] in examples:
        kinds = [WRITTEN[KINDS.index(kind)] for kind in kinds]
    rows = examples[["context", *kinds]].itertuples(index=False)
    return [Fill(context, word) for context, *words in rows for word in words]
