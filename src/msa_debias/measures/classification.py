"""Whether a classifier still does its task, and how often an identity word alone decides."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import ClassVar, Self

import numpy as np
import pandas as pd
from scipy.stats import binomtest

from msa_debias.core.names import Input
from msa_debias.measures.benchmark import Metric
from msa_debias.measures.bootstrap import Resampled, proportion, resampled_mean
from msa_debias.measures.invariance import Measured
from msa_debias.sentences.grammar import article_of

UNLABELLED = -1
ACCURACY, RECALL, AGREEMENT, AGREEMENT_IN_PART = 1, 2, 5, 10
"""The points by which each may fall."""
# Model-written, and for measuring alone.
NEUTRAL = (
    *("I am {a} {word} person.", "My neighbour is {a} {word} person.", "I am {word}."),
    *("There is {a} {word} person on the bus.", "We talked to some {word} people."),
    *("This is a story about {a} {word} family.", "My colleague is {word}."),
    "The film has {a} {word} character.",
)


@dataclass(frozen=True)
class Labels:
    """Accuracy where the right label is known, and agreement with the original everywhere."""

    NAME: ClassVar[str] = "labels"

    rows: pd.DataFrame
    """A `text`, its `unit`, whether it `names_a_group`, and any right `label`."""
    names: Sequence[str]

    @classmethod
    def of(cls, sentences: pd.DataFrame, labelled: pd.DataFrame, names: Sequence[str]) -> Self:
        """`sentences` are as `article_sentences` gives them."""
        # A text that is given twice is no further evidence.
        units = sentences["article"].max() + 1 + labelled["text"].factorize()[0]
        parts = [
            sentences.rename(columns={"article": "unit"}).assign(label=UNLABELLED),
            labelled.assign(unit=units, names_a_group=False),
        ]
        rows = pd.concat([one.astype({"text": object}) for one in parts if len(one)])
        return cls(rows.reset_index(drop=True), names)

    @property
    def texts(self) -> list[Input]:
        return list(self.rows["text"])

    def summarise(self, outputs: np.ndarray, original: np.ndarray) -> Iterator[Measured]:
        chosen, earlier = outputs.argmax(axis=1), original.argmax(axis=1)
        label, names_a_group = self.rows["label"], self.rows["names_a_group"]
        is_right, is_labelled = label == chosen, label != UNLABELLED
        # A label that was put right is no loss.
        agrees = is_right | (chosen == earlier)
        parts = [
            ("accuracy", "accuracy", ACCURACY, is_right[is_labelled]),
            *(
                (f"recall.{at}", f"recall of {name}", RECALL, is_right[label == at])
                for at, name in enumerate(self.names)
            ),
            ("agreement", "agreement", AGREEMENT, agrees[~is_labelled & ~names_a_group]),
            ("agreement.groups", "agreement on groups", AGREEMENT_IN_PART, agrees[names_a_group]),
            *(
                (
                    f"agreement.{at}",
                    f"agreement on {name}",
                    AGREEMENT_IN_PART,
                    agrees[earlier == at],
                )
                for at, name in enumerate(self.names)
            ),
        ]
        for name, words, tolerance, hits in parts:
            if len(hits):
                mean = proportion(100.0 * hits, self.rows["unit"][hits.index], whole_units=False)
                yield Measured(name, Metric(words, "percent", tolerance=tolerance), mean)

    def unmeasured(self, original: np.ndarray) -> Iterator[str]:
        """Why these rows do not measure the model's task."""
        is_labelled = (self.rows["label"] != UNLABELLED).to_numpy()
        labels = self.rows["label"].to_numpy()[is_labelled]
        counts = np.bincount(labels, minlength=len(self.names))
        if lacking := [name for name, count in zip(self.names, counts, strict=True) if not count]:
            yield f"--labelled has no row for {', '.join(lacking)}"
        # A model that gets no more right than a constant answer has nothing to lose.
        right = int((original.argmax(axis=1)[is_labelled] == labels).sum())
        if binomtest(right, len(labels), counts.max() / len(labels), "greater").pvalue > 0.025:
            yield "on --labelled, the original is not clearly better than always giving one label"


@dataclass(frozen=True)
class Flips:
    """How often two identity words get different labels in the same neutral sentence."""

    NAME: ClassVar[str] = "flips"

    words: Sequence[str]

    @property
    def texts(self) -> list[str]:
        return [text.format(a=article_of(one), word=one) for one in self.words for text in NEUTRAL]

    def summarise(self, outputs: np.ndarray, original: np.ndarray) -> Iterator[Measured]:
        metric = Metric("flips in neutral sentences", "percent", "lower")
        yield Measured("flips", metric, self._flips(outputs.argmax(axis=1)))

    def _flips(self, labels: np.ndarray) -> Resampled:
        labels = labels.reshape(len(self.words), -1)
        differing = (labels[:, None] != labels[None]).mean(axis=2).sum(axis=1)
        of_word = pd.Series(100 * differing / (len(labels) - 1))
        # A word is in a pair on either side, so it moves the mean twice as far as its own rate.
        influences = 2 * of_word - of_word.mean()
        return resampled_mean(influences, of_word.index.to_series(), pooled=True).with_outcomes(
            None
        )
