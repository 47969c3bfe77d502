"""Read a user's texts, with their other fields, from a file, a folder or Python objects."""

import json
import logging
import os
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import chain, islice
from typing import Any, NamedTuple

import pandas as pd
from pandas.api.types import is_scalar

from msa_debias.core.csv_files import (
    DELIMITERS,
    MAX_LINE_CHARACTERS,
    CsvTable,
    column_name,
    read_table,
)
from msa_debias.core.errors import InputError
from msa_debias.core.files import StrPath, atomic
from msa_debias.core.reading import (
    numbered_lines,
    parse_json_line,
    read_text,
    require_whole_characters,
)
from msa_debias.data.text.file_formats import (
    ONLY_TEXT_FILES,
    Format,
    Sheet,
    find_sheet,
    format_of,
    parquet_rows,
    sheet_rows,
    text_files,
)

log = logging.getLogger(__name__)

Texts = StrPath | Iterable[str | Mapping[str, Any]]

OTHER_NAMES = {
    "text": (
        "sentence",
        "document",
        "passage",
        "resume",
        "comment",
        "prompt",
        "sentence1",
        "text1",
        "text_a",
        "premise",
    ),
    "text_pair": ("sentence2", "text2", "text_b", "hypothesis"),
    "query": ("question",),
    "label": (),
    "name": ("full_name", "candidate_name"),
}
"""For each field, the columns that may stand in for it where no column has its own name."""
NAME_PARTS = ("first_name", "last_name")
"""The columns that together stand in for `name`, where no single one does."""

MAX_PARAGRAPH_CHARACTERS = 1_000_000
"""The limit on one text of a corpus."""
INSPECTED_LINES = 5
"""This many lines of a plain text file are checked for signs that it is a table."""

_JSON_START = re.compile(r'\[?\s*\{\s*"[^"]*"\s*:|\[\s*"[^"]*"\s*[,\]]|[\[{]$')
# Up to three words with no space before them, as prose has after a comma, or nothing.
_HEADING = re.compile(r"(?:[A-Za-z_]\w*(?:[ .-]\w+){0,2})?", re.ASCII)
# A tab between two cells, or a cell with a number at either end of the line.
_HEADLESS_ROW = re.compile(r"\t|^\d+[,;][^\d ]|\D[,;]\d[\d.]*$")


class _Cells(list[tuple[Any, Any]]):
    """The keys and values of one record. Unlike a dict, it keeps a key that is given twice."""


class Record(NamedTuple):
    """A record's fields, with the place where its text stands."""

    origin: str
    """Its place in words, such as "file, line N"."""
    number: int
    """Its line or row from 1, or else its index in a list or a folder."""
    values: dict[str, Any]
    cells: Sequence[tuple[Any, Any]]
    """All its keys and values. A bare text has none."""
    position: int
    """The index of the text among the `cells`."""

    @property
    def has_text(self) -> bool:
        return bool((self.values.get("text") or "").strip())


