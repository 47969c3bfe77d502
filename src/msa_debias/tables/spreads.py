"""Add each number's standard deviation to a table."""

from collections.abc import Sequence
from dataclasses import replace

import pandas as pd

from msa_debias.tables.render import MISSING, Cell, Row, Table

MOST_IN_A_LINE = 3


def with_spreads(table: Table, spreads: Sequence[Sequence[Sequence[str]]]) -> Table:
    """`spreads` has those of the last columns, by section and row. The CSV gets columns of them."""
    sections: list[list[Row]] = []
    records = []
    for rows, own in zip(table.sections, spreads, strict=True):
        sections.append([])
        for row, texts in zip(rows, own, strict=True):
            sections[-1] += _lines(row, texts)
            values = zip(table.columns, row, strict=True)
            of_spreads = zip(table.columns[-len(texts) :], texts, strict=True)
            records.append(
                {column.full_heading: cell.text for column, cell in values}
                | {f"{column.full_heading} s.d.": text for column, text in of_spreads}
            )
    return replace(table, sections=sections, records=pd.DataFrame(records).replace(MISSING, ""))


def _lines(row: Row, spreads: Sequence[str]) -> list[Row]:
    names, numbers = row[: -len(spreads)], row[-len(spreads) :]
    texts = ["" if spread == MISSING else f"± {spread}" for spread in spreads]
    if len(spreads) > MOST_IN_A_LINE and any(texts):
        return [row, [*[Cell("")] * len(names), *map(Cell, texts)]]
    joined = zip(numbers, texts, strict=True)
    return [[*names, *(cell._replace(text=f"{cell.text} {text}".strip()) for cell, text in joined)]]
