"""Build a table from tidy rows.

A tidy frame has one row for each value, such as one metric of one model and method. `build_table`
pivots it. The tidy rows that agree in the `row_keys` become one row of the table, and each `Field`
picks one of them to fill its column:

    build_table(
        "scores",
        "Overall scores",
        tidy,
        [text("Model", "model"), text("Method", "method"), interval("LMS", 1, metric="lms")],
        notes=[],
    )
"""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from operator import itemgetter
from typing import Any

import pandas as pd

from msa_debias.core.names import ORIGINAL
from msa_debias.reporting.formatting import MISSING, decimal, with_interval
from msa_debias.reporting.table import Cell, Column, Row, Table

TidyRow = Mapping[Any, Any]
MODEL_AND_METHOD = ("model", "method")


@dataclass(frozen=True)
class Field:
    """One column of a table, and how to fill it."""

    heading: str
    show: Callable[[TidyRow], Any]
    """Turns a tidy row into a cell's text, or into a `Cell` if it may be bold."""
    group: str = ""
    where: Mapping[str, object] = field(default_factory=dict)
    """The values that pick the tidy row. If no row has them, the cell is a dash."""
    numeric: bool = True

    @property
    def column(self) -> Column:
        return Column(self.heading, self.group, self.numeric)

    def value(self, tidy_rows: Iterable[TidyRow], missing: object = MISSING) -> Any:
        """Show the first of the tidy rows that matches `where`."""
        for row in tidy_rows:
            if all(row[key] == wanted for key, wanted in self.where.items()):
                return self.show(row)
        return missing


def text(heading: str, key: str) -> Field:
    """Declare a column that shows the text under `key`."""
    return Field(heading, itemgetter(key), numeric=False)


def number(
    heading: str, digits: int, group: str = "", *, key: str = "value", **where: object
) -> Field:
    """Declare a column that shows the number under `key`."""
    return Field(heading, lambda row: decimal(row[key], digits), group, where)


def interval(heading: str, digits: int, group: str = "", **where: object) -> Field:
    """Declare a column that shows an estimate with its interval."""
    return Field(heading, lambda row: with_interval(row, digits), group, where)


def change(heading: str, digits: int, group: str = "", **where: object) -> Field:
    """Declare a column that shows the change from the original model, with its interval."""
    return Field(heading, lambda row: show_change(row, digits), group, where)


def show_change(row: TidyRow, digits: int) -> str:
    """Write a tidy row's change from the original model. The original itself gets a dash."""
    return MISSING if row["method"] == ORIGINAL else with_interval(row, digits, change=True)


def build_table(
    name: str,
    title: str,
    tidy: pd.DataFrame,
    fields: Sequence[Field],
    notes: Sequence[str],
    *,
    row_keys: Sequence[str] | None = MODEL_AND_METHOD,
    section_key: str = "model",
    records: pd.DataFrame | None = None,
) -> Table:
    """Pivot tidy rows into a table. Rows and sections keep the order in which they first occur.

    With `row_keys=None`, each tidy row is a row of the table. The rows that agree in `section_key`
    form a section. `records` is what the CSV holds, if not the cells.
    """
    sections: dict[object, list[Row]] = {}
    for tidy_rows in _grouped(tidy, row_keys):
        values = [field.value(tidy_rows) for field in fields]
        row = [value if isinstance(value, Cell) else Cell(value) for value in values]
        sections.setdefault(tidy_rows[0][section_key], []).append(row)
    columns = [field.column for field in fields]
    return Table(name, title, columns, list(sections.values()), notes, records)


def build_records(
    tidy: pd.DataFrame, fields: Sequence[Field], row_keys: Sequence[str] = MODEL_AND_METHOD
) -> pd.DataFrame:
    """Pivot tidy rows into the `records` of a CSV. Here a field may show a value of any type."""
    rows = [
        [field.value(tidy_rows, missing=None) for field in fields]
        for tidy_rows in _grouped(tidy, row_keys)
    ]
    return pd.DataFrame(rows, columns=[field.column.full_heading for field in fields])


def _grouped(tidy: pd.DataFrame, keys: Sequence[str] | None) -> list[list[TidyRow]]:
    groups: dict[object, list[TidyRow]] = {}
    for position, row in enumerate(tidy.to_dict("records")):
        identity = position if keys is None else tuple(row[key] for key in keys)
        groups.setdefault(identity, []).append(row)
    return list(groups.values())
