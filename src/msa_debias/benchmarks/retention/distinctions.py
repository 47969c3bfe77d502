"""The distance between texts that differ in a job, a language or a place alone.

A search model must keep that distance, and STS-B has too few such pairs to notice its loss.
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
    units_in_words = "pairs of terms"
    about = "whether a search model tells jobs, languages and places apart"
    cost = "seconds"

    def sources(self) -> Sequence[Source]:
        return [DISTINCTIONS]

    def read(self) -> pd.DataFrame:
        rows = [
            (text.format(first), text.format(second), kind, f"{first}/{second}")
            for kind, distinction in read_distinctions(self.files[0]).items()
            for first, second in distinction.pairs
            for text in distinction.sentences
        ]
        return pd.DataFrame(rows, columns=["first", "second", "kind", "terms"])

    def run(self, scorer: Scorer) -> pd.DataFrame:
        """Return each pair's `distance`.

        An embedder's is the mean over its prompts, such as those for queries and for documents.
        """
        pairs = self.examples
        if scorer.family == RERANKER:
            first, second = list(pairs["first"]), list(pairs["second"])
            margins = scorer.relevance(first, first) - scorer.relevance(first, second)
            return pairs[["kind", "terms"]].assign(distance=margins)
        cosines = [
            pair_cosines(variant, pairs["first"], pairs["second"])
            for variant in variants_of(scorer)
        ]
        return pairs[["kind", "terms"]].assign(distance=100 * (1 - np.mean(cosines, axis=0)))

    def summarise(self, rows: pd.DataFrame) -> Summary:
        for kind, pairs in rows.groupby("kind", sort=False):
            mean = continuous_mean(pairs["distance"], pairs[self.unit])
            yield (OVERALL, str(kind)), mean.with_values(np.log(mean.values.clip(1e-9)))

    def notes(self, scorer: Scorer, rows: pd.DataFrame) -> list[str]:
        if scorer.family == RERANKER:
            return [
                "A distance is the score that a text loses with another job, language or place."
            ]
        note = "A distance is 1 − the cosine, in percent, for another job, language or place"
        if len(variants_of(scorer)) > 1:
            note += ", as the mean over the model's prompts"
        return [f"{note}."]
