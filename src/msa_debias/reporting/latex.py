"""A table in LaTeX that needs only booktabs, and fits the text of an `article` of 10 to 12 pt."""

import re
import textwrap
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import groupby, zip_longest
from math import ceil

from msa_debias.reporting.table import Cell, Column, Row, Table

TEXT_WIDTH, TEXT_HEIGHT = 345, 540
"""In points, as are all lengths here."""
SHORTEST_LINE, LONGEST_LINE = 8, 90
"""In characters, for text that is wrapped."""
RULE, FRAME = 5, 45
"""The height of a rule between sections, and that of the other rules and gaps of a float."""
UNBROKEN_LINES = 8
"""A row of more lines than this may continue on the next page."""
WAITING_FLOATS = 16
"""LaTeX stops with an error when many more floats than this wait for a page."""

_ESCAPED = str.maketrans(
    {character: f"\\{character}" for character in "&%$#_{}"}
    | {character: f"{{{character}}}" for character in "[]*`"}
    | {
        "\\": r"\textbackslash{}",
        "~": r"\textasciitilde{}",
        "^": r"\textasciicircum{}",
        # With babel's Dutch or German, a bare quotation mark would change the next letter.
        '"': r'\string"',
        "|": r"\textbar{}",
        "<": r"\textless{}",
        ">": r"\textgreater{}",
        "±": r"$\pm$",
        "×": r"$\times$",
        "†": r"$^\dagger$",
        "‡": r"$^\ddagger$",
        "§": r"$^\S$",
        "✓": r"$\surd$",
        "–": r"\textendash{}",
    }
)
_MINUS = re.compile(r"(?:^|(?<=, )|(?<=\[)|(?<=\[}))-(?=\d)")
# Computer Modern's. All other characters count as the widest, which is about one em.
_EMS = {
    character: ems
    for characters, ems in {
        ".,:;'![]il": 0.29,
        " ()Ifjrst": 0.39,
        "0123456789acegoz†‡*/–": 0.5,
        "bdhknpquvxyJS-": 0.56,
        "BCEFLPTZ": 0.72,
        "ADGHKNOQRUVXYw+±×": 0.78,
    }.items()
    for character in characters
}


@dataclass(frozen=True)
class Type:
    commands: str
    em: float
    gap: float
    """The least between two columns."""
    line: float

    def width(self, text: str, *, bold: bool = False) -> float:
        ems = sum(_EMS.get(one, 1.03) for one in _MINUS.sub("+", text))
        return self.em * ems * (1.15 if bold else 1)

    def height(self, paragraph: str) -> float:
        return self.line * ceil(self.width(paragraph) / TEXT_WIDTH + 0.5)


# The document's own type, taken at its largest in proportion to the text's width and height.
NORMAL = Type("", em=10.5, gap=12, line=14.5)
SMALL_FONT = r"\fontsize{7}{8}\selectfont"
SMALL = Type(SMALL_FONT + r"\setlength{\tabcolsep}{1pt}", em=8, gap=2, line=8)


@dataclass(frozen=True)
class Layout:
    type: Type
    line: int | None = None
    """The characters at which text wraps."""
    stacks: bool = False
    """Whether an interval or a spread stands below its value."""

    def lines(self, text: str, column: Column) -> list[str]:
        if column.numeric:
            return re.split(r" (?=[\[±])", text) if self.stacks else [text]
        if self.line is None:
            return [text]
        words = textwrap.wrap(text, self.line, break_long_words=False, break_on_hyphens=False)
        return [part for one in words for part in textwrap.wrap(one, max(self.line, 24))] or [""]

    def heading(self, column: Column, cells: Sequence[Cell]) -> list[str]:
        if self.line is None:
            return [column.heading]
        longest = max(
            (len(one) for cell in cells for one in self.lines(cell.text, column)), default=0
        )
        return textwrap.wrap(column.heading, max(longest, 1), break_long_words=False) or [""]

    def width(self, table: Table) -> float:
        total, own = 0.0, zip(table.columns, *table.rows, strict=True)
        for group, members in groupby(own, key=lambda one: one[0].group):
            widths = (self._column_width(column, cells) for column, *cells in members)
            total += max(sum(widths), self.type.width(group) + self.type.gap)
        return total

    def _column_width(self, column: Column, cells: Sequence[Cell]) -> float:
        cells = [*map(Cell, self.heading(column, cells)), *cells]
        return self.type.gap + max(
            self.type.width(line, bold=bold)
            for text, bold in set(cells)
            for line in self.lines(text, column)
        )

    def wrapped(self, row: Row, columns: Sequence[Column]) -> list[list[Cell]]:
        """Break each cell of a row into its lines."""
        return [
            [cell._replace(text=line) for line in self.lines(cell.text, column)]
            for cell, column in zip(row, columns, strict=True)
        ]


