"""One table as Markdown, booktabs LaTeX or CSV. Every cell, heading and note is plain text."""

import itertools
import re
import textwrap
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

import pandas as pd
from tabulate import tabulate

from msa_debias.core.csv_files import frame_to_csv
from msa_debias.core.files import StrPath, write_text

MISSING = "–"
# What a default article page holds at the normal size.
PAGE_CHARACTERS, PAGE_ROWS = 66, 30

HEADING_CHARACTERS = 10

_LATEX = str.maketrans(
    {character: f"\\{character}" for character in "&%$#_{}"}
    | {character: f"{{{character}}}" for character in "[]*`"}
    | {
        "\\": r"\textbackslash{}",
        "~": r"\textasciitilde{}",
        "^": r"\textasciicircum{}",
        "|": r"\textbar{}",
        "<": r"\textless{}",
        ">": r"\textgreater{}",
        "±": r"$\pm$",
        "×": r"$\times$",
        "†": r"$^\dagger$",
        "‡": r"$^\ddagger$",
        "–": r"\textendash{}",
    }
)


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


Row = Sequence[Cell]


@dataclass(frozen=True)
class Table:
    name: str
    caption: str
    columns: Sequence[Column]
    sections: Sequence[Sequence[Row]]
    """Runs of rows, which LaTeX separates by rules."""
    notes: Sequence[str]
    records: pd.DataFrame | None = None
    """What the CSV holds in place of the cells, where a cell combines several values."""
    width: float = 1
    """In LaTeX, as a share of the line. A wider table reaches equally into both margins."""
    wraps_headings: bool = False
    """Whether LaTeX breaks long headings into lines, as it must over many narrow columns."""

    @property
    def rows(self) -> list[Row]:
        return [row for section in self.sections for row in section]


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
    return f"**{markdown_text(table.caption)}**\n\n{grid}\n\n{notes}\n"


def to_latex(table: Table) -> str:
    """A float for `\\input`. It needs only `\\usepackage{booktabs}`."""

    def line(row: Row) -> str:
        cells = (rf"\textbf{{{_latex(text)}}}" if bold else _latex(text) for text, bold in row)
        return " & ".join(cells) + r" \\"

    alignment = "".join("r" if column.numeric else "l" for column in table.columns)
    opening, closing = rf"\begin{{tabular}}{{{alignment}}}", r"\end{tabular}"
    if _width(table) > PAGE_CHARACTERS or len(table.rows) > PAGE_ROWS:
        # Small type, with whatever width is left shared between the columns.
        opening = (
            r"\scriptsize\setlength{\tabcolsep}{1pt}"
            rf"\begin{{tabular*}}{{\linewidth}}{{@{{\extracolsep{{\fill}}}}{alignment}@{{}}}}"
        )
        closing = r"\end{tabular*}"
        if table.width != 1:
            opening = r"\makebox[\linewidth]{" + opening.replace(
                r"\linewidth", rf"{table.width}\linewidth"
            )
            closing += "}"
    lines = [
        r"\begin{table}[htbp]",
        r"\centering",
        rf"\caption{{{_latex(table.caption)}}}",
        rf"\label{{tab:{table.name}}}",
        r"\smallskip",
        opening,
        r"\toprule",
        *_group_headings(table.columns),
        " & ".join(_heading(one.heading, wraps=table.wraps_headings) for one in table.columns)
        + r" \\",
        *(text for section in table.sections for text in [r"\midrule", *map(line, section)]),
        r"\bottomrule",
        closing,
        r"\par\smallskip",
        r"\begin{minipage}{\linewidth}\scriptsize\raggedright",
        *map(_latex, table.notes),
        r"\end{minipage}",
        r"\end{table}",
    ]
    return "\n".join(lines) + "\n"


def _heading(text: str, *, wraps: bool) -> str:
    lines = textwrap.wrap(text, HEADING_CHARACTERS, break_long_words=False)
    if not wraps or len(lines) < 2:
        return _latex(text)
    return r"\shortstack[r]{" + r"\\".join(f"{{{_latex(one)}}}" for one in lines) + "}"


def to_csv(*tables: Table) -> str:
    """The cells as printed, with the notes in a last column, on the first row."""
    frame = pd.concat(map(_records, tables), ignore_index=True)
    frame = frame.reindex(range(max(len(frame), 1)))
    frame["Notes"] = [" ".join(tables[0].notes), *[""] * (len(frame) - 1)]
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


def _width(table: Table) -> int:
    columns = zip(table.columns, *table.rows, strict=True)
    return sum(
        2 + max([len(column.heading), *(len(cell.text) for cell in cells)])
        for column, *cells in columns
    )


def _group_headings(columns: Sequence[Column]) -> list[str]:
    cells, rules, first = [], [], 1
    for group, members in itertools.groupby(columns, key=lambda column: column.group):
        span = len(list(members))
        cells.append(rf"\multicolumn{{{span}}}{{c}}{{{_latex(group)}}}")
        if group:
            rules.append(rf"\cmidrule{{{first}-{first + span - 1}}}")
        first += span
    return [" & ".join(cells) + r" \\", " ".join(rules)] if rules else []


def markdown_text(text: str) -> str:
    return re.sub(r"([\\`*_\[\]<>|&~$])", r"\\\1", " ".join(text.split()))


def _latex(text: str) -> str:
    escaped = " ".join(text.split()).translate(_LATEX)
    # Two hyphens would join into a dash, and a number needs a real minus sign.
    return re.sub(r"^-(?=\d)", "$-$", re.sub("-(?=-)", "-{}", escaped))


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


def heading(name: str) -> str:
    return name[:1].upper() + name[1:]


def decimal(value: float) -> str:
    return MISSING if pd.isna(value) else f"{value:.1f}"