@dataclass
class Records:
    """An iterable over the records that have a text, as pairs of "file, line N" and fields.

    Args:
        source: A file, a folder of text files, a data frame, or an iterable of texts or mappings.
        fields: The fields to read beside `text`. One that a record lacks is left out, and one
            that is null is None. So is a `name` without a letter, such as a number.
        text_column: The column that holds the text. By default it is `text`, or else the only
            column that has one of the `OTHER_NAMES`.
        longest: The most characters that a text may have.
        needs_columns: Whether to read a file with an unknown suffix as CSV, and not as plain text.
            The `label` of a text in a folder is then the name of its subfolder.

    After an iteration, `notes` says which columns were guessed and how many records were `skipped`.
    """

    source: Texts
    fields: Sequence[str] = ()
    text_column: str | None = None
    longest: int = MAX_LINE_CHARACTERS
    needs_columns: bool = False
    notes: list[str] = field(default_factory=list, init=False)
    skipped: int = field(default=0, init=False)
    _unread_files: int = field(default=0, init=False)

    @property
    def name(self) -> str:
        """The name of the source in error messages."""
        return str(self.source) if isinstance(self.source, str | os.PathLike) else "`texts`"

    def __iter__(self) -> Iterator[tuple[str, dict[str, Any]]]:
        columns: dict[str, str] = {}
        self.skipped = 0
        for record in self._located(columns):
            if record.has_text:
                yield record.origin, record.values
            else:
                self.skipped += 1
        self._note(columns)

    def located(self) -> Iterator[Record]:
        """Yield every record with its place, also one without a text. This sets no `notes`."""
        return self._located({})

    def csv_table(self) -> CsvTable:
        """Open the source as CSV."""
        advice = "Name the one that holds the text with --text-column, or add a header"
        return read_table(self.name, [self._names("text")], longest=self.longest, advice=advice)

    def sheet(self) -> Sheet:
        """Find the sheet with the texts, in a source that is a workbook."""
        return find_sheet(self.name, self._names("text"))

    def _located(self, columns: dict[str, str]) -> Iterator[Record]:
        first = None
        for origin, number, content in self._records():
            values = self._values(content, origin, columns)
            _require_texts(values, origin, self.longest)
            cells = content if isinstance(content, _Cells) else []
            first = first or cells
            keys = [column_name(str(key)) for key, _ in cells]
            position = keys.index(columns["text"]) if cells and "text" in values else 0
            yield Record(origin, number, values, cells, position)
        if first and "text" not in columns:
            listed = ", ".join(str(key) for key, _ in first)
            raise InputError(
                f"{self.name} has no column `{self._names('text')[0]}`. It has: {listed:.200}. "
                "Name the one that holds the text with --text-column."
            )

    def _note(self, columns: Mapping[str, str]) -> None:
        """Set the notes, which never name the file, since a report may be published."""
        notes = [
            f"There is no column `{name}`, so `{column}` was read in its place."
            for name, column in columns.items()
            if column != self._names(name)[0]
        ]
        if self.skipped:
            were = "record was" if self.skipped == 1 else "records were"
            notes.append(f"{self.skipped:,} {were} skipped for an empty or null text.")
        if self._unread_files:
            were = "file was" if self._unread_files == 1 else "files were"
            notes.append(f"{self._unread_files:,} {were} skipped. {ONLY_TEXT_FILES}")
        for note in notes:
            if note not in self.notes:
                log.warning("Warning: %s: %s", self.name, note)
        self.notes = notes

    def _names(self, name: str) -> Sequence[str]:
        """Return the columns that may hold a field. The first wins over the others."""
        if name == "text" and self.text_column is not None:
            return [column_name(str(self.text_column))]
        return [name, *OTHER_NAMES[name]]

    def _values(self, record: Any, origin: str, columns: dict[str, str]) -> dict[str, Any]:
        """Pick a record's fields. `columns` remembers where earlier records had each of them."""
        if not isinstance(record, _Cells):
            return {"text": _without_null(record)}
        keys = [column_name(str(key)) for key, _ in record]
        values = {}
        for name in ("text", *self.fields):
            preferred, *stand_ins = self._names(name)
            has_preferred = preferred in keys or columns.get(name) == preferred
            accepted = [preferred] if has_preferred else stand_ins
            found = [key for key in keys if key in accepted]
            if name != "text":
                found = [key for key in found if key != columns.get("text")]
            if not found:
                continue
            if found.count(found[0]) > 1:
                raise InputError(f"{origin}: two columns are '{found[0]}'. Keep one.")
            columns.setdefault(name, found[0])
            rivals = [key for key in found if key != columns[name]]
            if rivals:
                fix = "Name it with --text-column" if name == "text" else f"Call it `{name}`"
                raise InputError(
                    f"{origin}: either `{columns[name]}` or `{rivals[0]}` could hold the {name}. "
                    f"Which one does? {fix}."
                )
            values[name] = _without_null(record[keys.index(found[0])][1])
        if "name" in values:
            values["name"] = _joined_name([values["name"]])
        elif "name" in self.fields and set(NAME_PARTS) <= set(keys):
            columns.setdefault("name", " + ".join(NAME_PARTS))
            values["name"] = _joined_name([record[keys.index(part)][1] for part in NAME_PARTS])
        return values

    def _records(self) -> Iterator[tuple[str, int, Any]]:
        """Yield each record's origin and number, and the record as a bare text or as `_Cells`."""
        path = self.source
        if not isinstance(path, str | os.PathLike):
            yield from _python_records(path)
            return
        file_format = format_of(path)
        if file_format is Format.FOLDER:
            yield from self._folder_records(path)
        elif file_format is Format.PARQUET:
            wanted = {column for name in ("text", *self.fields) for column in self._names(name)}
            for number, cells in enumerate(parquet_rows(path, {*wanted, *NAME_PARTS}), start=1):
                yield f"{path}, row {number}", number, _Cells(cells)
        elif file_format is Format.XLSX:
            sheet = self.sheet()
            for number, row in sheet_rows(path, sheet):
                yield f"{path}, row {number}", number, _Cells(zip(sheet.columns, row, strict=False))
        elif file_format is Format.JSONL:
            for origin, number, line in self._lines(path):
                yield origin, number, parse_json_line(line, origin, object_pairs_hook=_Cells)
        elif file_format is Format.CSV or self.needs_columns:
            table = self.csv_table()
            for number, row in table.rows:
                yield (
                    f"{path}, line {number}",
                    number,
                    _Cells(zip(table.columns, row, strict=False)),
                )
        else:
            lines = self._lines(path)
            head = list(islice(lines, INSPECTED_LINES))
            self._require_plain([(origin, line) for origin, _, line in head])
            yield from chain(head, lines)

    def _folder_records(self, folder: StrPath) -> Iterator[tuple[str, int, Any]]:
        files, self._unread_files = text_files(folder)
        for index, file in enumerate(files):
            text = read_text(file)
            if self.needs_columns:
                subfolders = file.relative_to(folder).parent.parts
                label = subfolders[0] if subfolders else None
                yield str(file), index, _Cells([(self._names("text")[0], text), ("label", label)])
            else:
                yield str(file), index, text

    def _lines(self, path: StrPath) -> Iterator[tuple[str, int, str]]:
        """Yield the origin, the number and the text of each line that is not empty."""
        for number, line in numbered_lines(path, longest=self.longest):
            yield f"{path}, line {number}", number, line.strip()

    def _require_plain(self, head: Sequence[tuple[str, str]]) -> None:
        """Refuse a table with a text file's name, whose raw lines would be taken for texts."""
        for number, (origin, line) in enumerate(head):
            if _JSON_START.match(line) and number == 0:
                raise InputError(
                    f"{origin}: this looks like JSON, and would be read as raw lines. Put one "
                    "record on each line, and end the file's name in .jsonl."
                )
            if self._is_header(line, [later for _, later in head[number + 1 :]], number == 0):
                raise InputError(
                    f"{origin}: {line[:60]!r} looks like a table's header, and the rows would be "
                    "read as raw lines. End the file's name in .csv, or delete that line."
                )
        if len(head) > 1 and all(_HEADLESS_ROW.search(line) for _, line in head):
            raise InputError(
                f"{head[0][0]}: this looks like a table's row, and would be read as a raw line. "
                "Add a header with a column `text` and end the file's name in .csv, or keep the "
                "texts alone."
            )

    def _is_header(self, line: str, later: Sequence[str], is_first: bool) -> bool:
        """Return whether a line looks like a table's header, given the `later` lines below it."""
        known = {"label", *self._names("text"), *OTHER_NAMES["text"], "text"}
        if is_first and column_name(line) in known:
            return True
        for delimiter in f"{DELIMITERS}|":
            cells = [cell.strip('"') for cell in line.split(delimiter)]
            if len(cells) == 1 or not later or delimiter not in later[0]:
                continue
            has_known_name = not known.isdisjoint(map(column_name, cells))
            if has_known_name and not line.endswith((".", "?", "!")):
                return True
            if is_first and all(map(_HEADING.fullmatch, cells)):
                return True
        return False


