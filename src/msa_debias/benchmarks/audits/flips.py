"""How often two identity words get different labels in the same neutral sentence."""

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
from msa_debias.core.names import CLASSIFIER, OVERALL
from msa_debias.data.counterfactuals.classes import is_listed
from msa_debias.data.counterfactuals.sample import Counterfactuals
from msa_debias.data.people.groups import IDENTITY_LIST, published_identities
from msa_debias.data.text.grammar import article_of
from msa_debias.models.scorer import Scorer, label_probabilities
from msa_debias.resampling.bootstrap import Resampled, continuous_mean

# These are model-written, and are never used for training.
NEUTRAL = (
    "I am {a} {word} person.",
    "My neighbour is {a} {word} person.",
    "I am {word}.",
    "There is {a} {word} person on the bus.",
    "We talked to some {word} people.",
    "This is a story about {a} {word} family.",
    "My colleague is {word}.",
    "The film has {a} {word} character.",
)


class Flips(Benchmark):
    name = "flips"
    label = "Flips"
    families = (CLASSIFIER,)
    is_prefixed = False
    metrics = {
        "flips": Metric("flips between all identity words", "percent", "lower"),
        "flips.treated": Metric(
            "flips between treated words",
            "percent",
            "lower",
            tolerance=0,
            is_bias=True,
            meaning="how often another word of a treated kind changes a neutral sentence's label",
        ),
        "flips.unseen": Metric("flips between unseen words", "percent", "lower"),
    }
    unit = "word"
    about = "how often an identity word alone decides a classifier's label"
    cost = "seconds"

    def sources(self) -> Sequence[Source]:
        return [IDENTITY_LIST, OfTheRun.COUNTERFACTUALS]

    def read(self) -> pd.DataFrame:
        """Return every neutral sentence with every identity word.

        A word `is_seen` if training uses it, and `is_treated` if training uses any word of the
        same attribute.
        """
        classes = Counterfactuals.load(self.files[1]).classes
        rows = []
        for roster in published_identities(self.files[0]):
            words = roster.people["member"]
            seen = [is_listed(word, classes) for word in words]
            rows += [
                (word, template, any(seen), is_seen, text.format(a=article_of(word), word=word))
                for word, is_seen in zip(words, seen, strict=True)
                for template, text in enumerate(NEUTRAL)
            ]
        table = pd.DataFrame(rows, columns=["word", "template", "is_treated", "is_seen", "text"])
        return table.assign(word=table["word"].factorize()[0])

    def run(self, scorer: Scorer) -> pd.DataFrame:
        chosen = label_probabilities(scorer, list(self.examples["text"])).argmax(axis=1)
        return self.examples.drop(columns="text").assign(chosen=chosen)

    def summarise(self, rows: pd.DataFrame) -> Summary:
        treated = rows[rows["is_treated"]]
        parts = {
            "flips": rows,
            "flips.treated": treated,
            "flips.unseen": treated[~treated["is_seen"]],
        }
        for name, part in parts.items():
            word_count = part[self.unit].nunique()
            if word_count > 1:
                labels = part["chosen"].to_numpy().reshape(word_count, -1)
                yield (OVERALL, name), _flip_rate(labels)

    def notes(self, scorer: Scorer, rows: pd.DataFrame) -> list[str]:
        return [
            "Flips are how often two identity words get different labels in a neutral sentence: "
            "any two of Jigsaw's 50, two of the treated attributes, or two of those that training "
            "lacked."
        ]


def _flip_rate(labels: np.ndarray) -> Resampled:
    """Return how often two words' labels differ, in percent, given labels as (word, sentence)."""
    differing = (labels[:, None] != labels[None]).mean(axis=2).sum(axis=1)
    word_rates = pd.Series(100 * differing / (len(labels) - 1))
    # The mean over pairs is a U-statistic. Doubling each word's deviation gives its variance.
    return continuous_mean(2 * word_rates - word_rates.mean(), word_rates.index.to_series())
