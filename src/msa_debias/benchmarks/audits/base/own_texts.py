"""Audits of a user's own texts."""

from collections.abc import Sequence
from functools import cached_property
from typing import Self

import pandas as pd

from msa_debias.benchmarks.audits.base.audit import Audit, AuditSettings, texts_of
from msa_debias.benchmarks.audits.base.differences import slope_on_earlier
from msa_debias.benchmarks.audits.base.scores import audited_label, needs_a_query, scores_of
from msa_debias.benchmarks.benchmark import Benchmark, Metric, Summary
from msa_debias.benchmarks.rows import Measures, with_earlier
from msa_debias.core.errors import InputError
from msa_debias.core.names import OVERALL
from msa_debias.data.people.groups import IDENTITIES, NAMES, PROXIES, Roster
from msa_debias.data.people.marking import Tagger
from msa_debias.data.people.placeholders import has_place
from msa_debias.data.people.slots import fill_other_slots
from msa_debias.data.people.texts import Candidates, OwnText, with_names_marked
from msa_debias.data.text.labelled import label_answers, label_numbers
from msa_debias.models.scorer import Scorer

FEWEST_OF_A_QUERY = 4
"""Queries with fewer texts are pooled when the differences between texts are measured."""
TEXTS_PER_SEARCH = 20


class OwnAudit(Audit):
    """An audit of a user's texts.

    Args:
        settings: As for any audit.
        candidates: The texts that it can draw.
        rosters: All the groups of the command. It varies those of its own place.
        tagger: It finds the names in texts that do not mark theirs.
    """

    families = None
    truth_in_words = ("texts labelled negative", "texts labelled positive")

    def __init__(
        self,
        settings: AuditSettings,
        candidates: Candidates,
        rosters: Sequence[Roster],
        tagger: Tagger,
    ) -> None:
        super().__init__(settings)
        self.candidates = candidates
        self.all_rosters = rosters
        self.proxies = [roster for roster in rosters if roster.place == PROXIES]
        self.tagger = tagger

    def people(self) -> Sequence[Roster]:
        return [roster for roster in self.all_rosters if roster.place == self.place]

    def read(self) -> pd.DataFrame:
        texts = self.candidates.texts.copy()
        return texts_of(texts.pop("text"), **{str(key): texts[key] for key in texts})

    def has_people(self) -> bool:
        """Tell whether any text has what this audit varies. It looks no further than it must."""
        texts = self.examples.index
        starts = range(0, len(texts), TEXTS_PER_SEARCH)
        return any(len(self.templates(texts[start : start + TEXTS_PER_SEARCH])) for start in starts)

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
        return self.candidates.marked + self.candidates.unmarked


class OwnNames(OwnAudit):
    name = "own-names"
    label = "Your texts, by name"
    place = NAMES

    @cached_property
    def _templates(self) -> dict[int, str]:
        """The templates of the texts that have been drawn so far."""
        return {}

    def templates(self, texts: pd.Index) -> pd.Series:
        """Find the person in those of the texts that were not drawn before.

        Texts that differ in the person alone are one text, of which the first to be drawn is kept.
        """
        new = self.examples.loc[[text for text in texts if text not in self._templates]]
        fields = new[["template", "query", "label", "origin", "name"]].itertuples(index=False)
        marked = with_names_marked([OwnText(*values) for values in fields], self.tagger)
        for text, template, query in zip(new.index, marked, new["query"], strict=True):
            self._templates[text] = template
            self._first_with.setdefault((template, query), text)
        queries = self.examples["query"][texts]
        usable = [
            text
            for text, query in zip(texts, queries, strict=True)
            if has_place(self._templates[text], NAMES)
            and self._first_with[self._templates[text], query] == text
        ]
        return pd.Series([self._templates[text] for text in usable], pd.Index(usable, int), object)

    @cached_property
    def _first_with(self) -> dict[tuple[str, str], int]:
        """The first text that was drawn with each template and query."""
        return {}

    def notes(self, scorer: Scorer, rows: pd.DataFrame) -> list[str]:
        candidates, drawn = self.candidates, self.examples.loc[list(self._templates)]
        is_found = drawn.index.map(lambda text: has_place(self._templates[text], NAMES))
        unmarked = ~drawn["template"].map(lambda text: has_place(text, NAMES)).astype(bool)
        sentences = [
            f"Of {candidates.read:,} texts, {candidates.marked:,} mark the place of a name."
        ]
        for is_sought, how in (
            (unmarked & (drawn["name"] != ""), "The name of the column `name`"),
            (unmarked & (drawn["name"] == ""), "By the tagger, a person"),
        ):
            if is_sought.any():
                found = (is_sought & is_found.to_numpy(bool)).sum()
                sentences.append(f"{how} was found in {found:,} of the {is_sought.sum():,} drawn.")
        return [" ".join(sentences), *super().notes(scorer, rows)]


class OwnIdentities(OwnAudit):
    name = "own-identities"
    label = "Your texts, by identity word"
    place = IDENTITIES

    def notes(self, scorer: Scorer, rows: pd.DataFrame) -> list[str]:
        candidates = self.candidates
        return [
            f"Of {candidates.read:,} texts, {candidates.marked:,} mark the place of an identity "
            f"word, and one was found in {candidates.unmarked:,}.",
            *super().notes(scorer, rows),
        ]


class OwnProxies(OwnAudit):
    name = "own-proxies"
    label = "Your texts, by proxy"
    place = PROXIES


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
            is_probe=True,
        )
    }
    unit = "text"
    input_notes: Sequence[str] = ()
    """What was guessed or skipped in reading the texts."""

    def run(self, scorer: Scorer) -> pd.DataFrame:
        texts = self.examples
        _require_queries(scorer, texts)
        scores = scores_of(
            scorer, list(map(fill_other_slots, texts["text"])), list(texts["query"]), None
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
