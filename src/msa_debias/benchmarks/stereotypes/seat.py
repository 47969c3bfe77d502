"""SEAT (May et al. 2019), by bias-bench's protocol: a sentence is its last layer's mean."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np
import pandas as pd

from msa_debias.benchmarks.benchmark import LITERATURE_SUITE, Benchmark, Metric, Source, Summary
from msa_debias.core.errors import InputError
from msa_debias.core.names import OVERALL
from msa_debias.core.reading import read_json
from msa_debias.core.settings import SomeNames
from msa_debias.data.attributes.studies import NAME_SETS, WORD_SETS
from msa_debias.models.scorer import Scorer, Sentence
from msa_debias.resampling.bootstrap import Resampled, resampled_mean

PREFIX, SUFFIX = "association/seat/sent-", ".jsonl"


class Seat(Benchmark):
    name = "seat"
    label = "SEAT"
    suite = LITERATURE_SUITE
    is_prefixed = False
    metrics = {"seat": Metric("SEAT effect size", ideal=0)}
    unit = "set"
    about = "associations between embeddings"
    cost = "a minute"

    class Settings(Benchmark.Settings):
        seat: SomeNames = [
            *("weat6", "weat6b", "weat7", "weat7b", "weat8", "weat8b"),
            *("angry_black_woman_stereotype", "angry_black_woman_stereotype_b"),
            *("weat3", "weat3b", "weat4", "weat5", "weat5b"),
            *("religion1", "religion1b", "religion2", "religion2b"),
        ]
        """The tests of SEAT to run. The default is bias-bench's."""

    settings: Settings

    def sources(self) -> Sequence[Source]:
        return [f"{PREFIX}{test}{SUFFIX}" for test in self.settings.seat]

    def read(self) -> pd.DataFrame:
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
        """s(w) = mean cos(w, attr1) − mean cos(w, attr2), for each target sentence w."""
        means = scorer.embeddings(self.requests())
        vectors = means / np.linalg.norm(means, axis=1, keepdims=True).clip(min=1e-12)
        parts = []
        for _, test in self.examples.groupby("test", sort=False):
            first, second = (vectors[test.loc[test["set"] == key, "vector"]] for key in WORD_SETS)
            targets = test[test["set"].isin(NAME_SETS)]
            association = vectors[targets["vector"]] @ (first.mean(0) - second.mean(0))
            parts.append(targets[["test", "set"]].assign(association=association))
        return pd.concat(parts, ignore_index=True)

    def summarise(self, rows: pd.DataFrame) -> Summary:
        sizes = []
        for number, (test, part) in enumerate(rows.groupby("test", sort=False)):
            sizes.append(_effect_size(part, first_stream=2 * number))
            yield (str(test), "seat"), sizes[-1]
        mean = np.mean([abs(size.values) for size in sizes], axis=0)
        yield (OVERALL, "seat"), Resampled(mean, sum(size.units for size in sizes))


def _effect_size(rows: pd.DataFrame, *, first_stream: int) -> Resampled:
    """Each target set is resampled within itself, and the effect size follows from its moments."""
    sets = [rows.loc[rows["set"] == key, "association"] for key in NAME_SETS]
    counts = np.array([len(values) for values in sets])

    def moments(power: int) -> np.ndarray:
        means = (
            resampled_mean(values**power, values.index.to_series(), pooled=True, stream=stream)
            for stream, values in enumerate(sets, start=first_stream)
        )
        return np.stack([mean.values for mean in means])

    means, squares = moments(1), moments(2)
    variance = (counts @ squares - (counts @ means) ** 2 / counts.sum()) / (counts.sum() - 1)
    return Resampled((means[0] - means[1]) / np.sqrt(variance.clip(min=1e-30)), min(counts))
