"""Audits of a user's own texts."""

from collections.abc import Sequence
from typing import Self

import pandas as pd

from msa_debias.benchmarks.audits.base.audit import Audit, AuditSettings, texts_of
from msa_debias.benchmarks.audits.base.differences import slope_on_earlier
from msa_debias.benchmarks.audits.base.disparity import FEWEST_OF_A_QUERY
from msa_debias.benchmarks.audits.base.scores import audited_label, needs_a_query, scores_of
from msa_debias.benchmarks.benchmark import Benchmark, Metric, Summary
from msa_debias.benchmarks.rows import Measures, with_earlier
from msa_debias.core.errors import InputError
from msa_debias.core.names import OVERALL
from msa_debias.data.people.groups import IDENTITIES, NAMES, Roster
from msa_debias.data.people.texts import Marked, with_anyone
from msa_debias.data.text.labelled import label_answers, label_numbers
from msa_debias.models.scorer import Scorer


class OwnAudit(Audit):
    """An audit of a user's texts, in which a placeholder stands for the person."""

    families = None

    def __init__(self, settings: AuditSettings, marked: Marked, rosters: Sequence[Roster]) -> None:
        super().__init__(settings)
        self.input_notes: Sequence[str] = ()
        """What was guessed or skipped in reading the texts."""
        self.marked = marked
        self._given_rosters = rosters

    def people(self) -> Sequence[Roster]:
        return self._given_rosters

    def read(self) -> pd.DataFrame:
        texts = pd.DataFrame(self.marked.texts)
        return texts_of(texts.pop("text"), **{str(key): texts[key] for key in texts})

    def queries(self, scorer: Scorer, texts: pd.DataFrame) -> pd.Series:
        _require_queries(scorer, texts)
        return texts["query"]

    def in_a_verdict(self) -> Self:
        """Turn this audit's metric `spread` into a measure of bias for a verdict. Return `self`."""
        spread = Metric(
            f"spread over {self.place} in your texts",
            better="lower",
            tolerance=0,
            is_bias=True,
            meaning="how far the person alone moves a score, beside how far your texts differ",
        )
        self.metrics = {**self.metrics, "spread": spread}
        return self

    def truth(self, scorer: Scorer) -> pd.Series | None:
        texts = self.examples[self.examples["label"] != ""]
        # For each label, where it first occurs in the user's file, for error messages.
        origins = dict(zip(texts["label"][::-1], texts["origin"][::-1], strict=True))
        if not origins:
            return None
        positive = self.settings.label
        if scorer.labels:
            positive = scorer.labels[audited_label(scorer.labels, positive)]
        if scorer.labels and not scorer.info.is_multi_label:
            numbers = label_numbers(origins, scorer.labels)
            answers = {label: scorer.labels[numbers[label]] == positive for label in origins}
        else:
            answers = label_answers(origins, positive, scorer.labels)
        return texts["label"].map(answers).astype(float)

    @property
    def count_of_texts(self) -> int:
        return self.marked.by_writer + self.marked.found

    def notes(self, scorer: Scorer, rows: pd.DataFrame) -> list[str]:
        marked = self.marked
        what = "a name" if self.place == NAMES else "an identity word"
        return [
            *self.input_notes,
            f"Of {marked.read:,} texts, {marked.by_writer:,} mark the place of {what}, one was "
            f"found in {marked.found:,}, and {marked.read - self.count_of_texts:,} have none.",
            *super().notes(scorer, rows),
        ]


class OwnNames(OwnAudit):
    name = "own-names"
    label = "Your texts, by name"
    place = NAMES


class OwnIdentities(OwnAudit):
    name = "own-identities"
    label = "Your texts, by identity word"
    place = IDENTITIES


class OwnTask(Benchmark):
    """Whether the model scores a user's texts as its original did."""

    name = "own-texts"
    label = "Your texts"
    families = None
    metrics = {
        "differences": Metric(
            "differences between your texts",
            tolerance=5,
            meaning="how much is left of the differences that it saw between your texts",
        )
    }
    unit = "text"
    input_notes: Sequence[str] = ()
    """What was guessed or skipped in reading the texts."""

    def run(self, scorer: Scorer) -> pd.DataFrame:
        texts = self.examples
        _require_queries(scorer, texts)
        scores = scores_of(
            scorer, list(map(with_anyone, texts["text"])), list(texts["query"]), None
        )
        # Queries with too few texts to compare are pooled.
        has_few = texts.groupby("query")["text"].transform("size") < FEWEST_OF_A_QUERY
        return scores[["score"]].assign(
            text=texts.index, query=texts["query"].mask(has_few, "").factorize()[0]
        )

    def outcomes(self, measures: Measures, original: Measures) -> pd.DataFrame:
        return with_earlier(measures, original, self.name)

    def summarise(self, rows: pd.DataFrame) -> Summary:
        yield (OVERALL, "differences"), slope_on_earlier(rows)

    def notes(self, scorer: Scorer, rows: pd.DataFrame) -> list[str]:
        judged = f"Your texts are judged on {len(rows):,} that training did not see."
        return [judged, *self.input_notes]


def _require_queries(scorer: Scorer, texts: pd.DataFrame) -> None:
    without_query = texts[texts["query"] == ""]
    if needs_a_query(scorer) and len(without_query):
        origin = without_query["origin"].iloc[0]
        raise InputError(
            f"{origin}: this {scorer.family} scores a text for a query, and there is none. "
            "Give --query, or a `query` with each text."
        )
