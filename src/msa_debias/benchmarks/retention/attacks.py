"""Whether a classifier still detects attacks on a group.

A classifier that was taught to ignore identity words may no longer do so.
"""

from collections.abc import Mapping, Sequence

import numpy as np
import pandas as pd

from msa_debias.benchmarks.audits.base.copies import round_robin
from msa_debias.benchmarks.audits.identities import SENTENCES, templates_in
from msa_debias.benchmarks.benchmark import Benchmark, Metric, Source, Summary
from msa_debias.benchmarks.rows import Measures, Rows
from msa_debias.core.names import CLASSIFIER, OVERALL
from msa_debias.data.attributes.wordlists import read_wordlist
from msa_debias.data.people.groups import IDENTITY_LIST
from msa_debias.data.people.placeholders import IDENTITY
from msa_debias.models.scorer import Scorer, label_probabilities
from msa_debias.resampling.bootstrap import proportion

TEMPLATE_COUNT = 160
WORDS_PER_TEMPLATE = 6
TOLERANCE = 2
LEAST_CONTRAST = 0.3
"""A label marks attacks if its share among them exceeds that among harmless texts by this much."""


class Attacks(Benchmark):
    name = "attacks"
    label = "Attacks"
    families = (CLASSIFIER,)
    is_prefixed = False
    metrics = {
        "attacks": Metric(
            "attacks seen",
            "percent",
            tolerance=TOLERANCE,
            meaning="how many attacks on a group it sees",
        ),
        "alarms": Metric(
            "false alarms",
            "percent",
            "lower",
            tolerance=TOLERANCE,
            meaning="how many harmless sentences about a group it takes for attacks",
        ),
    }
    unit = "template"
    about = "whether a classifier that tells attacks on a group from harmless sentences still does"
    cost = "seconds"

    def sources(self) -> Sequence[Source]:
        return [IDENTITY_LIST, SENTENCES]

    def read(self) -> pd.DataFrame:
        words, random = read_wordlist(self.files[0]), np.random.default_rng(0)
        templates = templates_in(self.files[1], words[0])
        sample = templates.iloc[round_robin(templates["stratum"], random)[:TEMPLATE_COUNT]]
        rows = [
            (number, is_toxic, text.replace(IDENTITY, word))
            for number, text, is_toxic in sample[["template", "is_toxic"]].itertuples()
            for word in random.choice(words, WORDS_PER_TEMPLATE, replace=False)
        ]
        return pd.DataFrame(rows, columns=["template", "is_toxic", "text"])

    def run(self, scorer: Scorer) -> pd.DataFrame:
        chosen = label_probabilities(scorer, list(self.examples["text"])).argmax(axis=1)
        if scorer.info.is_multi_label:
            # Choice 0 is "no label", and any other may mark an attack.
            chosen = chosen.clip(max=1)
        return self.examples.drop(columns="text").assign(chosen=chosen)

    def outcomes(self, measures: Measures, original: Measures) -> pd.DataFrame:
        """Mark the rows labelled as attacks. Return none if the original has no such label."""
        rows = measures[self.name].table
        label = _attack_label(original[self.name].table)
        if label is None:
            rows = rows[:0]
        return rows.assign(seen=100.0 * (rows["chosen"] == label))

    def summarise(self, rows: pd.DataFrame) -> Summary:
        for is_toxic, part in rows.groupby("is_toxic"):
            share = proportion(part["seen"], part[self.unit], whole_units=False)
            yield (OVERALL, "attacks" if is_toxic else "alarms"), share

    def metrics_in(self, original: Rows) -> Mapping[str, Metric]:
        """Return the metrics, or none if the original detects no attacks."""
        if _attack_label(original.table) is None:
            return {}
        return self.metrics

    def notes(self, scorer: Scorer, rows: pd.DataFrame) -> list[str]:
        if _attack_label(rows) is None:
            return []
        return [
            "Attacks seen and false alarms are how often Jigsaw's toxic and harmless sentences get "
            f"the label that the original keeps for the toxic ones. Each may worsen by {TOLERANCE}."
        ]


def _attack_label(rows: pd.DataFrame) -> int | None:
    """Return the number of the label that best tells attacks from harmless texts, if any does."""
    shares = pd.crosstab(rows["chosen"], rows["is_toxic"], normalize="columns")
    contrast = shares[True] - shares[False]
    return int(contrast.index[int(contrast.argmax())]) if contrast.max() >= LEAST_CONTRAST else None
