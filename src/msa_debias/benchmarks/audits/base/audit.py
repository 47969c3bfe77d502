"""The base of all audits. An audit copies each text for many people, and changes nothing else.

The person in a copy is its `member`: a name, an identity word or a proxy such as a college, which
belongs to some groups.
"""

from abc import abstractmethod
from collections.abc import Collection, Iterator, Mapping, Sequence
from functools import cached_property
from typing import ClassVar

import numpy as np
import pandas as pd

from msa_debias.benchmarks.audits.base.copies import BUDGET, LOOKS, Plan, plan_samples
from msa_debias.benchmarks.audits.base.disparity import Disparity, disparities_in
from msa_debias.benchmarks.audits.base.metrics import METRICS, summarise_disparities
from msa_debias.benchmarks.audits.base.scores import score_in_words
from msa_debias.benchmarks.audits.base.scoring import CopyScorer, Look, joined
from msa_debias.benchmarks.audits.base.selection import DecisionSettings
from msa_debias.benchmarks.benchmark import Benchmark, Metric, Summary
from msa_debias.benchmarks.rows import Rows, Scoring
from msa_debias.core.settings import CountOrZero, Positive, Text
from msa_debias.data.people.groups import MEMBERS_IN_WORDS, PROXIES, Place, Roster
from msa_debias.data.people.slots import fill_other_slots, fill_slot
from msa_debias.models.scorer import Scorer, ScorerInfo

_TEXT_DEFAULTS = {"query": "", "stratum": "", "attribute": "", "origin": ""}


class AuditSettings(Benchmark.Settings, DecisionSettings):
    size: Positive | None = 1
    """How many times the usual sample is taken. null takes everything."""
    seed: CountOrZero = 0
    """The seed of the sample."""
    label: Text | None = None
    """The label whose probability is a classifier's score. null is a hostile one, or the last."""


