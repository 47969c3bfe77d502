"""CSV as spreadsheets save it and open it."""

import csv
import re
from collections.abc import Collection, Iterator, Mapping, Sequence

import pandas as pd

from msa_debias.core.errors import InputError
from msa_debias.core.files import StrPath
from msa_debias.core.reading import read_lines, tidy

DELIMITERS = ",;\t"
MAX_LINE_CHARACTERS = 100_000


def read_rows(
    path: StrPath,
    required: Collection[str],
    *,
    synonyms: Mapping[str, str] = {},
    verbatim: bool = False,
) -> Iterator[tuple[int, dict[str, str]]]:
    """Each filled row below the header, with its line number.

    The header is the first line that has the `required` columns, and it shows the delimiter.
    Cells are tidied, unless they are needed `verbatim`.
    """
    lines = read_lines(path, longest=MAX_LINE_CHARACTERS)
    header, delimiter, columns = _find_header(path, lines, required, synonyms)
    rows = csv.reader(lines, delimiter=delimiter, skipinitialspace=True, strict=True)
    number = header + 1
    try:
        for row in rows:
            # Many tools write TSV without quoting, so a text's own quotation mark can open a cell.
            if delimiter == "\t" and any("\t" in cell and "\n" in cell for cell in row):
                raise csv.Error(f"a quotation joins it to line {header + rows.line_num}")
            cells = [cell if verbatim and cell.strip() else tidy(cell) for cell in row]
            if any(cells[len(columns) :]) or (any(cells) and len(cells) < _used(columns, required)):
                raise InputError(
                    f"{path}, line {number}: {len(cells)} cells, where the header has "
                    f"{len(columns)}. Fill every column, and quote a cell that contains "
                    f"{delimiter!r}."
                )
            if any(cells):
                yield number, dict(zip(columns, cells, strict=False))
            number = header + rows.line_num + 1
    except csv.Error as error:
        raise InputError(
            f"{path}, line {number}: {error}. Check its quotation marks: a cell that begins with "
            "one is put in quotation marks, and its own are doubled."
        ) from None


def frame_to_csv(frame: pd.DataFrame) -> str:
    """CSV in which text that a spreadsheet would run as a formula gets a leading apostrophe."""

    def defused(value: object) -> object:
        risky = isinstance(value, str) and re.match(r"[=@]|[+-](?![\d.]+$)", value)
        return f"'{value}" if risky else value

    safe = frame.map(defused).rename(columns=defused)
    return safe.to_csv(index=False, lineterminator="\n")


def _find_header(
    path: StrPath, lines: Iterator[str], required: Collection[str], synonyms: Mapping[str, str]
) -> tuple[int, str, list[str]]:
    missing = list(required)
    for number, line in enumerate(lines, start=1):
        for delimiter in DELIMITERS:
            names = (
                re.sub("[ -]", "_", tidy(cell).strip('" ').lower())
                for cell in line.split(delimiter)
            )
            columns = [synonyms.get(name, name) for name in names]
            missing = min(missing, [name for name in required if name not in columns], key=len)
            if missing:
                continue
            used = [*required, *synonyms.values()]
            if twice := [name for name in used if columns.count(name) > 1]:
                raise InputError(f"{path}, line {number}: two columns are '{twice[0]}'. Keep one.")
            return number, delimiter, columns
    raise InputError(
        f"{path} has no header line with the columns {', '.join(required)} (missing: "
        f"{', '.join(missing)}). Add one, separated by commas, semicolons or tabs."
    )


def _used(columns: Sequence[str], required: Collection[str]) -> int:
    """Editors drop a row's empty last cells, so only those up to the last required one count."""
    return 1 + max(map(columns.index, required))
