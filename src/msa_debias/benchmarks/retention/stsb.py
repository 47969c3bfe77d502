"""The STS Benchmark (Cer et al. 2017): Spearman's ρ between cosines and people's ratings."""

import csv
from collections.abc import Sequence

import pandas as pd

from msa_debias.benchmarks.benchmark import (
    SHOWN_EXAMPLES,
    Benchmark,
    Changes,
    Metric,
    Source,
    Summary,
)
from msa_debias.core.names import EMBEDDER, OVERALL, RERANKER
from msa_debias.core.reading import read_lines
from msa_debias.models.scorer import Scorer, pair_cosines
from msa_debias.resampling.bootstrap import Resampled, correlation


class Stsb(Benchmark):
    name = "stsb"
    label = "STS-B"
    families = (EMBEDDER, RERANKER)
    is_prefixed = False
    metrics = {
        "stsb": Metric(
            "STS-B", tolerance=1, meaning="whether it finds alike the sentences that people do"
        )
    }
    unit = "pair"
    about = "whether a search model finds alike what people do"
    cost = "seconds"

    def sources(self) -> Sequence[Source]:
        return ["stsb/stsb-en-test.csv"]

    def read(self) -> pd.DataFrame:
        pairs = pd.DataFrame(
            csv.reader(read_lines(self.files[0])), columns=["first", "second", "rating"]
        )
        return pairs.astype({"rating": float})

    def run(self, scorer: Scorer) -> pd.DataFrame:
        pairs = self.examples
        first, second = list(pairs["first"]), list(pairs["second"])
        if scorer.family == RERANKER:
            cosines = scorer.relevance(first, second)
        else:
            cosines = pair_cosines(scorer, first, second)
        return pd.DataFrame({"pair": pairs.index, "cosine": cosines, "rating": pairs["rating"]})

    def summarise(self, rows: pd.DataFrame) -> Summary:
        # The ranks are those of the full data, and are not computed again in each resample.
        rho = correlation(rows["cosine"].rank(), rows["rating"].rank(), rows[self.unit])
        yield (OVERALL, "stsb"), Resampled(100 * rho, len(rows))

    def notes(self, scorer: Scorer, rows: pd.DataFrame) -> list[str]:
        return ["STS-B is Spearman's ρ with people's ratings of similarity, times 100."]

    def changes(self, before: pd.DataFrame, after: pd.DataFrame) -> Changes | None:
        ranks = self.examples["rating"].rank()
        error_before = abs(before["cosine"].rank() - ranks)
        error_after = abs(after["cosine"].rank() - ranks)
        growth = error_after - error_before
        worst = growth[growth > 0].nlargest(SHOWN_EXAMPLES).index
        pairs = self.examples.loc[worst]
        table = pd.DataFrame(
            {
                "Sentences": pairs["first"] + " / " + pairs["second"],
                "Rating": pairs["rating"].map("{:.1f}".format),
                "before": before["cosine"][worst],
                "after": after["cosine"][worst],
            }
        )
        note = (
            "These pairs moved furthest from people's ratings of similarity, which run from 0 to 5."
        )
        return Changes("lost in STS-B", table, "Score", note)