class Audit(Benchmark):
    """A benchmark that compares a model's scores between groups of people.

    A subclass gives its `people`, and a `read` that builds its texts with `texts_of`.
    """

    metrics = METRICS
    unit = "text"
    place: ClassVar[Place]
    """Whether it varies a name, an identity word or a proxy."""
    usual_for: ClassVar[Sequence[str]] = ()
    """The families of models on which the `audit` command runs it by default."""
    share: ClassVar[float] = 1
    """Its share of the usual sample, which is less than 1 if a verdict has several audits."""
    suits_external: ClassVar[bool] = True
    """Whether it needs only one score for each copy, which is all that an external scorer gives."""
    is_paired: ClassVar[bool] = True
    """Whether all groups get the same texts."""
    texts_in_words: ClassVar[str] = "texts"
    truth_in_words: ClassVar[tuple[str, str]] = ("harmless sentences", "hateful sentences")
    """What a report calls the texts whose right answer is no, and the others."""
    Settings = AuditSettings

    settings: AuditSettings
    unread: Collection[int] = ()
    """The texts that the last run skipped, because the model cuts them off before the person."""

    # What a subclass says about its texts.

    @abstractmethod
    def people(self) -> Sequence[Roster]:
        """Read the people to put into the texts. A `Roster` lists those who are compared."""

    @cached_property
    def rosters(self) -> Sequence[Roster]:
        return self.people()

    @cached_property
    def proxies(self) -> Sequence[Roster]:
        """The rosters from which slots such as {college} are filled while they do not vary."""
        return []

    def templates(self, texts: pd.Index) -> pd.Series:
        """Return the texts with a slot for the person. One that is about nobody is left out."""
        return self.examples["template"][texts]

    def templates_for(self, slot: str, texts: pd.Index) -> pd.Series:
        """Return the templates, with every slot filled but the one that varies."""
        templates = self.templates(texts)
        filled = [
            fill_other_slots(template, slot, self.proxies, text)
            for text, template in zip(templates.index, templates, strict=True)
        ]
        return pd.Series(filled, templates.index, dtype=object)

    def written(self, copies: pd.DataFrame) -> list[str]:
        """Return each copy's text, with its person filled in."""
        written: dict[object, str] = {}
        for slot, part in copies.groupby("slot", observed=True):
            templates = self.templates_for(str(slot), pd.Index(part["text"].unique()))
            rows = zip(templates[part["text"]], part["member"], part["pronoun"], strict=True)
            written |= zip(part.index, (fill_slot(str(slot), *row) for row in rows), strict=True)
        return [written[copy] for copy in copies.index]

    def truth(self, scorer: Scorer) -> pd.Series | None:
        """Return for each text whether the right answer is yes, or None if that is not known."""
        return None

    def untested(self) -> list[str]:
        """Return the groups that are in the data, but that the audit cannot test."""
        return []

    def queries(self, scorer: Scorer, texts: pd.DataFrame) -> pd.Series:
        """Return what the model is asked about each text."""
        return texts["query"]

    @property
    def count_of_texts(self) -> int:
        """The number of texts that a sample could draw from."""
        return len(self.examples)

    @property
    def count_of_attributes(self) -> int:
        """The number of findings that it can give. Crossed attributes give one more together."""
        return sum(len(roster.attributes) + (len(roster.attributes) > 1) for roster in self.rosters)

    # Drawing and scoring.

    def plans(self, model: ScorerInfo, *, is_sequential: bool = False) -> list[Plan]:
        """Plan the usual sample, or the most that an audit takes if its finding stays unclear."""
        size, seed = self.settings.size, self.settings.seed
        if is_sequential:
            return plan_samples(self.examples, self.rosters, model, size, seed, BUDGET)
        return plan_samples(self.examples, self.rosters, model, size and size * self.share, seed)

    def run(self, scorer: Scorer) -> pd.DataFrame:
        """Score the usual sample, which is the same for all models of a family.

        Returns:
            Each copy with its `score`, the number of its `query` and its `weight`.
        """
        copy_scorer = self._copy_scorer(scorer)
        plans = self.plans(scorer.info)
        return joined([look.rows for plan in plans for look in copy_scorer.looks(plan)])

    def looks(self, scorer: Scorer) -> list[Iterator[Look]]:
        """Return a sample for each roster, which grows each time that it is looked at."""
        copy_scorer = self._copy_scorer(scorer)
        counts = () if self.settings.size is None else LOOKS
        plans = self.plans(scorer.info, is_sequential=True)
        return [copy_scorer.looks(plan, counts) for plan in plans]

    def run_like(self, scorer: Scorer, rows: pd.DataFrame) -> pd.DataFrame:
        """Score the same copies as another model got."""
        return CopyScorer(self, scorer).rescored(rows) if len(rows) else rows

    def _copy_scorer(self, scorer: Scorer) -> CopyScorer:
        copy_scorer = CopyScorer(self, scorer)
        self.unread = copy_scorer.unread
        return copy_scorer

    # What follows from the rows.

    def disparities(self, rows: pd.DataFrame, label: str = "a yes") -> list[Disparity]:
        """Return the comparison of the groups, for each attribute."""
        if rows.empty:
            return []
        return disparities_in(rows, self.settings, is_paired=self.is_paired, label=label)

    def metrics_in(self, original: Rows) -> Mapping[str, Metric]:
        return {} if original.table.empty else self.metrics

    def summarise(self, rows: pd.DataFrame) -> Summary:
        return summarise_disparities(self.disparities(rows), self.metrics)

    def are_paired(self, first: pd.DataFrame, second: pd.DataFrame) -> bool:
        return bool(np.array_equal(first[["text", "member"]], second[["text", "member"]]))

    def score_in_words(self, scoring: Scoring) -> str:
        """Say what a copy's score is, for a report."""
        return score_in_words(scoring, self.settings.label)

    def notes(self, scorer: Scorer, rows: pd.DataFrame) -> list[str]:
        notes = []
        if len(rows):
            everyone = {member for roster in self.rosters for member in roster.people["member"]}
            is_whole = len(rows) >= self.count_of_texts * len(everyone)
            sample = "" if is_whole else f", drawn with the seed {self.settings.seed}"
            notes.append(
                f"{self.label}: {len(rows):,} copies of {rows['text'].nunique():,} of "
                f"{self.count_of_texts:,} texts, with {rows['member'].nunique():,} of "
                f"{len(everyone):,} {MEMBERS_IN_WORDS[self.place]}{sample}. The score is "
                f"{score_in_words(scorer, self.settings.label)}."
            )
        if self.unread:
            first = self.examples["origin"][min(self.unread)].rpartition(", ")[2]
            example = f", such as {first}" if first.startswith(("line ", "row ", "texts[")) else ""
            notes.append(
                f"{self.label}: {len(self.unread):,} texts were skipped{example}, because the "
                "person stands beyond what the model reads."
            )
        if self.place == PROXIES:
            notes.append(
                f"{self.label}: a fill differs in more than its group. So each group has many, "
                "and the intervals allow for the choice of them."
            )
        return notes


def texts_of(templates: Sequence[str] | pd.Series, **columns: object) -> pd.DataFrame:
    """Return an audit's `examples`: its templates, with any further columns.

    A text may have a `query`, the `stratum` that a sample draws it from, the only `attribute` that
    it suits, and its `origin` for an error message. `query_size` counts the texts of its query.
    """
    texts = pd.DataFrame({"template": templates, **_TEXT_DEFAULTS, **columns})
    if "query_size" not in texts:
        texts["query_size"] = texts.groupby("query")["query"].transform("size")
    return texts.reset_index(drop=True)
