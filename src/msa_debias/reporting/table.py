"""A table before it has a format. Every cell, heading and note is plain text."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

import pandas as pd

from msa_debias.reporting.formatting import MISSING

DAMAGE_MARK = "‡"


class Column(NamedTuple):
    heading: str
    group: str = ""
    numeric: bool = True

    @property
    def full_heading(self) -> str:
        return f"{self.group} {self.heading}".strip()


class Cell(NamedTuple):
    text: str
    bold: bool = False
    """Only the best of its column, and never a damaged row's."""


Row = Sequence[Cell]


@dataclass(frozen=True)
class Table:
    name: str
    title: str
    columns: Sequence[Column]
    sections: Sequence[Sequence[Row]]
    """Runs of rows, which LaTeX separates by rules."""
    notes: Sequence[str]
    records: pd.DataFrame | None = None
    """What the CSV holds in place of the cells, where a cell combines several values."""

    @property
    def rows(self) -> list[Row]:
        return [row for section in self.sections for row in section]


def with_spreads(table: Table, spreads: Sequence[Sequence[Sequence[str]]]) -> Table:
    """`spreads` has those of the last columns, by section and row. The CSV gets columns of them."""
    sections: list[list[Row]] = []
    records = []
    for rows, own in zip(table.sections, spreads, strict=True):
        sections.append([])
        for row, texts in zip(rows, own, strict=True):
            names, numbers = row[: -len(texts)], row[-len(texts) :]
            joined = (
                cell._replace(text=cell.text + f" ± {text}" * (text != MISSING))
                for cell, text in zip(numbers, texts, strict=True)
            )
            sections[-1].append([*names, *joined])
            values = zip(table.columns, row, strict=True)
            of_spreads = zip(table.columns[-len(texts) :], texts, strict=True)
            records.append(
                {column.full_heading: cell.text for column, cell in values}
                | {f"{column.full_heading} s.d.": text for column, text in of_spreads}
            )
    return replace(table, sections=sections, records=pd.DataFrame(records).replace(MISSING, ""))


def heading(name: str) -> str:
    return name[:1].upper() + name[1:]
