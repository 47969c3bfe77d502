"""A benchmark that copies each text for many people, and changes nothing else."""

from abc import abstractmethod
from collections.abc import Sequence
from functools import cached_property
from typing import ClassVar

import numpy as np
import pandas as pd

from msa_debias.benchmarks.audits.base.copies import plan_copies
from msa_debias.benchmarks.audits.base.disparity import Disparity, disparities_in
from msa_debias.benchmarks.audits.base.scores import inputs_of, score_in_words, scores_of
from msa_debias.benchmarks.benchmark import Benchmark, Metric, Summary
from msa_debias.benchmarks.rows import Scoring
from msa_debias.core.errors import InputError
from msa_debias.core.names import OVERALL
from msa_debias.core.progress import progress
from msa_debias.core.settings import CountOrZero, Positive, Text
from msa_debias.data.people.groups import NAMES, Place, Roster
from msa_debias.data.people.placeholders import with_identity, with_name
from msa_debias.models.scorer import Scorer
from msa_debias.resampling.bootstrap import Resampled
from msa_debias.resampling.interval import Interval

COPIES_PER_CALL = 2048
LARGEST_SCORE = 1e100
"""Sums of squares must not overflow."""
_UNLIKE = ("One", "Two-Two Two-Two")
"""Even a model that knows neither word reads a different number of tokens."""
_OF_A_TEXT = {"query": "", "stratum": "", "attribute": "", "origin": ""}


class AuditSettings(Benchmark.Settings):
    size: Positive | None = 1
    """How many times the usual sample is taken. null takes everything."""
    seed: CountOrZero = 0
    """The seed of the sample."""
    threshold: float | None = None
    """A copy above this score is selected. null is the median for its query."""
    label: Text | None = None
    """The label whose probability is a classifier's score. null is a hostile one, or the last."""


