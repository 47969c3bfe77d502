"""Tell the format of a user's texts, and read a folder, a Parquet file or a workbook.

Parquet and xlsx are read with pandas' engines, pyarrow and openpyxl, which can stream the rows.
"""

import warnings
from collections.abc import Collection, Iterator, Sequence
from contextlib import closing, contextmanager
from enum import StrEnum
from itertools import islice, repeat
from pathlib import Path
from typing import Any, NamedTuple

import openpyxl
import pyarrow.parquet
from openpyxl.utils.escape import unescape

from msa_debias.core.csv_files import column_name
from msa_debias.core.errors import InputError
from msa_debias.core.files import StrPath, files_in


class Format(StrEnum):
    FOLDER = "a folder"
    LINES = "plain text"
    CSV = "CSV"
    JSONL = "JSONL"
    PARQUET = "Parquet"
    XLSX = "xlsx"


TABLE_SUFFIXES = {
    ".csv": Format.CSV,
    ".tsv": Format.CSV,
    ".jsonl": Format.JSONL,
    ".ndjson": Format.JSONL,
    ".parquet": Format.PARQUET,
    ".xlsx": Format.XLSX,
}
UNREAD_SUFFIXES = (".json", ".xls", ".xlsm", ".ods", ".docx", ".doc", ".odt", ".rtf", ".pdf")
TEXT_SUFFIXES = (".txt", ".text", ".md")
"""The files of a folder that are read."""
ONLY_TEXT_FILES = "Only .txt, .text and .md files are read, so save PDF and Word files as text."
PARQUET_BATCH_ROWS = 2048
PARQUET_BUFFER_BYTES = 2**20
HEADER_ROWS = 100
"""A sheet's header is looked for in this many rows."""


class Sheet(NamedTuple):
    """The sheet of a workbook that has the texts."""

    title: str
    header: int
    """The header's row number."""
    columns: list[str]


def format_of(path: StrPath) -> Format:
    """Return the format that a path's name shows. It is plain text if the ending is unknown."""
    if Path(path).is_dir():
        return Format.FOLDER
    suffix = _suffix(path)
    if suffix in UNREAD_SUFFIXES:
        raise InputError(
            f"{path}: {suffix} is not read. Save it as text, CSV, JSONL, Parquet or xlsx."
        )
    return TABLE_SUFFIXES.get(suffix, Format.LINES)


def text_files(folder: StrPath) -> tuple[list[Path], int]:
    """List the text files below a folder in the order of their paths, and count its other files.

    Hidden files and folders are left out of both.
    """
    files = files_in(folder)
    texts = [file for file in files if _suffix(file) in TEXT_SUFFIXES]
    if not texts:
        others = f", but others such as {files[0].name}" if files else ""
        raise InputError(f"The folder {folder} has no text file{others}. {ONLY_TEXT_FILES}")
    return texts, len(files) - len(texts)


def open_parquet(path: StrPath) -> pyarrow.parquet.ParquetFile:
    """Open a Parquet file to be read in batches."""
    return pyarrow.parquet.ParquetFile(
        Path(path),
        # Reading ahead would keep the whole file in memory.
        pre_buffer=False,
        buffer_size=PARQUET_BUFFER_BYTES,
        # Spark's dates may lie beyond the year 2262, where nanoseconds silently overflow.
        coerce_int96_timestamp_unit="us",
    )


def parquet_rows(path: StrPath, wanted: Collection[str]) -> Iterator[list[tuple[str, Any]]]:
    """Yield each row's columns and values. The value of a column that is not `wanted` is None."""
    with readable_as(path, Format.PARQUET), open_parquet(path) as file:
        for batch in file.iter_batches(PARQUET_BATCH_ROWS):
            names = batch.schema.names
            columns = [
                column.to_pylist() if column_name(name) in wanted else repeat(None, len(batch))
                for name, column in zip(names, batch.columns, strict=True)
            ]
            for row in zip(*columns, strict=True):
                yield list(zip(names, row, strict=True))


def find_sheet(path: StrPath, names: Sequence[str]) -> Sheet:
    """Find the only sheet whose header has a column with one of these names."""
    found = []
    first_row = ""
    with _workbook(path) as workbook:
        for sheet in workbook.worksheets:
            for number, cells in islice(_cell_texts(sheet), HEADER_ROWS):
                first_row = first_row or ", ".join(filter(None, cells))
                if not set(names).isdisjoint(map(column_name, cells)):
                    found.append(Sheet(sheet.title, number, cells))
                    break
    if not found:
        raise InputError(
            f"{path} has no sheet with a column `{names[0]}` in its first {HEADER_ROWS} rows, and "
            f"begins with {first_row[:200]!r}. Name the one that holds the text with "
            "--text-column, or add a header."
        )
    if len(found) > 1:
        raise InputError(
            f"{path}: the sheets {found[0].title!r} and {found[1].title!r} both have a column that "
            "could hold the text. Keep one of them, or name the column with --text-column."
        )
    return found[0]


def sheet_rows(path: StrPath, sheet: Sheet) -> Iterator[tuple[int, list[str]]]:
    """Yield the number and the cells of each filled row below a sheet's header."""
    with _workbook(path) as workbook:
        for number, cells in islice(_cell_texts(workbook[sheet.title]), sheet.header, None):
            if any(map(str.strip, cells)):
                yield number, cells + [""] * (len(sheet.columns) - len(cells))


@contextmanager
def readable_as(path: StrPath, file_format: Format) -> Iterator[None]:
    """Turn a failure to read a binary file into an `InputError`.

    A damaged file fails in its archive, its XML or its values, each with errors of other types.
    """
    try:
        yield
    except Exception as error:
        cause = getattr(error, "strerror", None) or error
        raise InputError(
            f"Cannot read {path} as {file_format} ({cause}). Check the path, and that the file is "
            "whole and has no password."
        ) from None


@contextmanager
def _workbook(path: StrPath) -> Iterator[openpyxl.Workbook]:
    # openpyxl warns of every style and extension that it does not know.
    warnings.filterwarnings("ignore", module="openpyxl")
    with (
        readable_as(path, Format.XLSX),
        closing(openpyxl.load_workbook(path, read_only=True, data_only=True)) as workbook,
    ):
        yield workbook


def _cell_texts(sheet: Any) -> Iterator[tuple[int, list[str]]]:
    """Yield each row's number and its cells as text. An error such as #N/A is an empty cell."""
    # Some programs state a sheet's size wrongly, and rows beyond that size would be lost.
    sheet.reset_dimensions()
    for number, row in enumerate(sheet.iter_rows(), start=1):
        values = ["" if cell.value is None or cell.data_type == "e" else cell.value for cell in row]
        # Excel stores a carriage return as _x000D_.
        yield number, [unescape(str(value)).replace("\r\n", "\n") for value in values]


def _suffix(path: StrPath) -> str:
    return Path(str(path).lower().removesuffix(".gz")).suffix
