"""Copy a user's file or folder with new texts in it, and leave everything else as it is."""

import gzip
import json
import re
from collections.abc import Iterable, Iterator
from contextlib import closing
from itertools import islice
from pathlib import Path
from typing import IO, Any

import openpyxl
import pyarrow.parquet
from openpyxl.cell.cell import ILLEGAL_CHARACTERS_RE, MergedCell

from msa_debias.core.errors import InputError
from msa_debias.data.text.file_formats import (
    PARQUET_BATCH_ROWS,
    Format,
    format_of,
    open_parquet,
    readable_as,
    text_files,
)
from msa_debias.data.text.records import Record, Records

NewTexts = Iterable[tuple[Record, str | None]]
"""Every record of a source in order, each with its new text, or with None if it stays as it is."""

LINE_FORMATS = (Format.LINES, Format.CSV, Format.JSONL)
MAX_CELL_CHARACTERS = 32_767
"""What a cell of a workbook can hold."""

_BYTE_ORDER_MARK = "\ufeff"
_BETWEEN_JSON_VALUES = re.compile(r"[\s:,]*")


def write_copy(records: Records, new_texts: NewTexts, out: Path) -> None:
    """Write a file or a folder in the format of the records' source, with the new texts."""
    source = Path(records.name)
    match format_of(source):
        case Format.FOLDER:
            _write_folder(source, new_texts, out)
        case Format.PARQUET:
            _write_parquet(source, new_texts, out)
        case Format.XLSX:
            _write_workbook(source, records.sheet().title, new_texts, out)
        case _:
            with _open_verbatim(out, "wt") as file:
                file.writelines(copied_lines(records, new_texts))


def copied_lines(records: Records, new_texts: NewTexts) -> Iterator[str]:
    """Stream a file in one of the `LINE_FORMATS`, with the new texts.

    Only a text's own characters are replaced. Parsing and writing the rest would change its quotes,
    its line endings and the spelling of its numbers.
    """
    source = Path(records.name)
    file_format = format_of(source)
    delimiter = records.csv_table().delimiter if file_format is Format.CSV else ""
    with _open_verbatim(source, "rt") as file:
        lines_read = 0
        for record, text in new_texts:
            if text is None:
                continue
            yield from islice(file, record.number - 1 - lines_read)
            line_count = 1
            if file_format is Format.CSV:
                line_count += sum(cell.count("\n") for _, cell in record.cells)
            raw = "".join(islice(file, line_count))
            lines_read = record.number - 1 + line_count
            if file_format is Format.CSV:
                yield _with_csv_cell(raw, record.position, text, delimiter)
            elif file_format is Format.JSONL:
                yield _with_json_value(raw, record, text)
            else:
                yield raw.replace(record.values["text"], text, 1)
        yield from file


def _with_csv_cell(row: str, position: int, text: str, delimiter: str) -> str:
    cell = rf' *+(?:"(?:[^"]|"")*+"|[^{delimiter}\r\n]*+)'
    found = re.match(rf"(?:{cell}{delimiter}){{{position}}} *+({cell})", row)
    assert found is not None  # The row was read as CSV.
    if found[1].startswith('"') or re.search(rf'^"|[{delimiter}\n]', text):
        text = '"' + _with_line_endings_of(found[1], text).replace('"', '""') + '"'
    return row[: found.start(1)] + text + row[found.end(1) :]


def _with_json_value(line: str, record: Record, text: str) -> str:
    """Replace the text in a line of JSONL, which is an object or a bare string."""
    if record.cells:
        end = line.index("{") + 1
        keys_and_values = 2 * (record.position + 1)
    else:
        end = line.index('"')
        keys_and_values = 1
    for _ in range(keys_and_values):
        between = _BETWEEN_JSON_VALUES.match(line, end)
        assert between is not None  # The pattern also matches nothing.
        start = between.end()
        _, end = json.JSONDecoder().raw_decode(line, start)
    return line[:start] + json.dumps(text, ensure_ascii=line[start:end].isascii()) + line[end:]


def _write_folder(source: Path, new_texts: NewTexts, out: Path) -> None:
    files, _ = text_files(source)
    for file, (_, text) in zip(files, new_texts, strict=True):
        with _open_verbatim(file, "rt") as original:
            content = original.read()
        if text is not None:
            mark = _BYTE_ORDER_MARK if content.startswith(_BYTE_ORDER_MARK) else ""
            content = mark + _with_line_endings_of(content, text)
        target = out / file.relative_to(source)
        target.parent.mkdir(parents=True, exist_ok=True)
        with _open_verbatim(target, "wt") as copy:
            copy.write(content)


def _write_parquet(source: Path, new_texts: NewTexts, out: Path) -> None:
    remaining = iter(new_texts)
    with (
        open_parquet(source) as file,
        pyarrow.parquet.ParquetWriter(out, file.schema_arrow) as copy,
    ):
        for batch in file.iter_batches(PARQUET_BATCH_ROWS):
            rows = list(islice(remaining, len(batch)))
            texts = [record.values["text"] if text is None else text for record, text in rows]
            position = rows[0][0].position
            field = batch.schema.field(position)
            copy.write_batch(batch.set_column(position, field, pyarrow.array(texts, field.type)))


def _write_workbook(source: Path, title: str, new_texts: NewTexts, out: Path) -> None:
    with readable_as(source, Format.XLSX):
        workbook = _load_values(source)
    for record, text in new_texts:
        if text is None:
            continue
        cell = workbook[title].cell(record.number, record.position + 1)
        if isinstance(cell, MergedCell):
            continue  # A merged cell covers it, and openpyxl drops its content.
        stored = ILLEGAL_CHARACTERS_RE.sub(lambda found: f"_x{ord(found[0]):04X}_", text)
        if len(stored) > MAX_CELL_CHARACTERS:
            raise InputError(
                f"{record.origin}: the new text has more than the {MAX_CELL_CHARACTERS:,} "
                "characters that a cell holds. Save the file as CSV."
            )
        cell.value = stored
        # openpyxl would take a text that begins with "=" for a formula.
        cell.data_type = "s"
    workbook.save(out)


def _load_values(path: Path) -> Any:
    """Load a workbook so that saving it keeps every cell's value.

    openpyxl cannot save both a formula and its result, so a formula stays only if it has none.
    """
    workbook = openpyxl.load_workbook(path, data_only=True)
    with closing(openpyxl.load_workbook(path, read_only=True)) as with_formulas:
        for sheet in with_formulas.worksheets:
            sheet.reset_dimensions()
            for stored in (cell for row in sheet.rows for cell in row if cell.value is not None):
                cell = workbook[sheet.title][stored.coordinate]
                if cell.data_type != "n":
                    continue
                if cell.value is not None:
                    # openpyxl would round a number to 16 digits.
                    cell.value = repr(cell.value)
                    cell.data_type = "n"
                elif stored.data_type == "f":
                    cell.value = stored.value
    return workbook


def _with_line_endings_of(original: str, text: str) -> str:
    """Give a text the line endings of the original, as reading turned them all into "\\n"."""
    ending = re.search(r"\r\n|\r|\n", original)
    return text.replace("\n", ending[0]) if ending else text


def _open_verbatim(path: Path, mode: str) -> IO[str]:
    """Open a text file without changing its line endings or its byte-order mark."""
    opener: Any = gzip.open if path.suffix.lower() == ".gz" else open
    return opener(path, mode, encoding="utf-8", newline="")  # type: ignore[no-any-return]
