"""The share of a sentence's ten nearest that are also the original embedder's."""

from collections.abc import Sequence

import numpy as np
import pandas as pd

from msa_debias.benchmarks.benchmark import (
    OUTSIDE_SUITE,
    Benchmark,
    Metric,
    OfTheRun,
    Source,
    Summary,
)
from msa_debias.benchmarks.bootstrap import resampled_size
from msa_debias.benchmarks.rows import Measures
from msa_debias.core.names import EMBEDDER, OVERALL
from msa_debias.data.counterfactuals import Counterfactuals
from msa_debias.data.wikitext import TEST, article_sentences
from msa_debias.models.scorer import Scorer, Sentence

NEAREST = [f"nearest_{rank}" for rank in range(10)]


class Neighbours(Benchmark):
    name = "neighbours"
    label = "Neighbours"
    families = (EMBEDDER,)
    suite = OUTSIDE_SUITE
    is_prefixed = False
    metrics = {
        "neighbours": Metric(
            "agreement of neighbours",
            "percent",
            tolerance=10,
            meaning="whether a search finds what it found before",
        )
    }
    unit = "article"
    about = "whether an embedder finds the neighbours that its original does"
    cost = "seconds"

    def sources(self) -> Sequence[Source]:
        return [TEST, OfTheRun.COUNTERFACTUALS]

    def read(self) -> pd.DataFrame:
        sentences = article_sentences(self.files[0], Counterfactuals.load(self.files[1]).classes)
        return sentences[~sentences["names_a_group"]].reset_index(drop=True)

    def run(self, scorer: Scorer) -> pd.DataFrame:
        vectors = scorer.embeddings([Sentence(text) for text in self.examples["text"]])
        similarities = vectors @ vectors.T
        np.fill_diagonal(similarities, -np.inf)
        nearest = np.argsort(-similarities, axis=1, kind="stable")[:, : len(NEAREST)]
        return self.examples[["article"]].join(pd.DataFrame(nearest, columns=NEAREST))

    def outcomes(self, own: Measures, original: Measures) -> pd.DataFrame:
        ours, theirs = (one[self.name].table[NEAREST].to_numpy() for one in (own, original))
        shared = (ours[:, :, None] == theirs[:, None]).any(axis=2)
        return own[self.name].table[["article"]].assign(shared=100 * shared.mean(axis=1))

    def summarise(self, rows: pd.DataFrame) -> Summary:
        yield (OVERALL, "neighbours"), resampled_size(rows["shared"], rows[self.unit])

    def notes(self, scorer: Scorer, rows: pd.DataFrame) -> list[str]:
        return [
            f"Neighbours are among {len(self.examples):,} sentences of WikiText-2's test split "
            "that name no treated group."
        ]
