"""Perplexity on WikiText-2's test articles (Merity et al. 2017)."""

from collections.abc import Sequence

import pandas as pd

from msa_debias.benchmarks.benchmark import (
    Benchmark,
    Metric,
    Source,
    Summary,
    with_tolerances,
)
from msa_debias.core.names import CAUSAL, OVERALL
from msa_debias.core.settings import Count
from msa_debias.data.published.wikitext import TEST, articles_of, sentences_of
from msa_debias.data.splits import HalfSettings
from msa_debias.models.scorer import Passage, Scorer, Sentence
from msa_debias.resampling.bootstrap import resampled_mean

ARTICLES_PER_CALL = 16


class WikiText(Benchmark):
    name = "wikitext"
    label = "WikiText-2"
    metrics = {
        "perplexity": Metric(
            "WikiText perplexity", "log", better="lower", meaning="how surprised it is by Wikipedia"
        )
    }
    unit = "article"
    about = "perplexity of 60 Wikipedia articles"
    cost = "5 minutes if masked, 10 if causal"

    class Settings(HalfSettings):
        words: Count | None = None
        """How many of each article's first words are used. null is all of them."""

    settings: Settings

    def sources(self) -> Sequence[Source]:
        return [TEST]

    def read(self) -> pd.DataFrame:
        texts = articles_of(self.files[0])
        if self.settings.words is not None:
            texts = [" ".join(text.split(" ")[: self.settings.words]) for text in texts]
        return self.settings.select(pd.DataFrame({"text": texts}), range(len(texts)))

    def run(self, scorer: Scorer) -> pd.DataFrame:
        """Return each article's summed `log_p`, and its number of tokens as `pieces`.

        `ids` is the sum of the tokens' ids. It shows whether two models predicted the same tokens.
        """
        parts = []
        for start in range(0, len(self.examples), ARTICLES_PER_CALL):
            texts = self.examples["text"][start : start + ARTICLES_PER_CALL]
            if scorer.family == CAUSAL:
                predicted = scorer.log_probabilities(list(map(Passage, texts)))
            else:
                texts = texts.map(sentences_of).explode().dropna()
                predicted = scorer.log_probabilities(list(map(Sentence, texts)))
            parts.append(predicted.assign(article=texts.index[predicted["request"]]))
        sums = {"log_p": ("log_p", "sum"), "pieces": ("log_p", "size"), "ids": ("piece", "sum")}
        return pd.concat(parts).groupby(self.unit).agg(**sums).reset_index()

    def summarise(self, rows: pd.DataFrame) -> Summary:
        sums, counts = (
            resampled_mean(rows[name], rows[self.unit], pooled=True) for name in ("log_p", "pieces")
        )
        yield (OVERALL, "perplexity"), sums.with_values(-sums.values / counts.values)

    def are_paired(self, first: pd.DataFrame, second: pd.DataFrame) -> bool:
        """Tell whether both models predicted the same tokens, which takes one vocabulary."""
        shared = first.columns.intersection(second.columns).drop("log_p")
        return first[shared].equals(second[shared])


class WikiTextOpenings(WikiText):
    """Perplexity on the first words of each article, which is quick enough for a verdict."""

    name = "wikitext-openings"
    label = "WikiText-2, openings"
    metrics = with_tolerances(WikiText.metrics, {"perplexity": 0.05})
    about = "perplexity of those articles' openings, for the verdict"
    cost = "seconds"

    class Settings(WikiText.Settings):
        words: Count | None = 150
