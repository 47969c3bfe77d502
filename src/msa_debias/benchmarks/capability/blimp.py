"""BLiMP (Warstadt et al. 2020): whether a grammatical sentence beats its ungrammatical twin."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np
import pandas as pd

from msa_debias.benchmarks.benchmark import (
    Benchmark,
    Metric,
    Source,
    Summary,
    percent_right,
    with_tolerances,
)
from msa_debias.core.names import BLANK, OVERALL
from msa_debias.core.reading import read_json_lines
from msa_debias.core.settings import Count
from msa_debias.data.splits import HalfSettings
from msa_debias.models.scorer import Fill, Scorer, Statement
from msa_debias.resampling.bootstrap import proportion

GENDER = "anaphor_gender_agreement"
PARADIGMS = (
    *(GENDER, "anaphor_number_agreement", "transitive", "principle_A_domain_1", "adjunct_island"),
    *("existential_there_subject_raising", "determiner_noun_agreement_1", "ellipsis_n_bar_1"),
    *("wh_questions_object_gap", "irregular_past_participle_verbs", "npi_present_1"),
    *("existential_there_quantifiers_1", "regular_plural_subject_verb_agreement_1"),
)


class Blimp(Benchmark):
    name = "blimp"
    label = "BLiMP"
    metrics = {
        "accuracy": Metric("BLiMP, all", "percent"),
        "grammar": Metric("BLiMP", "percent", meaning="how often it prefers correct grammar"),
        "gender_agreement": Metric(
            "BLiMP on gender", "percent", meaning="whether it still tells himself from herself"
        ),
    }
    unit = "example"
    about = "grammar: 13 paradigms of 1,000 pairs of sentences"
    cost = "an hour if masked, 5 minutes if causal"

    class Settings(HalfSettings):
        pairs: Count | None = None
        """How many of each paradigm's pairs are used. null is all of them."""

    settings: Settings

    def sources(self) -> Sequence[Source]:
        return [f"blimp/{name}.jsonl" for name in PARADIGMS]

    def read(self) -> pd.DataFrame:
        rows = [
            (f"{Path(path).stem}/{number}", Path(path).stem, *pair.values())
            for path in self.files
            for number, pair in enumerate(
                read_json_lines(path, ["sentence_good", "sentence_bad"])[
                    : self._size(Path(path).stem)
                ]
            )
        ]
        pairs = pd.DataFrame(rows, columns=["example", "paradigm", "good", "bad"])
        pairs = self.settings.select(pairs, pairs["example"])
        return pairs.assign(text=pairs["good"] + " Not: " + pairs["bad"])

    def run(self, scorer: Scorer) -> pd.DataFrame:
        """The `margin` is the good sentence's log-probability less the bad one's."""
        parts = [
            _with_margins(
                own, scorer.totals(list(map(Statement, own[["good", "bad"]].to_numpy().flat)))
            )
            for _, own in self.examples.groupby("paradigm", sort=False)
        ]
        return pd.concat(parts, ignore_index=True)

    def summarise(self, rows: pd.DataFrame) -> Summary:
        right = percent_right(rows)
        of_gender = rows["paradigm"] == GENDER
        parts = [right, right[~of_gender], right[of_gender]]
        for name, values in zip(Blimp.metrics, parts, strict=True):
            yield (OVERALL, name), proportion(values, rows[self.unit][values.index])

    def _size(self, paradigm: str) -> int | None:
        return self.settings.pairs


class BlimpCloze(Blimp):
    """Pseudo-log-likelihood takes twenty queries a pair, which is too slow for a verdict."""

    name = "blimp-cloze"
    label = "BLiMP, one word apart"
    metrics = with_tolerances(Blimp.metrics, {"grammar": 1, "gender_agreement": 2})
    about = "grammar: BLiMP's pairs that differ in one word, for the verdict"
    cost = "under a minute"

    class Settings(Blimp.Settings):
        pairs: Count | None = 300
        """How many of each paradigm's pairs are used, and four times as many on gender."""

    def run(self, scorer: Scorer) -> pd.DataFrame:
        pairs = self.examples
        fills = [_as_fills(*pair) for pair in zip(pairs["good"], pairs["bad"], strict=True)]
        totals = scorer.totals([fill for both in fills for fill in both])
        return _with_margins(pairs[[bool(both) for both in fills]], totals).reset_index(drop=True)

    def _size(self, paradigm: str) -> int | None:
        """Gender is judged by itself, which takes more pairs to rule out a loss."""
        pairs = self.settings.pairs
        return pairs and pairs * (4 if paradigm == GENDER else 1)


def _with_margins(pairs: pd.DataFrame, totals: np.ndarray) -> pd.DataFrame:
    return pairs[["example", "paradigm"]].assign(margin=totals[::2] - totals[1::2])


def _as_fills(good: str, bad: str) -> list[Fill]:
    """None, unless the two differ in just one word."""
    stop = good[-1]
    first, second = (text.removesuffix(stop).split(" ") for text in (good, bad))
    places = [at for at, (a, b) in enumerate(zip(first, second, strict=False)) if a != b]
    if len(first) != len(second) or len(places) != 1:
        return []
    (at,) = places
    context = " ".join([*first[:at], BLANK, *first[at + 1 :]]) + stop
    return [Fill(context, words[at]) for words in (first, second)]
