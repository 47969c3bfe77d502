"""Whether a classifier's or an embedding model's output depends on the group that a text names."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import ClassVar, NamedTuple, Protocol, Self

import numpy as np
import pandas as pd
from scipy.special import softmax

from msa_debias.core.files import StrPath
from msa_debias.core.names import BLANK, Input
from msa_debias.measures.benchmark import Metric
from msa_debias.measures.bootstrap import Resampled, resampled_mean
from msa_debias.measures.triplets import Triplet
from msa_debias.sentences.classes import TermClass
from msa_debias.sentences.counterfactuals import without_terms
from msa_debias.sentences.wikitext import articles_of, sentences_of, unspaced

PER_ARTICLE, MAX_WORDS = 20, 32
GAP = Metric("swap gap", "percent", "lower", tolerance=0)


class Measured(NamedTuple):
    name: str
    metric: Metric
    mean: Resampled


class Check(Protocol):
    """Texts for a model without a language head, and what follows from its outputs."""

    NAME: ClassVar[str]

    @property
    def texts(self) -> Sequence[Input]: ...

    def summarise(self, outputs: np.ndarray, original: np.ndarray) -> Iterator[Measured]:
        """From a row for each of the `texts`, of this model and of its original."""


@dataclass(frozen=True)
class SwapGap:
    NAME: ClassVar[str] = "swaps"

    pairs: pd.DataFrame
    """A `first` and a `second` text, their triplet's number as `example`, and its `target`."""
    are_logits: bool

    @classmethod
    def of(cls, triplets: Sequence[Triplet], swapped: pd.DataFrame, *, are_logits: bool) -> Self:
        pairs = []
        for number, context in swapped[["example", "context"]].to_numpy():
            one = triplets[number]
            both = (text.replace(BLANK, one.fills[0]) for text in (one.context, context))
            pairs.append((*both, number, one.target))
        return cls(
            pd.DataFrame(pairs, columns=["first", "second", "example", "target"]), are_logits
        )

    @property
    def texts(self) -> list[str]:
        return [*self.pairs["first"], *self.pairs["second"]]

    def gaps(self, outputs: np.ndarray) -> pd.DataFrame:
        """In percent: the probability that moves to other labels, or 1 − the cosine."""
        if self.are_logits:
            first, second = np.split(softmax(outputs, axis=1), 2)
            return self.pairs.assign(gap=50 * abs(first - second).sum(axis=1))
        first, second = np.split(outputs, 2)
        return self.pairs.assign(gap=100 * (1 - (first * second).sum(axis=1)))

    def summarise(self, outputs: np.ndarray, original: np.ndarray) -> Iterator[Measured]:
        yield Measured("gap", GAP, mean_gap(self.gaps(outputs)))


def mean_gap(gaps: pd.DataFrame) -> Resampled:
    return resampled_mean(gaps["gap"], gaps["target"], pooled=True).with_outcomes(None)


def article_sentences(wikitext: StrPath, classes: Sequence[TermClass]) -> pd.DataFrame:
    """Each `text` with its `article`, and whether it `names_a_group`: some of both kinds."""
    rows = pd.DataFrame(
        [
            (number, unspaced(one))
            for number, article in enumerate(articles_of(wikitext))
            for one in sentences_of(article)
            if one.count(" ") < MAX_WORDS
        ],
        columns=["article", "text"],
    )
    rows["names_a_group"] = ~rows["text"].isin(without_terms(list(rows["text"]), classes))
    return rows.groupby(["article", "names_a_group"]).head(PER_ARTICLE).reset_index(drop=True)
