"""Read CSV as spreadsheets save it, and write CSV that they open safely."""

import csv
import re
from collections.abc import Collection, Iterator, Mapping, Sequence
from functools import lru_cache
from typing import NamedTuple

import pandas as pd

from msa_debias.core.errors import InputError
from msa_debias.core.files import StrPath
from msa_debias.core.reading import read_lines, tidy

DELIMITERS = ",;\t"
MAX_LINE_CHARACTERS = 100_000


class CsvTable(NamedTuple):
    """The header of a CSV file, and a stream of its rows."""

    header: int
    """The header's line number."""
    delimiter: str
    columns: list[str]
    rows: Iterator[tuple[int, list[str]]]
    """The line number and the cells of each filled row."""


def read_rows(
    path: StrPath,
    required: Collection[str],
    *,
    synonyms: Mapping[str, str] = {},
    verbatim: bool = False,
) -> Iterator[tuple[int, dict[str, str]]]:
    """Yield each filled row below the header, with its line number.

    `synonyms` maps other names of a column to its usual name. Cells are tidied, unless they are
    needed `verbatim`.
    """
    names = []
    for name in required:
        other_names = [other for other, usual in synonyms.items() if usual == name]
        names.append([name, *other_names])
    table = read_table(path, names)
    columns = [synonyms.get(column, column) for column in table.columns]
    for name in required:
        if columns.count(name) > 1:
            raise InputError(f"{path}, line {table.header}: two columns are '{name}'. Keep one.")
    for number, row in table.rows:
        cells = [cell if verbatim and cell.strip() else tidy(cell) for cell in row]
        yield number, dict(zip(columns, cells, strict=False))


def read_table(
    path: StrPath,
    required: Sequence[Sequence[str]],
    *,
    longest: int = MAX_LINE_CHARACTERS,
    advice: str = "Add one",
) -> CsvTable:
    """Find a file's header, and stream the rows below it.

    `required` has the possible names of each column that is needed. The header is the first line
    that has them all, and it decides the delimiter. If no line does, the error message ends with
    `advice`.
    """
    lines = read_lines(path, longest=longest)
    header, delimiter, columns = _find_header(path, lines, required, advice)
    # Editors drop a row's empty last cells, so only those up to the last required one count.
    positions = [
        min(columns.index(name) for name in names if name in columns) for names in required
    ]
    min_cells = max(positions) + 1
    rows = _rows(path, lines, header, delimiter, len(columns), min_cells)
    return CsvTable(header, delimiter, columns, rows)


def _rows(
    path: StrPath, lines: Iterator[str], header: int, delimiter: str, width: int, min_cells: int
) -> Iterator[tuple[int, list[str]]]:
    """Yield each filled row with its line number. A row has `min_cells` to `width` cells."""
    rows = csv.reader(lines, delimiter=delimiter, skipinitialspace=True, strict=True)
    number = header + 1
    try:
        for row in rows:
            # Many tools write TSV without quoting, so a text's own quotation mark can open a cell.
            if delimiter == "\t" and any("\t" in cell and "\n" in cell for cell in row):
                raise csv.Error(f"a quotation joins it to line {header + rows.line_num}")
            # In a table of one column, a row with an empty cell differs from an empty line.
            is_filled = any(map(tidy, row)) or len(row) == width == 1
            if any(map(tidy, row[width:])) or (is_filled and len(row) < min_cells):
                raise InputError(
                    f"{path}, line {number}: {len(row)} cells, where the header has "
                    f"{width}. Fill every column, and quote a cell that contains "
                    f"{delimiter!r}."
                )
            if is_filled:
                yield number, row
            number = header + rows.line_num + 1
    except csv.Error as error:
        raise InputError(
            f"{path}, line {number}: {error}. Check its quotation marks: a cell that begins with "
            "one is put in quotation marks, and its own are doubled."
        ) from None


@lru_cache(maxsize=1024)
def column_name(heading: str) -> str:
    """Return the form in which column names are compared, such as `text_pair` for "Text pair"."""
    return re.sub("[ -]", "_", tidy(heading).strip('" ').lower())


def frame_to_csv(frame: pd.DataFrame) -> str:
    """Return a table as CSV, with an apostrophe before text that a spreadsheet would run."""

    def escape_formula(value: object) -> object:
        is_formula = isinstance(value, str) and re.match(r"[=@]|[+-](?![\d.]+$)", value)
        return f"'{value}" if is_formula else value

    safe = frame.map(escape_formula).rename(columns=escape_formula)
    return safe.to_csv(index=False, lineterminator="\n")


def _find_header(
    path: StrPath, lines: Iterator[str], required: Sequence[Sequence[str]], advice: str
) -> tuple[int, str, list[str]]:
    """Read up to the header, and return its line number, its delimiter and its columns."""
    needed = missing = [names[0] for names in required]
    first = ""
    for number, line in enumerate(lines, start=1):
        first = first or line.strip()
        for delimiter in DELIMITERS:
            cells = csv.reader(
                [line[: csv.field_size_limit()]], delimiter=delimiter, skipinitialspace=True
            )
            columns = list(map(column_name, next(cells)))
            absent = [names[0] for names in required if set(names).isdisjoint(columns)]
            if not absent:
                return number, delimiter, columns
            missing = min(missing, absent, key=len)
    raise InputError(
        f"{path} has no header line with the columns {', '.join(needed)} (missing: "
        f"{', '.join(missing)}), and begins with {first[:80]!r}. {advice}, separated by commas, "
        "semicolons or tabs."
    )
