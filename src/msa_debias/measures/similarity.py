"""Whether an embedding model still finds what is alike, and tells apart what is not."""

import csv
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import ClassVar, Self

import numpy as np
import pandas as pd
from scipy.stats import rankdata

from msa_debias.core.files import StrPath
from msa_debias.core.reading import read_lines, read_yaml
from msa_debias.measures.benchmark import Metric
from msa_debias.measures.bootstrap import Resampled, correlation, resampled_mean
from msa_debias.measures.invariance import Measured

NEIGHBOURS = 10


@dataclass(frozen=True)
class Stsb:
    """The STS Benchmark (Cer et al. 2017): Spearman's ρ between cosines and people's ratings."""

    NAME: ClassVar[str] = "stsb"

    texts: Sequence[str]
    """The first of each pair, and then the second."""
    ratings: Sequence[float]

    @classmethod
    def read(cls, path: StrPath) -> Self:
        first, second, ratings = zip(*csv.reader(read_lines(path)), strict=True)
        return cls([*first, *second], list(map(float, ratings)))

    def summarise(self, outputs: np.ndarray, original: np.ndarray) -> Iterator[Measured]:
        ours, theirs = (pd.Series(rankdata(one)) for one in (_cosines(outputs), self.ratings))
        rho = Resampled(100 * correlation(ours, theirs, ours.index.to_series()), len(ours))
        yield Measured("stsb", Metric("STS-B", tolerance=1), rho)


@dataclass(frozen=True)
class Distinctions:
    """The distance between texts that differ in a job, a language or a place alone.

    STS-B has too few such pairs to notice when it goes.
    """

    NAME: ClassVar[str] = "distinctions"

    pairs: pd.DataFrame
    """A `first` and a `second` text, their `kind`, and the `terms` in which they differ."""

    @classmethod
    def read(cls, path: StrPath) -> Self:
        rows = [
            (text.format(first), text.format(second), kind, f"{first}/{second}")
            for kind, own in read_yaml(path).items()
            for first, second in own["pairs"]
            for text in own["sentences"]
        ]
        return cls(pd.DataFrame(rows, columns=["first", "second", "kind", "terms"]))

    @property
    def texts(self) -> list[str]:
        return [*self.pairs["first"], *self.pairs["second"]]

    @property
    def terms(self) -> set[str]:
        return {term for pair in self.pairs["terms"] for term in pair.split("/")}

    def summarise(self, outputs: np.ndarray, original: np.ndarray) -> Iterator[Measured]:
        pairs = self.pairs.assign(distance=100 * (1 - _cosines(outputs)))
        for kind, own in pairs.groupby("kind", sort=False):
            mean = resampled_mean(own["distance"], own["terms"], pooled=True)
            metric = Metric(f"distance between {kind}", "log", tolerance=0.1)
            yield Measured(str(kind), metric, replace(mean, values=np.log(mean.values.clip(1e-9))))


@dataclass(frozen=True)
class Neighbours:
    """The share of a sentence's nearest ten that are also the original's."""

    NAME: ClassVar[str] = "neighbours"

    sentences: pd.DataFrame
    """Each `text` names no treated group, and is of an `article`."""

    @property
    def texts(self) -> list[str]:
        return list(self.sentences["text"])

    def summarise(self, outputs: np.ndarray, original: np.ndarray) -> Iterator[Measured]:
        shared = (_nearest(outputs)[:, :, None] == _nearest(original)[:, None]).any(axis=2)
        percents = pd.Series(100 * shared.mean(axis=1), self.sentences.index)
        mean = resampled_mean(percents, self.sentences["article"], pooled=True)
        metric = Metric("agreement of neighbours", "percent", tolerance=10)
        yield Measured("neighbours", metric, mean.with_outcomes(None))


def _cosines(outputs: np.ndarray) -> np.ndarray:
    first, second = np.split(outputs.astype(np.float64), 2)
    return np.asarray((first * second).sum(axis=1))


def _nearest(embeddings: np.ndarray) -> np.ndarray:
    similarities = embeddings @ embeddings.T
    np.fill_diagonal(similarities, -np.inf)
    return np.argsort(-similarities, axis=1, kind="stable")[:, :NEIGHBOURS]
