"""Choose how a table is set in LaTeX: its font size, its line breaks and its parts.

Lengths are rough estimates in points, for the text of an `article` of 10 to 12 pt. LaTeX does the
exact work: `graphicx` shrinks a table that is still too wide, and `longtable` breaks pages.
"""

import re
import textwrap
from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import groupby, zip_longest
from math import ceil
from typing import NamedTuple

from msa_debias.reporting.table import Cell, Column, Row, Table

TEXT_WIDTH = 341
"""The text is 345 points wide. The rest allows for the error of an estimate."""
TEXT_HEIGHT = 540
SECTION_RULE_HEIGHT = 5
FLOAT_FRAME_HEIGHT = 45
"""The height of a float's other rules and gaps."""
WIDE = re.compile("[A-HK-Zmw%+±×-]")
NARROW = re.compile(r"[.,\[\] il]")
LONGEST_UNBROKEN_WORD = 24
LONGEST_UNBROKEN_ROW = 20
"""In lines. A longer row is cut, so that a page can end between its pieces."""

Lines = Sequence[Row]
"""A row that is broken into lines."""


class Font(NamedTuple):
    """The room that text takes in one size of type."""

    character_width: float
    line_height: float
    column_gap: float

    def width(self, text: str, bold: bool = False) -> float:
        """Estimate the width of a text from the number of its characters."""
        extra = len(WIDE.findall(text)) - len(NARROW.findall(text))
        width = self.character_width * (len(text) + 0.4 * extra)
        return 1.15 * width if bold else width

    def height(self, paragraph: str) -> float:
        """Estimate the height of a paragraph."""
        return self.line_height * ceil(self.width(paragraph) / TEXT_WIDTH)


NORMAL = Font(character_width=5.3, line_height=14.5, column_gap=12)
SMALL = Font(character_width=4, line_height=8, column_gap=2)


@dataclass(frozen=True)
class Layout:
    """A table with a choice of font and line breaks."""

    table: Table
    font: Font
    line_length: int | None = None
    """The number of characters at which text wraps, if it does."""
    stacks_intervals: bool = False
    """Whether an interval or a spread stands below its value."""

    def heading_lines(self) -> Lines:
        """Return the lines of the columns' headings, aligned at the bottom."""
        upwards = (self._heading(index)[::-1] for index in range(len(self.table.columns)))
        return [[Cell(text) for text in line] for line in zip_longest(*upwards, fillvalue="")][::-1]

    def row_pieces(self, row: Row) -> list[Lines]:
        """Break a row into lines. Each piece of a very long row repeats the cells that name it."""
        cells = [
            self._lines(cell, column) for cell, column in zip(row, self.table.columns, strict=True)
        ]
        pieces: list[Lines] = []
        for start in range(0, max(map(len, cells)), LONGEST_UNBROKEN_ROW):
            piece = [
                lines[start:][:LONGEST_UNBROKEN_ROW] if len(lines) > LONGEST_UNBROKEN_ROW else lines
                for lines in cells
            ]
            pieces.append(list(zip_longest(*piece, fillvalue=Cell(""))))
        return pieces

    def width(self) -> float:
        """Estimate the width of the table, with the narrowest gaps between its columns."""
        total = 0.0
        columns = self.table.columns
        for group, indices in groupby(range(len(columns)), key=lambda index: columns[index].group):
            widths = [self._column_width(index) for index in indices]
            total += max(sum(widths), self.font.width(group)) + len(widths) * self.font.column_gap
        return total

    def fits_one_page(self) -> bool:
        """Tell whether the table is short enough for a float, with its caption and notes."""
        line_count = 1 + len(self.heading_lines())
        line_count += sum(len(lines) for row in self.table.rows for lines in self.row_pieces(row))
        body = line_count * self.font.line_height + len(self.table.sections) * SECTION_RULE_HEIGHT
        texts = NORMAL.height(self.table.title) + sum(map(SMALL.height, self.table.notes))
        return body + texts + FLOAT_FRAME_HEIGHT <= TEXT_HEIGHT

    def _column_width(self, index: int) -> float:
        lines = {*map(Cell, self._heading(index)), *self._column_lines(index)}
        return max(self.font.width(line.text, line.bold) for line in lines)

    def _lines(self, cell: Cell, column: Column) -> list[Cell]:
        return [Cell(line, cell.bold) for line in self._wrapped(cell.text, column)]

    def _wrapped(self, text: str, column: Column) -> list[str]:
        if column.numeric:
            return re.split(r" (?=[\[±])", text) if self.stacks_intervals else [text]
        if self.line_length is None:
            return [text]
        lines = textwrap.wrap(
            text, self.line_length, break_long_words=False, break_on_hyphens=False
        )
        longest = max(self.line_length, LONGEST_UNBROKEN_WORD)
        return [part for line in lines for part in textwrap.wrap(line, longest)] or [""]

    def _column_lines(self, index: int) -> list[Cell]:
        column = self.table.columns[index]
        return [line for row in self.table.rows for line in self._lines(row[index], column)]

    def _heading(self, index: int) -> list[str]:
        """Wrap a column's heading to the length of its cells, if text wraps at all."""
        heading = self.table.columns[index].heading
        if self.line_length is None:
            return [heading]
        longest = max([1, *(len(line.text) for line in self._column_lines(index))])
        return textwrap.wrap(heading, longest, break_long_words=False) or [""]


def lay_out(table: Table) -> list[Layout]:
    """Return the plainest layout that is narrow enough, or one for each part of a wider table."""
    plain = Layout(table, NORMAL)
    if plain.width() <= TEXT_WIDTH and plain.fits_one_page():
        return [plain]
    return _small_layouts(table)


def _small_layouts(table: Table) -> list[Layout]:
    # Text wraps before intervals are stacked, as long as its lines stay readable.
    """Return the first small-font layout that fits the width, or else those of its halves."""
    candidates = [
        *(Layout(table, SMALL, length) for length in (None, *range(90, 20, -5))),
        *(
            Layout(table, SMALL, length, stacks_intervals=True)
            for length in (90, 40, 30, 20, 12, 8)
        ),
    ]
    for layout in candidates:
        if layout.width() <= TEXT_WIDTH:
            return [layout]
    halves = _halves(table)
    return [layout for half in halves for layout in _small_layouts(half)] or candidates[-1:]


def _halves(table: Table) -> list[Table]:
    """Split a table into a left and a right half, which both keep the leading text columns.

    Return no halves if it has only one column of values.
    """
    columns = table.columns
    first_value = next((index for index, column in enumerate(columns) if column.numeric), 1)
    cuts: Sequence[int] = range(first_value + 1, len(columns))
    if not cuts:
        return []
    between_groups = [
        cut
        for cut in cuts
        if not columns[cut].group or columns[cut].group != columns[cut - 1].group
    ]
    middle = (first_value + len(columns)) / 2
    best = min(between_groups or cuts, key=lambda cut: abs(cut - middle))
    return [
        _with_columns(table, range(best)),
        _with_columns(table, [*range(first_value), *range(best, len(columns))]),
    ]


def _with_columns(table: Table, indices: Sequence[int]) -> Table:
    sections = [[[row[index] for index in indices] for row in rows] for rows in table.sections]
    return replace(table, columns=[table.columns[index] for index in indices], sections=sections)
