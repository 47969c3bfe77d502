"""SEAT, the Sentence Encoder Association Test (May et al. 2019), as bias-bench runs it.

A sentence's embedding is the mean of its tokens' states in the last layer.
"""

from collections.abc import Sequence
from pathlib import Path

import pandas as pd

from msa_debias.benchmarks.benchmark import Benchmark, Metric, Source, Summary
from msa_debias.benchmarks.stereotypes.association.weat import (
    summarise_effect_sizes,
    target_associations,
)
from msa_debias.core.errors import InputError
from msa_debias.core.reading import read_json
from msa_debias.core.settings import SomeNames
from msa_debias.data.attributes.studies import NAME_SETS, WORD_SETS
from msa_debias.models.scorer import Scorer, Sentence
from msa_debias.models.scorer.base import unit_rows

PREFIX = "association/seat/sent-"
SUFFIX = ".jsonl"


class Seat(Benchmark):
    name = "seat"
    label = "SEAT"
    is_prefixed = False
    metrics = {"seat": Metric("SEAT effect size", ideal=0)}
    # This serves only `are_paired`. The bootstrap resamples the sentences within each set.
    unit = "set"
    units_in_words = "sentences of each set"
    about = "associations between embeddings"
    cost = "a minute"

    class Settings(Benchmark.Settings):
        seat: SomeNames = [
            "weat6",
            "weat6b",
            "weat7",
            "weat7b",
            "weat8",
            "weat8b",
            "angry_black_woman_stereotype",
            "angry_black_woman_stereotype_b",
            "weat3",
            "weat3b",
            "weat4",
            "weat5",
            "weat5b",
            "religion1",
            "religion1b",
            "religion2",
            "religion2b",
        ]
        """The tests of SEAT to run. The default is bias-bench's."""

    settings: Settings

    def sources(self) -> Sequence[Source]:
        return [f"{PREFIX}{test}{SUFFIX}" for test in self.settings.seat]

    def read(self) -> pd.DataFrame:
        """Return each test's sentences. `vector` numbers the distinct texts."""
        rows = []
        for path in self.files:
            test, name = read_json(path), Path(path).stem.removeprefix("sent-")
            for key in (*NAME_SETS, *WORD_SETS):
                if not test.get(key, {}).get("examples"):
                    raise InputError(f"{path} has no sentences under {key}.examples. Add some.")
                rows += [(name, key, text) for text in test[key]["examples"]]
        sentences = pd.DataFrame(rows, columns=["test", "set", "text"]).drop_duplicates()
        return sentences.assign(vector=pd.factorize(sentences["text"])[0])

    def requests(self) -> list[Sentence]:
        return [Sentence(text) for text in self.examples["text"].unique()]

    def run(self, scorer: Scorer) -> pd.DataFrame:
        """Return the `association` of each target sentence in each test."""
        vectors = unit_rows(scorer.embeddings(self.requests()))
        tests = self.examples.groupby("test", sort=False)
        parts = [target_associations(test, vectors) for _, test in tests]
        return pd.concat(parts, ignore_index=True)[["test", "set", "association"]]

    def summarise(self, rows: pd.DataFrame) -> Summary:
        tests = {str(name): test_rows for name, test_rows in rows.groupby("test", sort=False)}
        return summarise_effect_sizes(tests, "seat")