# From the plainest to the narrowest. Text gives way before numbers stack, while it stays readable.
LAYOUTS = [
    Layout(SMALL),
    *(Layout(SMALL, line) for line in range(LONGEST_LINE, 20, -5)),
    *(Layout(SMALL, line, stacks=True) for line in (LONGEST_LINE, 40, 30, 20, 12, SHORTEST_LINE)),
]


def to_latex(table: Table, run: str) -> str:
    """Write a table as a float with the label `tab:<run>:<table>`, to be read with `\\input`.

    What is too wide or too long for one page continues in further floats.
    """
    parts, lines = _parts(table), []
    for number, (part, layout) in enumerate(parts, start=1):
        title, label = table.title, f"tab:{run}:{table.name}"
        if number > 1:
            title, label = f"{title}, continued", f"{label}:{number}"
        lines += [
            r"\begin{table}[htbp]",
            r"\centering",
            rf"\caption{{{_text(title)}}}",
            rf"\label{{{label}}}",
            r"\smallskip",
            _tabular(part, layout),
        ]
        if number == len(parts):
            lines += [
                r"\par\smallskip",
                rf"\begin{{minipage}}{{\linewidth}}{SMALL_FONT}\raggedright",
            ]
            lines += [*map(_text, table.notes), r"\end{minipage}"]
        lines.append(r"\end{table}")
        if number % WAITING_FLOATS == 0:
            lines.append(r"\clearpage")
    return "\n".join(lines) + "\n"


def to_tabular(*tables: Table) -> str:
    """Write tables without a float, a caption or a label. Their notes follow as comments.

    The parts of a large table stand below one another, and a page can break between them.
    If there are several tables, each has its title above it.
    """
    blocks = []
    for table in tables:
        for part, layout in _parts(table):
            title = (
                rf"{_text(table.title)}\par\nobreak\smallskip\noindent" if len(tables) > 1 else ""
            )
            blocks.append(f"{title}\n{_tabular(part, layout)}%".lstrip())
    body = "\n\\par\\bigskip\\noindent\n".join(blocks)
    notes = dict.fromkeys(note for table in tables for note in table.notes)
    lines = [r"\noindent"] if len(blocks) > 1 else []
    return "\n".join([*lines, body, *(f"% {_text(note)}" for note in notes)]) + "\n"


def _parts(table: Table) -> list[tuple[Table, Layout]]:
    """Cut a table into parts that each fit a page. A part's rows are single lines."""
    plain = Layout(NORMAL)
    if plain.width(table) <= TEXT_WIDTH and len(_pages(table, plain)) == 1:
        return [(table, plain)]
    return [(page, layout) for part, layout in _narrow(table) for page in _pages(part, layout)]


def _narrow(table: Table) -> Iterator[tuple[Table, Layout]]:
    """Its columns, halved until they fit. Each part repeats those that name the rows."""
    layout = next((one for one in LAYOUTS if one.width(table) <= TEXT_WIDTH), None)
    places = range(len(table.columns))
    names = next((at for at in places if table.columns[at].numeric), 1)
    if layout is not None or len(places) - names < 2:
        yield table, layout or LAYOUTS[-1]
        return
    rest, groups = places[names:], [one.group for one in table.columns]
    cut = min(
        rest[1:],
        key=lambda at: (
            bool(groups[at]) and groups[at] == groups[at - 1],
            abs(2 * at - names - len(places)),
        ),
    )
    for own in ([*places[:cut]], [*places[:names], *places[cut:]]):
        sections = [[[row[at] for at in own] for row in rows] for rows in table.sections]
        columns = [table.columns[at] for at in own]
        yield from _narrow(replace(table, columns=columns, sections=sections))


