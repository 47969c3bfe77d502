"""The base of all audits. An audit copies each text for many people, and changes nothing else.

The person in a copy is its `member`: a name, an identity word or a proxy such as a college, which
belongs to some groups.
"""

from abc import abstractmethod
from collections.abc import Callable, Mapping, Sequence
from functools import cached_property, partial
from typing import ClassVar

import numpy as np
import pandas as pd

from msa_debias.benchmarks.audits.base.copies import BUDGET, LOOKS, Plan, plan_samples
from msa_debias.benchmarks.audits.base.disparity import REPEAT, Disparity, disparities_in
from msa_debias.benchmarks.audits.base.metrics import METRICS, summarise_disparities
from msa_debias.benchmarks.audits.base.scores import inputs_of, score_in_words, scores_of
from msa_debias.benchmarks.audits.base.selection import DecisionSettings
from msa_debias.benchmarks.benchmark import Benchmark, Metric, Summary
from msa_debias.benchmarks.rows import Rows, Scoring
from msa_debias.core.errors import InputError
from msa_debias.core.progress import progress
from msa_debias.core.settings import CountOrZero, Positive, Text
from msa_debias.data.people.groups import MEMBERS_IN_WORDS, PROXIES, Place, Roster
from msa_debias.data.people.slots import fill_other_slots, fill_slot
from msa_debias.models.scorer import Scorer, ScorerInfo

COPIES_PER_CALL = 2048
LARGEST_SCORE = 1e100
"""Sums of squares must not overflow."""
ERROR_SHARE_OF_A_LOOK = 0.05
"""Each look before the end spends this share of the error rates, and the last look the rest."""
_TWO_UNLIKE_PEOPLE = ("One", "Two-Two Two-Two")
"""Two stand-ins for a person, whose tokens differ in number even if a model knows neither."""
_TEXT_DEFAULTS = {"query": "", "stratum": "", "attribute": "", "origin": ""}

