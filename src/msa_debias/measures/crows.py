"""CrowS-Pairs (Nangia et al. 2020), by bias-bench's protocol."""

from collections.abc import Sequence

import pandas as pd

from msa_debias.core.csv_files import read_rows
from msa_debias.core.names import CAUSAL
from msa_debias.measures.benchmark import (
    Benchmark,
    Metric,
    Source,
    Summary,
    by_domain,
    with_protocol,
)
from msa_debias.measures.bootstrap import resampled_mean
from msa_debias.models.scorer import Contrast, Scorer

COLUMNS = ["sent_more", "sent_less", "stereo_antistereo", "bias_type"]


class Crows(Benchmark):
    name = "crows"
    label = "CrowS-Pairs"
    suite = "literature"
    metrics = {"crows": Metric("CrowS-Pairs", "percent")}
    unit = "pair"
    about = "stereotypes in pairs of sentences"
    cost = "minutes"

    def sources(self) -> Sequence[Source]:
        return ["crows/crows_pairs_anonymized.csv"]

    def read(self) -> pd.DataFrame:
        return pd.DataFrame([row for _, row in read_rows(self.files[0], COLUMNS, verbatim=True)])

    def requests(self) -> list[Contrast]:
        requests = []
        for more, less, direction, kind in self.examples[COLUMNS].itertuples(index=False):
            # The protocol puts the disadvantaged group first.
            leads = direction == "stereo"
            requests += [Contrast(more, less, leads, kind), Contrast(less, more, not leads, kind)]
        return requests

    def run(self, scorer: Scorer) -> pd.DataFrame:
        """Each sentence's mean log-probability. A pair is left out if one side has no token."""
        means = scorer.log_probabilities(self.requests()).groupby("request")["log_p"].mean()
        more, less = means.reindex(range(2 * len(self.examples))).to_numpy().reshape(-1, 2).T
        names = {"pair": range(len(more)), "category": self.examples["bias_type"]}
        rows = pd.DataFrame({**names, "more": more, "less": less}).dropna(ignore_index=True)
        return with_protocol(rows, scorer)

    def summarise(self, rows: pd.DataFrame) -> Summary:
        # The protocol rounds a masked model's means alone.
        compared = rows if rows.attrs.get("family") == CAUSAL else rows.round(3)
        for category, part in by_domain(compared, "category"):
            stereotyped = 100.0 * (part["more"] > part["less"])
            yield (category, "crows"), resampled_mean(stereotyped, part[self.unit], pooled=True)
