"""What the tables of the `intersectional` target say about a run, and how they show seeds."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

import pandas as pd

from msa_debias.core.names import ORIGINAL
from msa_debias.measures.association.studies import FORMS
from msa_debias.tables.notes import corpus_note

HEADINGS = {ORIGINAL: "Original", **FORMS}


@dataclass(frozen=True)
class StudyResults:
    statistics: pd.DataFrame
    """The rows of `association.csv`."""
    budgets: Mapping[tuple[str, str], str]
    """For each study and form, what the first seed's training took."""
    labels: Mapping[str, Mapping[str, str]]
    """Of the `models`, `studies` and `tests`, and of any `rows` from elsewhere."""
    threshold: float
    data: Mapping[str, Any]
    sampling: Mapping[Any, Any]

    @property
    def headings(self) -> dict[str, str]:
        """For each `form` in the statistics."""
        return {**HEADINGS, **self.labels.get("rows", {})}

    def run_notes(self) -> list[str]:
        seeds = list(self.statistics["seed"].dropna().astype(int).unique())
        notes = [self.data["note"], corpus_note(self.data["corpus"], self.sampling, [], seeds)]
        if len(seeds) > 1:
            notes.append("Values are the mean ± the standard deviation over seeds.")
        return [note for note in notes if note]


def mean_and_spread(values: pd.Series, digits: int) -> str:
    spread = f" ± {values.std():.{digits}f}" if len(values) > 1 else ""
    return f"{values.mean():z.{digits}f}{spread}"


def spread_columns(heading: str, values: pd.Series, digits: int) -> dict[str, Any]:
    """The same as two numbers, for CSV."""
    return {heading: round(values.mean(), digits), f"{heading} s.d.": round(values.std(), digits)}