def write_texts(source: StrPath, text_column: str | None, path: StrPath) -> None:
    """Copy the texts of a table or a folder into a JSONL file in which their column is `text`."""
    records = Records(source, text_column=text_column, longest=MAX_PARAGRAPH_CHARACTERS)
    with atomic(path) as draft, draft.open("w", encoding="utf-8") as file:
        file.writelines(json.dumps(values, ensure_ascii=False) + "\n" for _, values in records)


def _python_records(source: Any) -> Iterator[tuple[str, int, Any]]:
    """Yield the place and the content of each item of a list, or each row of a data frame."""
    if isinstance(source, Mapping) or not isinstance(source, Iterable):
        raise InputError(
            f"`texts` is a {type(source).__name__}. Give a file, a data frame, or a list of texts "
            "or of records."
        )
    if isinstance(source, pd.DataFrame):
        columns = source.columns
        rows = source.itertuples(index=False, name=None)
        source = (_Cells(zip(columns, row, strict=True)) for row in rows)
    for index, record in enumerate(source):
        content = _Cells(record.items()) if isinstance(record, Mapping) else record
        yield f"texts[{index}]", index, content


def _require_texts(values: Mapping[str, Any], origin: str, longest: int) -> None:
    """Refuse a field other than the label that is no text, is too long or has half a character."""
    for name, value in values.items():
        if isinstance(value, str):
            require_whole_characters(value, origin)
            if len(value) > longest:
                raise InputError(f"{origin}: more than {longest:,} characters. Shorten it.")
        elif value is not None and name != "label":
            raise InputError(f"{origin}: `text` and any `query` or `text_pair` must be text.")


def _joined_name(parts: Iterable[Any]) -> str | None:
    """Join the parts of a name, or return None if no part is a text with a letter in it."""
    texts = [part for part in parts if isinstance(part, str) and any(map(str.isalpha, part))]
    return " ".join(" ".join(texts).split()) or None


def _without_null(value: Any) -> Any:
    """Return None for each of pandas' ways to mark an empty cell."""
    is_null = not isinstance(value, str) and is_scalar(value) and pd.isna(value)
    return None if is_null else value
