"""A table before it has a file format. Every cell, heading and note is plain text."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import pandas as pd

DAMAGE_MARK = "‡"


class Column(NamedTuple):
    """A column's heading. Neighbours with the same `group` stand under that name together."""

    heading: str
    group: str = ""
    numeric: bool = True

    @property
    def full_heading(self) -> str:
        return f"{self.group} {self.heading}".strip()


class Cell(NamedTuple):
    text: str
    bold: bool = False


Row = Sequence[Cell]


@dataclass(frozen=True)
class Table:
    """A table that can be written as Markdown, CSV, LaTeX or HTML."""

    name: str
    """The last part of its LaTeX label."""
    title: str
    columns: Sequence[Column]
    sections: Sequence[Sequence[Row]]
    """The groups of rows, which LaTeX separates by rules."""
    notes: Sequence[str]
    records: pd.DataFrame | None = None
    """What the CSV holds in place of the cells, where a cell combines several values."""

    @property
    def rows(self) -> list[Row]:
        return [row for section in self.sections for row in section]


def heading(name: str) -> str:
    """Capitalise the first letter, and leave the others as they are."""
    return name[:1].upper() + name[1:]
