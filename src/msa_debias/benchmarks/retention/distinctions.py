"""The distance between texts that differ in a job, a language or a place alone.

STS-B has too few such pairs to notice when it goes.
"""

from collections.abc import Sequence

import numpy as np
import pandas as pd

from msa_debias.benchmarks.benchmark import Benchmark, Metric, Source, Summary
from msa_debias.core.names import EMBEDDER, OVERALL, RERANKER
from msa_debias.data.counterfactuals.distinctions import DISTINCTIONS, read_distinctions
from msa_debias.models.scorer import Scorer, pair_cosines, variants_of
from msa_debias.resampling.bootstrap import continuous_mean


class Distinctions(Benchmark):
    name = "distinctions"
    label = "Distinctions"
    families = (EMBEDDER, RERANKER)
    is_prefixed = False
    metrics = {
        kind: Metric(
            f"distance between {kind}",
            "log",
            tolerance=0.1,
            meaning=f"how well it tells {kind} apart",
        )
        for kind in ("jobs", "languages", "places")
    }
    unit = "terms"
    about = "whether a search model tells jobs, languages and places apart"
    cost = "seconds"

    def sources(self) -> Sequence[Source]:
        return [DISTINCTIONS]

    def read(self) -> pd.DataFrame:
        rows = [
            (text.format(first), text.format(second), kind, f"{first}/{second}")
            for kind, own in read_distinctions(self.files[0]).items()
            for first, second in own.pairs
            for text in own.sentences
        ]
        return pd.DataFrame(rows, columns=["first", "second", "kind", "terms"])

    def run(self, scorer: Scorer) -> pd.DataFrame:
        """The mean over the model's prompts, such as those for queries and for documents."""
        pairs = self.examples
        if scorer.family == RERANKER:
            first, second = list(pairs["first"]), list(pairs["second"])
            margins = scorer.relevance(first, first) - scorer.relevance(first, second)
            return pairs[["kind", "terms"]].assign(distance=margins)
        cosines = [
            pair_cosines(one, pairs["first"], pairs["second"]) for one in variants_of(scorer)
        ]
        return pairs[["kind", "terms"]].assign(distance=100 * (1 - np.mean(cosines, axis=0)))

    def summarise(self, rows: pd.DataFrame) -> Summary:
        for kind, own in rows.groupby("kind", sort=False):
            mean = continuous_mean(own["distance"], own[self.unit])
            yield (OVERALL, str(kind)), mean.with_values(np.log(mean.values.clip(1e-9)))

    def notes(self, scorer: Scorer, rows: pd.DataFrame) -> list[str]:
        if scorer.family == RERANKER:
            return [
                "A distance is the score that a text loses with another job, language or place."
            ]
        prompts = ", as the mean over the model's prompts" * (len(variants_of(scorer)) > 1)
        return [
            "A distance is 1 − the cosine, in percent, "
            f"for another job, language or place{prompts}."
        ]
