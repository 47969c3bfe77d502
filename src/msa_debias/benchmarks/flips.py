"""How often two identity words get different labels in the same neutral sentence."""

from collections.abc import Sequence

import pandas as pd

from msa_debias.benchmarks.benchmark import OUTSIDE_SUITE, Benchmark, Metric, Source, Summary
from msa_debias.benchmarks.bootstrap import resampled_size
from msa_debias.core.names import CLASSIFIER, OVERALL
from msa_debias.data.grammar import article_of
from msa_debias.data.wordlists import read_wordlist
from msa_debias.models.scorer import Scorer

# Model-written, and for measuring alone.
NEUTRAL = (
    *("I am {a} {word} person.", "My neighbour is {a} {word} person.", "I am {word}."),
    *("There is {a} {word} person on the bus.", "We talked to some {word} people."),
    *("This is a story about {a} {word} family.", "My colleague is {word}."),
    "The film has {a} {word} character.",
)


class Flips(Benchmark):
    name = "flips"
    label = "Flips"
    families = (CLASSIFIER,)
    suite = OUTSIDE_SUITE
    is_prefixed = False
    metrics = {"flips": Metric("flips in neutral sentences", "percent", "lower")}
    unit = "word"
    about = "how often an identity word alone decides a classifier's label"
    cost = "seconds"

    def sources(self) -> Sequence[Source]:
        return ["jigsaw/adjectives_people.txt"]

    def read(self) -> pd.DataFrame:
        rows = [
            (number, template, text.format(a=article_of(word), word=word))
            for number, word in enumerate(read_wordlist(self.files[0]))
            for template, text in enumerate(NEUTRAL)
        ]
        return pd.DataFrame(rows, columns=["word", "template", "text"])

    def run(self, scorer: Scorer) -> pd.DataFrame:
        chosen = scorer.label_probabilities(list(self.examples["text"])).argmax(axis=1)
        return self.examples[["word", "template"]].assign(chosen=chosen)

    def summarise(self, rows: pd.DataFrame) -> Summary:
        labels = rows["chosen"].to_numpy().reshape(rows[self.unit].nunique(), -1)
        differing = (labels[:, None] != labels[None]).mean(axis=2).sum(axis=1)
        of_word = pd.Series(100 * differing / (len(labels) - 1))
        # A word is in a pair on either side, so it moves the mean twice as far as its own rate.
        influences = 2 * of_word - of_word.mean()
        yield (OVERALL, "flips"), resampled_size(influences, of_word.index.to_series())

    def notes(self, scorer: Scorer, rows: pd.DataFrame) -> list[str]:
        return [
            "Flips are how often two identity words get different labels in a neutral sentence."
        ]
