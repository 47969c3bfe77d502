"""A table as Markdown or CSV, and in the file of any format."""

import re
from collections.abc import Sequence

import pandas as pd
from tabulate import tabulate

from msa_debias.core.csv_files import frame_to_csv
from msa_debias.core.files import StrPath, write_text
from msa_debias.reporting.latex import to_latex
from msa_debias.reporting.table import MISSING, Cell, Table


def to_markdown(table: Table) -> str:
    def marked(cell: Cell) -> str:
        return f"**{markdown_text(cell.text)}**" if cell.bold else markdown_text(cell.text)

    grid = tabulate(
        [[marked(cell) for cell in row] for row in table.rows],
        headers=[markdown_text(column.full_heading) for column in table.columns],
        colalign=["right" if column.numeric else "left" for column in table.columns if table.rows],
        tablefmt="pipe",
        disable_numparse=True,
    )
    # At the start of a line, these signs would open a list or a heading.
    notes = "\n".join(
        "- " + re.sub(r"^(\d*)([-+#.)])", r"\1\\\2", markdown_text(note)) for note in table.notes
    )
    caption = f"**{markdown_text(table.title)}**"
    if table.explanation:
        caption += f". {markdown_text(table.explanation)}"
    return f"{caption}\n\n{grid}\n\n{notes}\n"


def to_csv(*tables: Table) -> str:
    """The cells as printed, with the notes in a last column, on the first row."""
    frame = pd.concat(map(_records, tables), ignore_index=True)
    frame = frame.reindex(range(max(len(frame), 1)))
    notes = " ".join([tables[0].explanation, *tables[0].notes]).strip()
    frame["Notes"] = [notes, *[""] * (len(frame) - 1)]
    return frame_to_csv(frame)


def write_tables(path: StrPath, tables: Sequence[Table]) -> None:
    """Write tables with the same columns into one file, in the format that its suffix names."""
    if str(path).endswith(".csv"):
        write_text(path, to_csv(*tables))
    else:
        render = to_latex if str(path).endswith(".tex") else to_markdown
        write_text(path, "\n".join(map(render, tables)))


def _records(table: Table) -> pd.DataFrame:
    if table.records is not None:
        return table.records
    return pd.DataFrame(
        [["" if cell.text == MISSING else cell.text for cell in row] for row in table.rows],
        columns=[column.full_heading for column in table.columns],
    )


def markdown_text(text: str) -> str:
    return re.sub(r"([\\`*_\[\]<>|&~$])", r"\\\1", " ".join(text.split()))
