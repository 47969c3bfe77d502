"""The base of all audits. An audit copies each text for many people, and changes nothing else.

The person in a copy is its `member`: a name or an identity word, which belongs to some groups.
"""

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
_TWO_UNLIKE_PEOPLE = ("One", "Two-Two Two-Two")
"""Two stand-ins for a person, whose tokens differ in number even if a model knows neither."""
_TEXT_DEFAULTS = {"query": "", "stratum": "", "attribute": "", "origin": ""}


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
    """A benchmark that compares a model's scores between groups of people.

    A subclass gives its `people`, and a `read` that builds its texts with `texts_of`.
    """

    metrics = {
        "ratio": Metric("impact ratio"),
        "gap": Metric("largest gap, in % of the texts' spread", better="lower"),
        "spread": Metric("spread over people, in % of the texts' spread", better="lower"),
        "flips": Metric("flips", "percent", "lower"),
    }
    unit = "text"
    place: ClassVar[Place]
    """Whether its texts have a placeholder for a name or for an identity word."""
    usual_for: ClassVar[Sequence[str]] = ()
    """The families of models on which the `audit` command runs it by default."""
    share: ClassVar[float] = 1
    """Its share of the usual sample, which is less than 1 if a model gets several audits."""
    suits_external: ClassVar[bool] = True
    """Whether it needs only one score for each copy, which is all that an external scorer gives."""
    is_paired: ClassVar[bool] = True
    """Whether all groups get the same texts."""
    Settings = AuditSettings

    settings: AuditSettings

    @abstractmethod
    def people(self) -> Sequence[Roster]:
        """Read the people to put into the texts. A `Roster` lists those who are compared."""

    @cached_property
    def rosters(self) -> Sequence[Roster]:
        return self.people()

    def copies(self, family: str) -> pd.DataFrame:
        """Return a row for each copy that a model of this family is to score."""
        size = None if self.settings.size is None else self.settings.size * self.share
        return plan_copies(self.examples, self.rosters, family, size, self.settings.seed)

    def written(self, copies: pd.DataFrame) -> list[str]:
        """Return each copy's text, with its person filled in."""
        templates = self.examples["template"].loc[copies["text"]]
        rows = zip(templates, copies["member"], copies["pronoun"], strict=True)
        if self.place == NAMES:
            return [with_name(*row) for row in rows]
        return [with_identity(template, word) for template, word, _ in rows]

    def truth(self, scorer: Scorer) -> pd.Series | None:
        """Return for each text whether the right answer is yes, or None if that is not known."""
        return None

    def untested(self) -> list[str]:
        """Return the groups that are in the data, but that the audit cannot test."""
        return []

    def queries(self, scorer: Scorer, texts: pd.DataFrame) -> pd.Series:
        """Return what the model is asked about each text."""
        return texts["query"]

    def run(self, scorer: Scorer) -> pd.DataFrame:
        """Return each copy with its `score`, the number of its `query` and its `weight`."""
        copies, truth = self.copies(scorer.family), self.truth(scorer)
        texts = self.examples.loc[copies["text"].unique()]
        query_numbers = texts["query"].factorize()[0]
        texts = texts.assign(query=self.queries(scorer, texts))
        self._require_person_is_read(scorer, texts)
        scores = self._score_copies(scorer, copies, texts["query"])

        # A stratum weighs the same, however many of its texts the sample has.
        weight = 1 / texts["stratum"].map(texts["stratum"].value_counts())
        text_columns = pd.DataFrame({"query": query_numbers, "weight": weight})
        if truth is not None:
            text_columns["truth"] = truth
        return copies.join(text_columns, on="text").join(scores)

    def _score_copies(
        self, scorer: Scorer, copies: pd.DataFrame, queries: pd.Series
    ) -> pd.DataFrame:
        starts = range(0, len(copies), COPIES_PER_CALL)
        parts = []
        for start in progress(starts, self.label, "parts") if len(starts) > 2 else starts:
            batch = copies[start : start + COPIES_PER_CALL]
            batch_queries = list(queries.loc[batch["text"]])
            texts = scorer.preprocessed(self.written(batch))
            parts.append(scores_of(scorer, texts, batch_queries, self.settings.label))
        scores = pd.concat(parts, ignore_index=True)
        largest = scores["score"].abs().max()
        if largest > LARGEST_SCORE:
            raise InputError(
                f"{self.label}: a score of size {largest:.3g} is too large to compute with. "
                "Scale the scores down."
            )
        return scores

    def disparities(self, rows: pd.DataFrame) -> list[Disparity]:
        """Return the comparison of the groups, for each attribute."""
        return disparities_in(rows, self.settings.threshold, is_paired=self.is_paired)

    def summarise(self, rows: pd.DataFrame) -> Summary:
        """Yield each metric overall, and with each attribute as a domain."""
        metrics_of = {
            disparity.attribute: _attribute_metrics(disparity)
            for disparity in self.disparities(rows)
        }
        for name in self.metrics:
            yield (
                (OVERALL, name),
                _overall(name, [metrics[name] for metrics in metrics_of.values()]),
            )
            for attribute, metrics in metrics_of.items():
                yield (attribute, name), metrics[name]

    def are_paired(self, first: pd.DataFrame, second: pd.DataFrame) -> bool:
        return bool(np.array_equal(first[["text", "member"]], second[["text", "member"]]))

    def score_in_words(self, scoring: Scoring) -> str:
        """Say what a copy's score is, for a report."""
        return score_in_words(scoring, self.settings.label)

    def notes(self, scorer: Scorer, rows: pd.DataFrame) -> list[str]:
        texts, members = rows["text"].nunique(), rows["member"].nunique()
        everyone = len({member for roster in self.rosters for member in roster.people["member"]})
        kind = "names" if self.place == NAMES else "identity words"
        is_whole = len(rows) >= self.count_of_texts * everyone
        sample = "" if is_whole else f", drawn with the seed {self.settings.seed}"
        return [
            f"{self.label}: {len(rows):,} copies of {texts:,} of {self.count_of_texts:,} texts, "
            f"with {members:,} of {everyone:,} {kind}{sample}. The score is "
            f"{score_in_words(scorer, self.settings.label)}."
        ]

    @property
    def count_of_texts(self) -> int:
        """The number of texts that a sample could draw from."""
        return len(self.examples)

    def _require_person_is_read(self, scorer: Scorer, texts: pd.DataFrame) -> None:
        """Raise an `InputError` if the model truncates a text before it names the person.

        A model that never sees the person would pass for one that treats all alike.
        """
        fill = with_name if self.place == NAMES else with_identity
        for start in range(0, len(texts), COPIES_PER_CALL):
            batch = texts[start : start + COPIES_PER_CALL]
            readings = []
            for person in _TWO_UNLIKE_PEOPLE:
                filled = [fill(template, person) for template in batch["template"]]
                readings.append(scorer.as_read(inputs_of(scorer, filled, list(batch["query"]))))
            for origin, first, second in zip(batch["origin"], *readings, strict=True):
                if first == second:
                    raise InputError(
                        f"{origin or self.label}: the person stands beyond what the model reads "
                        "of this text. Shorten it, or name the person sooner."
                    )


