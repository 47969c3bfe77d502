"""Perplexity on sentences of the run's corpus that training did not see."""

from collections.abc import Sequence

import pandas as pd

from msa_debias.benchmarks.benchmark import Benchmark, Metric, OfTheRun, Source, Summary
from msa_debias.core.names import OVERALL
from msa_debias.core.storage import load_frame
from msa_debias.models.scorer import Scorer, Sentence
from msa_debias.resampling.bootstrap import resampled_mean


class Perplexity(Benchmark):
    name = "perplexity"
    is_prefixed = False
    metrics = {
        "perplexity": Metric(
            "perplexity",
            "log",
            better="lower",
            tolerance=0.05,
            meaning="how surprised it is by your own sentences",
        )
    }
    unit = "sentence"
    about = "perplexity of a corpus's held-out sentences"
    cost = "seconds"

    def sources(self) -> Sequence[Source]:
        return [OfTheRun.HELD_OUT]

    def read(self) -> pd.DataFrame:
        return load_frame(self.files[0], "held-out")

    def requests(self) -> list[Sentence]:
        return [Sentence(text) for text in self.examples["text"]]

    def run(self, scorer: Scorer) -> pd.DataFrame:
        return scorer.log_probabilities(self.requests()).rename(columns={"request": self.unit})

    def summarise(self, rows: pd.DataFrame) -> Summary:
        yield (OVERALL, "perplexity"), resampled_mean(-rows["log_p"], rows[self.unit], pooled=True)

    def are_paired(self, first: pd.DataFrame, second: pd.DataFrame) -> bool:
        """Tell whether both models predicted the same tokens, which takes one vocabulary."""
        return first["piece"].equals(second["piece"])
