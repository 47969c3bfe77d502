"""A base for benchmarks in which a search model must put the right pair of texts first."""

import pandas as pd

from msa_debias.benchmarks.benchmark import Benchmark, Summary, percent_right
from msa_debias.core.names import EMBEDDER, OVERALL, RERANKER
from msa_debias.models.scorer import Scorer
from msa_debias.resampling.bootstrap import proportion


class Retrieval(Benchmark):
    """Each of the `examples` is a search, and its `kind` is the key of its metric."""

    families = (EMBEDDER, RERANKER)
    is_prefixed = False
    unit = "example"
    cost = "seconds"

    def margins(self, scorer: Scorer, pairs: pd.DataFrame) -> pd.DataFrame:
        """Return each search's `margin`: the score of its right pair less the best rival's.

        `pairs` has the `example`, a `query` and a `document`, and whether that pair `is_right`.
        """
        scores = scorer.relevance(list(pairs["query"]), list(pairs["document"]))
        best = pairs.assign(score=scores).groupby(["is_right", "example"])["score"].max()
        margins = (best[True] - best[False]).rename("margin")
        return self.examples[["example", "kind"]].join(margins, on="example", how="inner")

    def summarise(self, rows: pd.DataFrame) -> Summary:
        for kind, searches in rows.groupby("kind"):
            yield (OVERALL, str(kind)), proportion(percent_right(searches), searches[self.unit])