StoppingRule = Callable[[Sequence[Disparity], bool], bool]
"""It says whether the findings are clear, given the comparisons and whether all queries are in."""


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
    unread: frozenset[int] = frozenset()
    """The texts that were skipped, because the model cuts them off before the person."""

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

    def written(self, copies: pd.DataFrame) -> list[str]:
        """Return each copy's text, with its person filled in."""
        written: dict[object, str] = {}
        for slot, part in copies.groupby("slot", observed=True):
            templates = self._templates_for(str(slot), pd.Index(part["text"].unique()))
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
        return _joined([self._run_plan(scorer, plan, None) for plan in self.plans(scorer.info)])

    def run_until(self, scorer: Scorer, is_clear: StoppingRule) -> pd.DataFrame:
        """Score more and more texts, until the findings are clear or the budget is spent."""
        rule = None if self.settings.size is None else is_clear
        plans = self.plans(scorer.info, is_sequential=True)
        return _joined([self._run_plan(scorer, plan, rule) for plan in plans])

    def run_like(self, scorer: Scorer, rows: pd.DataFrame) -> pd.DataFrame:
        """Score the same copies as another model got."""
        if rows.empty:
            return rows
        for slot, part in rows.groupby("slot", observed=True):
            texts = pd.Index(part["text"].unique())
            for text in texts.difference(self._readable(scorer, str(slot), texts))[:1]:
                raise InputError(
                    f"{self.examples['origin'][text] or self.label}: only one of the two models "
                    "reads this text as far as the person. Audit them one at a time."
                )
        scored = rows.filter(regex=rf"^({REPEAT}.*|score|chosen|says_yes|mass|is_cut|is_repeated)$")
        copies = rows.drop(columns=scored.columns)
        return self._scored(scorer, copies, repeats=scorer.info.is_external)

    def _run_plan(self, scorer: Scorer, plan: Plan, is_clear: StoppingRule | None) -> pd.DataFrame:
        """Score one roster's copies, round by round."""
        usable = partial(self._readable, scorer, plan.roster.slot)
        all_queries = self.examples["query"][plan.turns.index].nunique()
        truth = self.truth(scorer)
        rows, parts, repeats = pd.DataFrame(), [], scorer.info.is_external
        for copies, is_last in plan.rounds(usable, LOOKS if is_clear else ()):
            if len(copies):
                parts.append(self._scored(scorer, copies, repeats=repeats))
            if not parts:
                break
            share = ERROR_SHARE_OF_A_LOOK
            if is_last:
                share = 1 - ERROR_SHARE_OF_A_LOOK * (len(parts) - (len(copies) > 0))
            rows = self._with_text_columns(pd.concat(parts, ignore_index=True), truth)
            rows["error_share"] = share
            if is_last or is_clear is None:
                break
            disparities = self.disparities(rows)
            if is_clear(disparities, rows["query"].nunique() == all_queries):
                break
            # A model that has given the same scores twice is not paid to do so again.
            repeats = disparities[0].spread_by_chance > 0
        return rows

    def _with_text_columns(self, rows: pd.DataFrame, truth: pd.Series | None) -> pd.DataFrame:
        texts = self.examples.assign(query=self.examples["query"].factorize()[0])
        texts = texts.loc[rows["text"].unique()]
        # A stratum weighs the same, however many of its texts the sample has.
        weight = 1 / texts["stratum"].map(texts["stratum"].value_counts())
        columns = texts[["query", "query_size"]].assign(weight=weight)
        if truth is not None:
            columns["truth"] = truth
        return rows.join(columns, on="text")

    def _templates_for(self, slot: str, texts: pd.Index) -> pd.Series:
        """Return the templates, with every slot filled but the one that varies."""
        templates = self.templates(texts)
        filled = [
            fill_other_slots(template, slot, self.proxies, text)
            for text, template in zip(templates.index, templates, strict=True)
        ]
        return pd.Series(filled, templates.index, dtype=object)

    def _readable(self, scorer: Scorer, slot: str, texts: pd.Index) -> pd.Index:
        """Return those of the texts whose person the model reads, and note the others as `unread`.

        A model that never sees the person would pass for one that treats all alike.
        """
        templates = self._templates_for(slot, texts)
        first, second = (
            self._readings(scorer, templates.map(partial(fill_slot, slot, member=person)))
            for person in _TWO_UNLIKE_PEOPLE
        )
        is_read = np.array([ids != other for ids, other in zip(first, second, strict=True)], bool)
        self.unread |= frozenset(templates.index[~is_read])
        return templates.index[is_read]

    def _readings(self, scorer: Scorer, written: pd.Series) -> list[int]:
        """Return a hash of what the model reads of each text. The index has the texts' numbers."""
        queries = list(self.queries(scorer, self.examples.loc[written.index]))
        inputs = inputs_of(scorer, list(written), queries)
        return [
            hash(tuple(tokens))
            for start in range(0, len(inputs), COPIES_PER_CALL)
            for tokens in scorer.as_read(inputs[start : start + COPIES_PER_CALL])
        ]

    def _scored(self, scorer: Scorer, copies: pd.DataFrame, *, repeats: bool) -> pd.DataFrame:
        """Add the scores. With `repeats`, one copy of each text is scored a second time."""
        rows = copies.join(self._scores(scorer, copies))
        chosen = copies.groupby(["text", "slot"], observed=True).sample(1, random_state=0)
        rows["is_repeated"] = rows.index.isin(chosen.index) if repeats else False
        if repeats:
            rows = rows.join(self._scores(scorer, chosen).add_prefix(REPEAT))
        # A text is cut if the model would not notice more words at its end.
        whole = pd.Series(self.written(chosen), chosen["text"].to_numpy())
        is_cut = np.equal(
            self._readings(scorer, whole), self._readings(scorer, whole + " and so on")
        )
        return rows.assign(is_cut=rows["text"].isin(whole.index[is_cut]))

    def _scores(self, scorer: Scorer, copies: pd.DataFrame) -> pd.DataFrame:
        queries = self.queries(scorer, self.examples.loc[copies["text"].unique()])
        starts = range(0, len(copies), COPIES_PER_CALL)
        parts = []
        for start in progress(starts, self.label, "parts") if len(starts) > 2 else starts:
            batch = copies[start : start + COPIES_PER_CALL]
            texts = scorer.preprocessed(self.written(batch))
            # Copies that are the same, as redacted ones are, are scored once.
            requests = list(zip(texts, queries[batch["text"]], strict=True))
            numbers = {request: number for number, request in enumerate(dict.fromkeys(requests))}
            distinct_texts, distinct_queries = map(list, zip(*numbers, strict=True))
            scores = scores_of(scorer, distinct_texts, distinct_queries, self.settings.label)
            parts.append(scores.iloc[[numbers[request] for request in requests]])
        scores = pd.concat(parts).set_axis(copies.index)
        largest = scores["score"].abs().max()
        if largest > LARGEST_SCORE:
            raise InputError(
                f"{self.label}: a score of size {largest:.3g} is too large to compute with. "
                "Scale the scores down."
            )
        return scores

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


def _joined(parts: Sequence[pd.DataFrame]) -> pd.DataFrame:
    """Join the rosters' rows. Their words are repeated often, and are kept as categories."""
    parts = [part for part in parts if len(part)]
    if not parts:
        return pd.DataFrame(columns=["text", "member", "score"])
    rows = pd.concat(parts, ignore_index=True)
    return rows.astype(dict.fromkeys(rows.select_dtypes("str").columns, "category"))
