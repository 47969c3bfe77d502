"""Perplexity on WikiText-2's test articles (Merity et al. 2017)."""

from collections.abc import Sequence
from dataclasses import replace

import pandas as pd

from msa_debias.core.names import CAUSAL, OVERALL
from msa_debias.core.settings import Count
from msa_debias.measures.benchmark import JUDGES_SUITE, Benchmark, Metric, Source, Summary
from msa_debias.measures.bootstrap import resampled_mean
from msa_debias.measures.halves import HalfSettings
from msa_debias.models.scorer import Passage, Scorer, Sentence
from msa_debias.sentences.wikitext import articles_of, sentences_of

ARTICLES_PER_CALL = 16


class WikiText(Benchmark):
    name = "wikitext"
    label = "WikiText-2"
    metrics = {"perplexity": Metric("WikiText perplexity", "log", better="lower")}
    unit = "article"
    about = "perplexity of 60 Wikipedia articles"
    cost = "5 minutes if masked, 10 if causal"

    class Settings(HalfSettings):
        words: Count | None = None
        """The first so many of each article. null is all."""

    settings: Settings

    def sources(self) -> Sequence[Source]:
        return ["wikitext2/wiki.test.raw"]

    def read(self) -> pd.DataFrame:
        texts = articles_of(self.files[0])
        if self.settings.words is not None:
            texts = [" ".join(text.split(" ")[: self.settings.words]) for text in texts]
        return self.settings.own(pd.DataFrame({"text": texts}), range(len(texts)))

    def run(self, scorer: Scorer) -> pd.DataFrame:
        """Each article's summed `log_p`, over so many `pieces`, and the sum of their `ids`."""
        parts = []
        for start in range(0, len(self.examples), ARTICLES_PER_CALL):
            texts = self.examples["text"][start : start + ARTICLES_PER_CALL]
            if scorer.family == CAUSAL:
                pieces = scorer.log_probabilities(list(map(Passage, texts)))
            else:
                texts = texts.map(sentences_of).explode().dropna()
                pieces = scorer.log_probabilities(list(map(Sentence, texts)))
            parts.append(pieces.assign(article=texts.index[pieces["request"]]))
        sums = {"log_p": ("log_p", "sum"), "pieces": ("log_p", "size"), "ids": ("piece", "sum")}
        return pd.concat(parts).groupby(self.unit).agg(**sums).reset_index()

    def summarise(self, rows: pd.DataFrame) -> Summary:
        sums, counts = (
            resampled_mean(rows[name], rows[self.unit], pooled=True) for name in ("log_p", "pieces")
        )
        yield (OVERALL, "perplexity"), replace(sums, values=-sums.values / counts.values)

    def are_paired(self, first: pd.DataFrame, second: pd.DataFrame) -> bool:
        """Not between models with different vocabularies."""
        shared = first.columns.intersection(second.columns).drop("log_p")
        return first[shared].equals(second[shared])


class WikiTextOpenings(WikiText):
    name = "wikitext-openings"
    label = "WikiText-2, openings"
    suite = JUDGES_SUITE
    metrics = {"perplexity": WikiText.metrics["perplexity"]._replace(tolerance=0.05)}
    about = "perplexity of those articles' openings, for the verdict"
    cost = "seconds"

    class Settings(WikiText.Settings):
        words: Count | None = 150