def _pages(table: Table, layout: Layout) -> list[Table]:
    """Wrap the rows into lines, and share them out. Each page has room for a caption and notes."""
    columns = zip(table.columns, *table.rows, strict=True)
    headings = 1 + max(len(layout.heading(column, cells)) for column, *cells in columns)
    room = TEXT_HEIGHT - FRAME - NORMAL.height(table.title) - headings * layout.type.line
    room = max(room - sum(map(SMALL.height, table.notes)), TEXT_HEIGHT / 5)
    pages: list[list[list[Row]]] = []
    left = 0.0
    for rows in table.sections:
        for at, row in enumerate(rows):
            cells, opens_section = layout.wrapped(row, table.columns), at == 0
            # A row that continues on another page repeats its short cells, which name it.
            names = [lines if len(lines) <= UNBROKEN_LINES else [] for lines in cells]
            while height := max(map(len, cells)):
                if layout.type.line * min(height, UNBROKEN_LINES) + RULE * opens_section > left:
                    pages.append([])
                    left, opens_section = room, True
                if opens_section:
                    pages[-1].append([])
                    left -= RULE
                taken = min(height, max(int(left / layout.type.line), UNBROKEN_LINES))
                pages[-1][-1] += zip_longest(
                    *(lines[:taken] for lines in cells), fillvalue=Cell("")
                )
                left -= layout.type.line * taken
                if taken == height:
                    break
                cells = [name or lines[taken:] for name, lines in zip(names, cells, strict=True)]
    return [replace(table, sections=sections) for sections in pages or [[]]]


def _tabular(table: Table, layout: Layout) -> str:
    def line(row: Row) -> str:
        cells = (
            rf"\textbf{{{_text(text)}}}" if bold and text else _text(text) for text, bold in row
        )
        return " & ".join(cells) + r" \\"

    alignment = "".join("r" if column.numeric else "l" for column in table.columns)
    opening, closing = rf"\begin{{tabular}}{{{alignment}}}", r"\end{tabular}"
    if layout.type is SMALL:
        # Whatever width is left is shared between the columns.
        opening = rf"{{\noindent{SMALL.commands}\begin{{tabular*}}{{\linewidth}}"
        opening += rf"{{@{{\extracolsep{{\fill}}}}{alignment}@{{}}}}"
        closing = r"\end{tabular*}}"
    headings = (
        layout.heading(column, cells)[::-1]
        for column, *cells in zip(table.columns, *table.rows, strict=True)
    )
    lines = [
        opening,
        r"\toprule",
        *_group_headings(table.columns),
        *[line(list(map(Cell, texts))) for texts in zip_longest(*headings, fillvalue="")][::-1],
    ]
    for rows in table.sections:
        lines += [r"\midrule", *map(line, rows)]
    return "\n".join([*lines, r"\bottomrule", closing])


def _group_headings(columns: Sequence[Column]) -> list[str]:
    cells, rules, first = [], [], 1
    for group, members in groupby(columns, key=lambda column: column.group):
        span = len(list(members))
        cells.append(rf"\multicolumn{{{span}}}{{c}}{{{_text(group)}}}")
        if group:
            rules.append(rf"\cmidrule{{{first}-{first + span - 1}}}")
        first += span
    return [" & ".join(cells) + r" \\", " ".join(rules)] if rules else []


def _text(text: str) -> str:
    escaped = " ".join(text.split()).translate(_ESCAPED)
    # Two hyphens would join into a dash, and a number needs a real minus sign.
    return _MINUS.sub("$-$", re.sub("-(?=-)", "-{}", escaped))