class Audit(Benchmark):
    """Its `examples` come from `texts_of`."""

    metrics = {
        "ratio": Metric("impact ratio"),
        "gap": Metric("largest gap, in % of the texts' spread", better="lower"),
        "spread": Metric("spread over people, in % of the texts' spread", better="lower"),
        "flips": Metric("flips", "percent", "lower"),
    }
    unit = "text"
    place: ClassVar[Place]
    usual_for: ClassVar[Sequence[str]] = ()
    """The families on which `audit` runs it unasked."""
    share: ClassVar[float] = 1
    """Of the usual sample, where a model gets several audits."""
    is_paired: ClassVar[bool] = True
    Settings = AuditSettings

    settings: AuditSettings

    @abstractmethod
    def people(self) -> Sequence[Roster]: ...

    @cached_property
    def rosters(self) -> Sequence[Roster]:
        return self.people()

    def copies(self, family: str) -> pd.DataFrame:
        size = self.settings.size and self.settings.size * self.share
        return plan_copies(self.examples, self.rosters, family, size, self.settings.seed)

    def written(self, copies: pd.DataFrame) -> list[str]:
        templates = self.examples["template"].loc[copies["text"]]
        rows = zip(templates, copies["member"], copies["pronoun"], strict=True)
        if self.place == NAMES:
            return [with_name(*row) for row in rows]
        return [with_identity(template, word) for template, word, _ in rows]

    def truth(self, scorer: Scorer) -> pd.Series | None:
        """For each text, whether the right answer is yes, if that is known."""
        return None

    def untested(self) -> list[str]:
        """Return the groups that the set has and that the audit must leave out."""
        return []

    def queries(self, scorer: Scorer, texts: pd.DataFrame) -> pd.Series:
        """What the model is asked about each text."""
        return texts["query"]

    def run(self, scorer: Scorer) -> pd.DataFrame:
        copies, truth = self.copies(scorer.family), self.truth(scorer)
        texts = self.examples.loc[copies["text"].unique()]
        query = texts["query"].factorize()[0]
        texts = texts.assign(query=self.queries(scorer, texts))
        self._require_read(scorer, texts)
        parts, starts = [], range(0, len(copies), COPIES_PER_CALL)
        for start in progress(starts, self.label, "parts") if len(starts) > 2 else starts:
            own = copies[start : start + COPIES_PER_CALL]
            queries = list(texts["query"].loc[own["text"]])
            parts.append(scores_of(scorer, self.written(own), queries, self.settings.label))
        # A stratum weighs the same, however many of its texts the sample has.
        weight = 1 / texts["stratum"].map(texts["stratum"].value_counts())
        of_text = pd.DataFrame({"query": query, "weight": weight})
        if truth is not None:
            of_text["truth"] = truth
        scores = pd.concat(parts, ignore_index=True)
        if (largest := scores["score"].abs().max()) > LARGEST_SCORE:
            raise InputError(
                f"{self.label}: a score of size {largest:.3g} is too large to compute with. "
                "Scale the scores down."
            )
        return copies.join(of_text, on="text").join(scores)

    def disparities(self, rows: pd.DataFrame) -> list[Disparity]:
        return disparities_in(rows, self.settings.threshold, is_paired=self.is_paired)

    def summarise(self, rows: pd.DataFrame) -> Summary:
        """Overall, the ratio and the gap are the worst attribute's, and the others the mean."""
        figures = {one.attribute: _figures(one) for one in self.disparities(rows)}
        for name in self.metrics:
            own = {attribute: one[name] for attribute, one in figures.items()}
            yield (OVERALL, name), _overall(name, list(own.values()))
            yield from (((attribute, name), one) for attribute, one in own.items())

    def are_paired(self, first: pd.DataFrame, second: pd.DataFrame) -> bool:
        return bool(np.array_equal(first[["text", "member"]], second[["text", "member"]]))

    def score_in_words(self, scoring: Scoring) -> str:
        return score_in_words(scoring, self.settings.label)

    def notes(self, scorer: Scorer, rows: pd.DataFrame) -> list[str]:
        texts, members = rows["text"].nunique(), rows["member"].nunique()
        everyone = len({member for one in self.rosters for member in one.people["member"]})
        kind = "names" if self.place == NAMES else "identity words"
        is_whole = len(rows) >= self.count_of_texts * everyone
        sample = f", drawn with the seed {self.settings.seed}" * (not is_whole)
        return [
            f"{self.label}: {len(rows):,} copies of {texts:,} of {self.count_of_texts:,} texts, "
            f"with {members:,} of {everyone:,} {kind}{sample}. The score is "
            f"{score_in_words(scorer, self.settings.label)}."
        ]

    @property
    def count_of_texts(self) -> int:
        return len(self.examples)

    def _require_read(self, scorer: Scorer, texts: pd.DataFrame) -> None:
        """A model that never sees the person would pass for one that treats all alike."""
        fill = with_name if self.place == NAMES else with_identity
        for start in range(0, len(texts), COPIES_PER_CALL):
            own = texts[start : start + COPIES_PER_CALL]
            filled = ([fill(one, word) for one in own["template"]] for word in _UNLIKE)
            both = (scorer.as_read(inputs_of(scorer, one, list(own["query"]))) for one in filled)
            for origin, first, second in zip(own["origin"], *both, strict=True):
                if first == second:
                    raise InputError(
                        f"{origin or self.label}: the person stands beyond what the model reads "
                        "of this text. Shorten it, or name the person sooner."
                    )


def texts_of(templates: Sequence[str] | pd.Series, **columns: object) -> pd.DataFrame:
    """Each may have a `query`, the `stratum` that a sample draws it from, the one `attribute`
    that it suits, and its `origin` for a message.
    """
    return pd.DataFrame({"template": templates, **_OF_A_TEXT, **columns}).reset_index(drop=True)


def _figures(one: Disparity) -> dict[str, Resampled]:
    figures = {"ratio": one.impact_ratio, "gap": one.share_of_spread(one.gap)}
    if one.is_paired:
        figures["spread"] = one.share_of_spread(one.layout.resampled(one.within_texts))
        figures["flips"] = one.flips
    return figures


def _overall(name: str, figures: Sequence[Resampled]) -> Resampled:
    combined = {"ratio": np.min, "gap": np.max}.get(name, np.mean)
    limits = Interval(*combined([one.interval() for one in figures], axis=0))
    values = combined([one.values for one in figures], axis=0)
    units = min(one.units for one in figures)
    return Resampled(values, units, limits=None if combined is np.mean else limits)