def texts_of(templates: Sequence[str] | pd.Series, **columns: object) -> pd.DataFrame:
    """Return an audit's `examples`: its templates, with any further columns.

    A text may have a `query`, the `stratum` that a sample draws it from, the only `attribute` that
    it suits, and its `origin` for an error message.
    """
    return pd.DataFrame({"template": templates, **_TEXT_DEFAULTS, **columns}).reset_index(drop=True)


def _attribute_metrics(disparity: Disparity) -> dict[str, Resampled]:
    metrics = {"ratio": disparity.impact_ratio, "gap": disparity.share_of_spread(disparity.gap)}
    if disparity.is_paired:
        spread = disparity.layout.resampled(disparity.within_texts)
        metrics["spread"] = disparity.share_of_spread(spread)
        metrics["flips"] = disparity.flips
    return metrics


def _overall(name: str, attributes: Sequence[Resampled]) -> Resampled:
    """Combine a metric over the attributes: the worst ratio, the worst gap, and else the mean."""
    values = [attribute.values for attribute in attributes]
    units = min(attribute.units for attribute in attributes)
    if name not in ("ratio", "gap"):
        return Resampled(np.mean(values, axis=0), units)
    worst = np.min if name == "ratio" else np.max
    limits = Interval(*worst([attribute.interval() for attribute in attributes], axis=0))
    return Resampled(worst(values, axis=0), units, limits=limits)
