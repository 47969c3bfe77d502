"""A table as booktabs floats that fit the text of a plain `article`, with no other package."""

import re
import textwrap
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import groupby, zip_longest
from math import ceil

from msa_debias.reporting.table import Cell, Column, Row, Table

TEXT_WIDTH, TEXT_HEIGHT = 345, 550
"""In points, as are all lengths here."""
SHORTEST_LINE, LONGEST_LINE = 8, 90
"""In characters, for text that is wrapped."""
RULE, FRAME = 5, 45
"""The height of a rule between sections, and that of the other rules and gaps of a float."""

_ESCAPED = str.maketrans(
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


NORMAL = Type("", em=10, gap=12, line=12)
SMALL = Type(r"\scriptsize\setlength{\tabcolsep}{1pt}", em=8, gap=2, line=8)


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

    def rows(self, row: Row, columns: Sequence[Column]) -> list[Row]:
        own = (
            [cell._replace(text=line) for line in self.lines(cell.text, column)]
            for cell, column in zip(row, columns, strict=True)
        )
        return list(zip_longest(*own, fillvalue=Cell("")))


# From the plainest to the narrowest. Text gives way before numbers stack, while it stays readable.
LAYOUTS = [
    Layout(SMALL),
    *(Layout(SMALL, line) for line in range(LONGEST_LINE, 20, -5)),
    *(Layout(SMALL, line, stacks=True) for line in (LONGEST_LINE, 40, 30, 20, 12, SHORTEST_LINE)),
]


def to_latex(table: Table) -> str:
    """For `\\input`. What is too wide or too long for one page continues in further floats."""
    plain = Layout(NORMAL)
    if plain.width(table) <= TEXT_WIDTH and len(_pages(table, plain)) == 1:
        parts = [(table, plain)]
    else:
        parts = [(page, layout) for part, layout in _narrow(table) for page in _pages(part, layout)]
    return "\n".join(
        _float(part, layout, number, is_last=number == len(parts))
        for number, (part, layout) in enumerate(parts, start=1)
    )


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
    """Each has room for the caption and the notes."""
    columns = zip(table.columns, *table.rows, strict=True)
    headings = 1 + max(len(layout.heading(column, cells)) for column, *cells in columns)
    room = TEXT_HEIGHT - FRAME - NORMAL.height(table.caption) - headings * layout.type.line
    room -= sum(map(SMALL.height, table.notes))
    pages: list[list[list[Row]]] = [[]]
    used = 0.0
    for rows in table.sections:
        for at, row in enumerate(rows):
            height = layout.type.line * len(layout.rows(row, table.columns)) + RULE * (at == 0)
            if used and used + height > max(room, TEXT_HEIGHT / 5):
                pages.append([])
                used = 0
            if at == 0 or not used:
                pages[-1].append([])
            pages[-1][-1].append(row)
            used += height
    return [replace(table, sections=sections) for sections in pages]


def _float(table: Table, layout: Layout, number: int, *, is_last: bool) -> str:
    def line(row: Row) -> str:
        cells = (
            rf"\textbf{{{_text(text)}}}" if bold and text else _text(text) for text, bold in row
        )
        return " & ".join(cells) + r" \\"

    alignment = "".join("r" if column.numeric else "l" for column in table.columns)
    opening, closing = rf"\begin{{tabular}}{{{alignment}}}", r"\end{tabular}"
    if layout.type is SMALL:
        # Whatever width is left is shared between the columns.
        opening = rf"\begin{{tabular*}}{{\linewidth}}{{@{{\extracolsep{{\fill}}}}{alignment}@{{}}}}"
        closing = r"\end{tabular*}"
    title = table.title + ", continued" * (number > 1)
    headings = (
        layout.heading(column, cells)[::-1]
        for column, *cells in zip(table.columns, *table.rows, strict=True)
    )
    lines = [
        r"\begin{table}[htbp]",
        r"\centering",
        rf"\caption[{{{_text(title)}}}]{{{_text(replace(table, title=title).caption)}}}",
        rf"\label{{tab:{table.name}{f'-{number}' * (number > 1)}}}",
        r"\smallskip",
        layout.type.commands + opening,
        r"\toprule",
        *_group_headings(table.columns),
        *[line(list(map(Cell, one))) for one in zip_longest(*headings, fillvalue="")][::-1],
    ]
    for rows in table.sections:
        lines += [
            r"\midrule",
            *(line(one) for row in rows for one in layout.rows(row, table.columns)),
        ]
    lines += [r"\bottomrule", closing]
    if is_last:
        lines += [r"\par\smallskip", r"\begin{minipage}{\linewidth}\scriptsize\raggedright"]
        lines += [*map(_text, table.notes), r"\end{minipage}"]
    return "\n".join([*lines, r"\end{table}"]) + "\n"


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
