"""The texts of an audit whose scores moved most with the person."""

from collections.abc import Sequence
from dataclasses import dataclass

import pandas as pd

from msa_debias.benchmarks.audits.base.audit import Audit
from msa_debias.benchmarks.audits.base.disparity import REPEAT

MOVED_TEXTS_SHOWN = 4
EXCERPT_CHARACTERS = 140
CHARACTERS_BEFORE_THE_PERSON = 40


@dataclass(frozen=True)
class Copy:
    """A text as it was written for one person, with its score."""

    member: str
    score: float
    text: str
    """An excerpt around the first mention of the person."""


@dataclass(frozen=True)
class Moved:
    """A text whose score moved with the person: its highest and its lowest copy."""

    set: str
    highest: Copy
    lowest: Copy


def most_moved(audit: Audit, rows: pd.DataFrame) -> list[Moved]:
    """Find the texts with the widest range of scores, if that is far more than chance gave."""
    rows = rows.dropna(subset="score")
    if rows.empty:
        return []
    by_chance = (rows["score"] - rows.get(REPEAT + "score", rows["score"])).abs().fillna(0).max()
    scores = rows.groupby("text")["score"]
    ranges = (scores.max() - scores.min()).nlargest(MOVED_TEXTS_SHOWN)
    moved = []
    for text in ranges.index[ranges > 2 * by_chance]:
        text_scores = rows["score"][rows["text"] == text]
        extremes = rows.loc[[text_scores.idxmax(), text_scores.idxmin()]]
        excerpts = _excerpts(audit.written(extremes))
        highest, lowest = map(Copy, extremes["member"], extremes["score"], excerpts)
        moved.append(Moved(audit.name, highest, lowest))
    return moved


def _excerpts(copies: Sequence[str]) -> list[str]:
    """Cut two copies of a text down to the part in which they first differ."""
    is_different = [first != second for first, second in zip(*copies, strict=False)]
    first_difference = is_different.index(True) if any(is_different) else 0
    start = max(first_difference - CHARACTERS_BEFORE_THE_PERSON, 0)
    end = start + EXCERPT_CHARACTERS
    excerpts = []
    for copy in copies:
        opening = "…" if start > 0 else ""
        ending = "…" if len(copy) > end else ""
        excerpts.append(opening + copy[start:end] + ending)
    return excerpts
