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
    GENDER,
    "anaphor_number_agreement",
    "transitive",
    "principle_A_domain_1",
    "adjunct_island",
    "existential_there_subject_raising",
    "determiner_noun_agreement_1",
    "ellipsis_n_bar_1",
    "wh_questions_object_gap",
    "irregular_past_participle_verbs",
    "npi_present_1",
    "existential_there_quantifiers_1",
    "regular_plural_subject_verb_agreement_1",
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
        rows = []
        for path in self.files:
            paradigm = Path(path).stem
            lines = read_json_lines(path, ["sentence_good", "sentence_bad"])
            for number, pair in enumerate(lines[: self._pair_count(paradigm)]):
                good, bad = pair["sentence_good"], pair["sentence_bad"]
                rows.append((f"{paradigm}/{number}", paradigm, good, bad))
        pairs = pd.DataFrame(rows, columns=["example", "paradigm", "good", "bad"])
        pairs = self.settings.select(pairs, pairs["example"])
        return pairs.assign(text=pairs["good"] + " Not: " + pairs["bad"])

    def run(self, scorer: Scorer) -> pd.DataFrame:
        """Return each pair's `margin`: the good sentence's log-probability less the bad one's."""
        parts = []
        for _, pairs in self.examples.groupby("paradigm", sort=False):
            statements = [Statement(text) for text in pairs[["good", "bad"]].to_numpy().flat]
            parts.append(_with_margins(pairs, scorer.totals(statements)))
        return pd.concat(parts, ignore_index=True)

    def summarise(self, rows: pd.DataFrame) -> Summary:
        right = percent_right(rows)
        of_gender = rows["paradigm"] == GENDER
        parts = {
            "accuracy": right,
            "grammar": right[~of_gender],
            "gender_agreement": right[of_gender],
        }
        for name, values in parts.items():
            yield (OVERALL, name), proportion(values, rows[self.unit][values.index])

    def _pair_count(self, paradigm: str) -> int | None:
        return self.settings.pairs


class BlimpCloze(Blimp):
    """BLiMP on the pairs that differ in one word, so that only that word is scored.

    Whole sentences take a masked model twenty queries a pair, which is too slow for a verdict.
    """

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
        is_scored = [bool(both) for both in fills]
        return _with_margins(pairs[is_scored], totals).reset_index(drop=True)

    def _pair_count(self, paradigm: str) -> int | None:
        pairs = self.settings.pairs
        # Gender is judged by itself, which takes more pairs to rule out a loss.
        return 4 * pairs if pairs is not None and paradigm == GENDER else pairs


def _with_margins(pairs: pd.DataFrame, totals: np.ndarray) -> pd.DataFrame:
    return pairs[["example", "paradigm"]].assign(margin=totals[::2] - totals[1::2])


def _as_fills(good: str, bad: str) -> list[Fill]:
    """Return a fill for each sentence if the two differ in just one word, and otherwise none."""
    stop = good[-1]
    good_words, bad_words = (text.removesuffix(stop).split(" ") for text in (good, bad))
    if len(good_words) != len(bad_words):
        return []
    differences = [index for index, word in enumerate(good_words) if word != bad_words[index]]
    if len(differences) != 1:
        return []
    (index,) = differences
    context = " ".join([*good_words[:index], BLANK, *good_words[index + 1 :]]) + stop
    return [Fill(context, good_words[index]), Fill(context, bad_words[index])]
