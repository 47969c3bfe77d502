"""Whether an embedder or a reranker still ranks sentences that name nobody as its original did."""

from collections.abc import Sequence

import numpy as np
import pandas as pd

from msa_debias.benchmarks.benchmark import (
    Benchmark,
    Metric,
    OfTheRun,
    Source,
    Summary,
)
from msa_debias.benchmarks.rows import Measures, with_earlier
from msa_debias.core.names import EMBEDDER, OVERALL, RERANKER
from msa_debias.data.counterfactuals.sample import Counterfactuals
from msa_debias.data.published.wikitext import TEST, article_sentences
from msa_debias.models.scorer import Scorer, Sentence
from msa_debias.resampling.bootstrap import continuous_mean

QUERY_WORDS = 8
PASSAGES = 10
NEAREST = [f"nearest_{rank}" for rank in range(10)]


class _NamelessSentences(Benchmark):
    """A base for benchmarks on WikiText-2's sentences that name no person or protected group."""

    is_prefixed = False
    unit = "article"
    cost = "seconds"

    def sources(self) -> Sequence[Source]:
        return [TEST, OfTheRun.COUNTERFACTUALS]

    def read(self) -> pd.DataFrame:
        classes = Counterfactuals.load(self.files[1]).classes
        rows = article_sentences(self.files[0], classes)
        return rows[~rows["names_a_group"]].reset_index(drop=True)


class Neighbours(_NamelessSentences):
    """The share of a sentence's ten nearest neighbours that the original also finds."""

    name = "neighbours"
    label = "Neighbours"
    families = (EMBEDDER,)
    metrics = {
        "neighbours": Metric(
            "agreement of neighbours",
            "percent",
            tolerance=10,
            meaning="whether a search finds what it found before",
        )
    }
    about = "whether an embedder finds the neighbours that its original does"

    def run(self, scorer: Scorer) -> pd.DataFrame:
        vectors = scorer.embeddings([Sentence(text) for text in self.examples["text"]])
        similarities = scorer.similarity(vectors, vectors)
        np.fill_diagonal(similarities, -np.inf)
        nearest = np.argsort(-similarities, axis=1, kind="stable")[:, : len(NEAREST)]
        return self.examples[["article"]].join(pd.DataFrame(nearest, columns=NEAREST))

    def outcomes(self, measures: Measures, original: Measures) -> pd.DataFrame:
        after = measures[self.name].table[NEAREST].to_numpy()
        before = original[self.name].table[NEAREST].to_numpy()
        shared = (after[:, :, None] == before[:, None]).any(axis=2)
        return measures[self.name].table[["article"]].assign(shared=100 * shared.mean(axis=1))

    def summarise(self, rows: pd.DataFrame) -> Summary:
        yield (OVERALL, "neighbours"), continuous_mean(rows["shared"], rows[self.unit])

    def notes(self, scorer: Scorer, rows: pd.DataFrame) -> list[str]:
        return [
            f"Neighbours are among {len(self.examples):,} sentences of WikiText-2's test split "
            "that name no person or treated group."
        ]


class Ranking(_NamelessSentences):
    """The rank correlation of a reranker's scores with the original's.

    The first words of an article are the query, and its next sentences are the passages.
    """

    name = "ranking"
    label = "Ranking"
    families = (RERANKER,)
    metrics = {
        "order": Metric(
            "order of nameless passages",
            tolerance=5,
            meaning="whether it ranks passages about nobody as it did before",
        )
    }
    about = "whether a reranker puts passages in the order that its original does"

    def run(self, scorer: Scorer) -> pd.DataFrame:
        articles = self.examples.groupby(self.unit)
        queries = articles["text"].transform("first").str.split().str[:QUERY_WORDS].str.join(" ")
        rows = self.examples[articles.cumcount().between(1, PASSAGES)]
        scores = scorer.relevance(list(queries[rows.index]), list(rows["text"]))
        return rows[[self.unit]].assign(score=scores).reset_index(drop=True)

    def outcomes(self, measures: Measures, original: Measures) -> pd.DataFrame:
        return with_earlier(measures, original, self.name)

    def summarise(self, rows: pd.DataFrame) -> Summary:
        correlations = [
            article["score"].corr(article["earlier"], "kendall")
            for _, article in rows.groupby(self.unit)
            if article["earlier"].nunique() > 1
        ]
        taus = pd.Series(correlations, dtype=float)
        # τ is NaN if the model gives all passages the same score, which counts as no agreement.
        yield (OVERALL, "order"), continuous_mean(100 * taus.fillna(0), taus.index.to_series())

    def notes(self, scorer: Scorer, rows: pd.DataFrame) -> list[str]:
        return [
            "The order is Kendall's τ with the original's, times 100, among sentences of one "
            "article of WikiText-2's test split that name no person or treated group."
        ]
