"""Write a table as Markdown or CSV."""

import re

import pandas as pd
from tabulate import tabulate

from msa_debias.core.csv_files import frame_to_csv
from msa_debias.reporting.formatting import MISSING
from msa_debias.reporting.table import Cell, Table

LONGEST_PADDED_LINE = 400
"""In characters. In a wider table, one long cell would pad every other row to its length."""


def to_markdown(table: Table) -> str:
    """Write a table as Markdown, with its title above it and its notes in a list below."""

    def marked(cell: Cell) -> str:
        return f"**{markdown_text(cell.text)}**" if cell.bold else markdown_text(cell.text)

    grid = tabulate(
        [[marked(cell) for cell in row] for row in table.rows],
        headers=[markdown_text(column.full_heading) for column in table.columns],
        colalign=["right" if column.numeric else "left" for column in table.columns if table.rows],
        tablefmt="pipe",
        disable_numparse=True,
    )
    header, rule, *lines = grid.split("\n")
    if len(rule) > LONGEST_PADDED_LINE:
        grid = re.sub(" +", " ", "\n".join([header, re.sub("-+", "---", rule), *lines]))
    # At the start of a line, these signs would open a list or a heading.
    notes = "\n".join(
        "- " + re.sub(r"^(\d*)([-+#.)])", r"\1\\\2", markdown_text(note)) for note in table.notes
    )
    return f"**{markdown_text(table.title)}**\n\n{grid}\n\n{notes}\n"


def to_csv(*tables: Table) -> str:
    """Write tables as one CSV. The notes stand in a last column, on the first row."""
    frame = pd.concat(map(_records, tables), ignore_index=True)
    frame = frame.reindex(range(max(len(frame), 1)))
    notes = " ".join(dict.fromkeys(note for table in tables for note in table.notes))
    frame["Notes"] = [notes, *[""] * (len(frame) - 1)]
    return frame_to_csv(frame)


def _records(table: Table) -> pd.DataFrame:
    records = table.records
    if records is None:
        cells = [[cell.text for cell in row] for row in table.rows]
        records = pd.DataFrame(cells, columns=[column.full_heading for column in table.columns])
    return records.replace(MISSING, "")


def markdown_text(text: str) -> str:
    """Escape the signs that Markdown would read as markup, and put the text on one line."""
    return re.sub(r"([\\`*_\[\]<>|&~$])", r"\\\1", " ".join(text.split()))
