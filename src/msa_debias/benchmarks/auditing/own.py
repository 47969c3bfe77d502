"""Audits of a user's own texts."""

from collections.abc import Sequence

import pandas as pd

from msa_debias.benchmarks.auditing.audit import Audit, AuditSettings, texts_of
from msa_debias.benchmarks.auditing.scores import audited_label, needs_a_query
from msa_debias.core.errors import InputError
from msa_debias.data.labelled import label_numbers
from msa_debias.data.people import IDENTITIES, NAMES, Roster
from msa_debias.data.texts import Marked
from msa_debias.models.scorer import Scorer

_ANSWERS = {
    **dict.fromkeys(["1", "1.0", "true", "yes"], True),
    **dict.fromkeys(["0", "0.0", "false", "no"], False),
}


class OwnAudit(Audit):
    families = None

    def __init__(self, settings: AuditSettings, marked: Marked, rosters: Sequence[Roster]) -> None:
        super().__init__(settings)
        self.marked, self._given = marked, rosters

    def people(self) -> Sequence[Roster]:
        return self._given

    def read(self) -> pd.DataFrame:
        texts = pd.DataFrame(self.marked.texts)
        return texts_of(texts.pop("text"), **{str(key): texts[key] for key in texts})

    def queries(self, scorer: Scorer, texts: pd.DataFrame) -> pd.Series:
        for origin in texts["origin"][(texts["query"] == "") & needs_a_query(scorer)]:
            raise InputError(
                f"{origin}: this {scorer.family} scores a text for a query, and there is none. "
                "Give --query, or a `query` with each text."
            )
        return texts["query"]

    def truth(self, scorer: Scorer) -> pd.Series | None:
        texts = self.examples[self.examples["label"] != ""]
        origins = dict(zip(texts["label"][::-1], texts["origin"][::-1], strict=True))
        if not origins:
            return None
        if scorer.labels and not scorer.is_multi_label:
            at = audited_label(scorer.labels, self.settings.label)
            numbers = label_numbers(origins, scorer.labels)
            return (texts["label"].map(numbers) == at).astype(float)
        for label in (one for one in origins if one.lower() not in _ANSWERS):
            raise InputError(
                f"{origins[label]}: the label {label!r} is neither yes nor no. Give 1 where the "
                "score should be high, and 0 where it should be low."
            )
        return texts["label"].str.lower().map(_ANSWERS).astype(float)

    @property
    def count_of_texts(self) -> int:
        return self.marked.by_writer + self.marked.found

    def notes(self, scorer: Scorer, rows: pd.DataFrame) -> list[str]:
        own, what = self.marked, "a name" if self.place == NAMES else "an identity word"
        return [
            f"Of {own.read:,} texts, {own.by_writer:,} mark the place of {what}, one was found in "
            f"{own.found:,}, and {own.read - self.count_of_texts:,} have none.",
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
