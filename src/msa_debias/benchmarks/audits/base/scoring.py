"""Draw an audit's texts round by round, and have one model score their copies."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import partial
from typing import TYPE_CHECKING

import numpy as np
import pandas as pd

from msa_debias.benchmarks.audits.base.copies import Plan
from msa_debias.benchmarks.audits.base.disparity import REPEAT
from msa_debias.benchmarks.audits.base.scores import inputs_of, scores_of
from msa_debias.core.errors import InputError
from msa_debias.core.progress import progress
from msa_debias.data.people.slots import fill_slot
from msa_debias.models.scorer import Scorer

if TYPE_CHECKING:
    from msa_debias.benchmarks.audits.base.audit import Audit

COPIES_PER_CALL = 2048
LARGEST_SCORE = 1e100
"""Sums of squares must not overflow."""
_TWO_UNLIKE_PEOPLE = ("One", "Two-Two Two-Two")
"""Two stand-ins for a person, whose tokens differ in number even if a model knows neither."""
_OF_THE_MODEL = rf"^({REPEAT}.*|score|chosen|says_yes|mass|is_cut|is_repeated)$"
"""The columns of the rows that depend on the model."""


@dataclass(frozen=True)
class Look:
    """The rows of one roster after a round of sampling."""

    rows: pd.DataFrame
    is_last: bool = True
    has_all_queries: bool = True


@dataclass(frozen=True)
class CopyScorer:
    """One model at work on one audit."""

    audit: "Audit"
    scorer: Scorer
    unread: set[int] = field(default_factory=set)
    """The texts that were skipped, because the model cuts them off before the person."""

    def looks(self, plan: Plan, counts: Sequence[int] = ()) -> Iterator[Look]:
        """Yield one roster's rows when they have each of the `counts` of texts, and at the end."""
        all_queries = self.audit.examples["query"][plan.turns.index].nunique()
        truth = self.audit.truth(self.scorer)
        parts, repeats = [], self.scorer.info.is_external
        for copies, is_last in plan.rounds(partial(self._readable, plan.roster.slot), counts):
            if len(copies):
                parts.append(self._scored(copies, repeats=repeats))
            if not parts:
                return
            rows = self._with_text_columns(pd.concat(parts, ignore_index=True), truth)
            yield Look(rows, is_last, rows["query"].nunique() == all_queries)
            # A model that has given the same scores twice is not paid to do so again.
            twice = rows[rows["is_repeated"]]
            repeats = repeats and not twice["score"].equals(twice[REPEAT + "score"])

    def rescored(self, rows: pd.DataFrame) -> pd.DataFrame:
        """Return this model's rows for the copies that another model got."""
        for slot, part in rows.groupby("slot", observed=True):
            self._readable(str(slot), pd.Index(part["text"].unique()))
        if self.unread:
            raise InputError(
                f"{self.audit.examples['origin'][min(self.unread)] or self.audit.label}: only one "
                "of the two models reads this text as far as the person. Audit each alone."
            )
        copies = rows.drop(columns=rows.filter(regex=_OF_THE_MODEL).columns)
        return self._scored(copies, repeats=self.scorer.info.is_external)

    def _with_text_columns(self, rows: pd.DataFrame, truth: pd.Series | None) -> pd.DataFrame:
        examples = self.audit.examples
        texts = examples.assign(query=examples["query"].factorize()[0]).loc[rows["text"].unique()]
        # A stratum weighs the same, however many of its texts the sample has.
        weight = 1 / texts["stratum"].map(texts["stratum"].value_counts())
        columns = texts[["query", "query_size"]].assign(weight=weight)
        if truth is not None:
            columns["truth"] = truth
        return rows.join(columns, on="text")

    def _readable(self, slot: str, texts: pd.Index) -> pd.Index:
        """Return those of the texts whose person the model reads, and note the others as `unread`.

        A model that never sees the person would pass for one that treats all alike.
        """
        templates = self.audit.templates_for(slot, texts)
        first, second = (
            self._readings(templates.map(partial(fill_slot, slot, member=person)))
            for person in _TWO_UNLIKE_PEOPLE
        )
        self.unread.update(templates.index[first == second])
        read: pd.Index = templates.index[first != second]
        return read

    def _readings(self, written: pd.Series) -> np.ndarray:
        """Return a hash of what the model reads of each text. The index has the texts' numbers."""
        queries = self.audit.queries(self.scorer, self.audit.examples.loc[written.index])
        inputs = inputs_of(self.scorer, list(written), list(queries))
        hashes = [
            hash(tuple(tokens))
            for start in range(0, len(inputs), COPIES_PER_CALL)
            for tokens in self.scorer.as_read(inputs[start : start + COPIES_PER_CALL])
        ]
        return np.array(hashes, int)

    def _scored(self, copies: pd.DataFrame, *, repeats: bool) -> pd.DataFrame:
        """Add the scores. With `repeats`, one copy of each text is scored a second time."""
        rows = copies.join(self._scores(copies))
        chosen = copies.sample(frac=1, random_state=0).drop_duplicates(["text", "roster"])
        rows["is_repeated"] = rows.index.isin(chosen.index) if repeats else False
        if repeats:
            rows = rows.join(self._scores(chosen).add_prefix(REPEAT))
        # A text is cut if the model would not notice more words at its end.
        whole = pd.Series(self.audit.written(chosen), chosen["text"].to_numpy())
        is_cut = self._readings(whole) == self._readings(whole + " and so on")
        return rows.assign(is_cut=rows["text"].isin(whole.index[is_cut]))

    def _scores(self, copies: pd.DataFrame) -> pd.DataFrame:
        audit, scorer = self.audit, self.scorer
        queries = audit.queries(scorer, audit.examples.loc[copies["text"].unique()])
        starts = range(0, len(copies), COPIES_PER_CALL)
        parts = []
        for start in progress(starts, audit.label, "parts") if len(starts) > 2 else starts:
            batch = copies[start : start + COPIES_PER_CALL]
            texts = scorer.preprocessed(audit.written(batch))
            # Copies that are the same, as redacted ones are, are scored once.
            requests = list(zip(texts, queries[batch["text"]], strict=True))
            numbers = {request: number for number, request in enumerate(dict.fromkeys(requests))}
            distinct_texts, distinct_queries = map(list, zip(*numbers, strict=True))
            scores = scores_of(scorer, distinct_texts, distinct_queries, audit.settings.label)
            parts.append(scores.iloc[[numbers[request] for request in requests]])
        scores = pd.concat(parts).set_axis(copies.index)
        largest = scores["score"].abs().max()
        if largest > LARGEST_SCORE:
            raise InputError(
                f"{audit.label}: a score of size {largest:.3g} is too large to compute with. "
                "Scale the scores down."
            )
        return scores


def joined(parts: Sequence[pd.DataFrame]) -> pd.DataFrame:
    """Join the rosters' rows. Their words are repeated often, and are kept as categories."""
    if not parts:
        return pd.DataFrame(columns=["text", "member", "score"])
    rows = pd.concat(parts, ignore_index=True)
    return rows.astype(dict.fromkeys(rows.select_dtypes("str").columns, "category"))
