"""The `redact` command: copy a file or a folder with the people in its texts made neutral."""

import os
import sys
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from itertools import islice
from pathlib import Path
from threading import Lock
from typing import TYPE_CHECKING

from msa_debias.commands.destination import require_outside
from msa_debias.commands.inputs import Inputs
from msa_debias.core.errors import InputError
from msa_debias.core.files import StrPath, atomic
from msa_debias.core.progress import progress
from msa_debias.core.reading import tidy
from msa_debias.data.people.marking import Tagger
from msa_debias.data.people.redaction import redact
from msa_debias.data.text.file_formats import Format, format_of
from msa_debias.data.text.records import Records
from msa_debias.data.text.rewriting import LINE_FORMATS, NewTexts, copied_lines, write_copy
from msa_debias.models.loading import Runtime
from msa_debias.models.tagger import load_tagger

if TYPE_CHECKING:
    import torch

RECORDS_PER_CALL = 128
COLUMNS_SHOWN = 12

_SHARED_TAGGER_LOCK = Lock()


def redact_file(
    source: StrPath,
    inputs: Inputs,
    runtime: Runtime,
    *,
    out: StrPath | None = None,
    overwrite: bool = False,
) -> str:
    """Write a redacted copy to `out` or to standard output, and return a line that sums it up."""
    source = Path(source)
    file_format = format_of(source)
    if source.exists() and not (source.is_file() or source.is_dir()):
        raise InputError(f"{source} is a pipe or a device, and is read twice. Save it as a file.")
    if out is not None:
        _require_free(Path(out), source, overwrite)
    elif file_format not in LINE_FORMATS:
        raise InputError(f"{source} is {file_format}, which cannot be printed. Give --out.")

    # A first reading finds any fault before the slow work starts, and before anything is printed.
    records = Records(source, ["name"], inputs.text_column)
    summary = _Summary(file_format, texts=sum(1 for _ in records))
    tagger = load_tagger(inputs.mirror, runtime.device())
    total = summary.texts + records.skipped
    new_texts = summary.counted(_redacted_records(records, tagger, total))
    try:
        if out is None:
            sys.stdout.buffer.writelines(map(str.encode, copied_lines(records, new_texts)))
            sys.stdout.buffer.flush()
        else:
            with atomic(out) as draft:
                write_copy(records, new_texts, draft)
                _require_free(Path(out), source, overwrite)
    except OSError as error:
        raise InputError(
            f"Cannot write {out or 'the output'}: {error.strerror or error}."
        ) from None
    return summary.line()


def redact_list(
    texts: Sequence[str], names: Sequence[str | None], inputs: Inputs, runtime: Runtime
) -> list[str]:
    """Return the texts redacted, given for each the name of its person or None."""
    if len(names) != len(texts):
        raise InputError(f"There are {len(names)} names for {len(texts)} texts. Give one for each.")
    rows = [{"text": text, "name": name} for text, name in zip(texts, names, strict=True)]
    redacted = list(texts)
    with _SHARED_TAGGER_LOCK:
        tagger = _shared_tagger(inputs.mirror, runtime.device())
        for record, text in _redacted_records(Records(rows, ["name"]), tagger, len(rows)):
            if text is not None:
                redacted[record.number] = text
    return redacted


@lru_cache(maxsize=1)
def _shared_tagger(mirror: StrPath | None, device: "torch.device") -> Tagger:
    """Load the tagger once, for a service that redacts a few texts at a time."""
    return load_tagger(mirror, device)


def _redacted_records(records: Records, tagger: Tagger, total: int) -> NewTexts:
    """Yield every record with its redacted text, or with None if redaction changes nothing."""
    remaining = iter(progress(records.located(), "Redacting", "texts", total))
    while batch := list(islice(remaining, RECORDS_PER_CALL)):
        texts = [record.values.get("text") or "" for record in batch]
        names = [record.values.get("name") for record in batch]
        for record, old, new in zip(batch, texts, redact(texts, tagger, names), strict=True):
            yield record, None if new == old else new


@dataclass
class _Summary:
    """What a run changed, and what it left that may give a person away."""

    file_format: Format
    texts: int
    changed: int = 0
    other_columns: dict[str, None] = field(default_factory=dict)

    def counted(self, new_texts: NewTexts) -> NewTexts:
        for record, text in new_texts:
            if text is not None:
                self.changed += 1
            for position, (key, _) in enumerate(record.cells):
                is_text = "text" in record.values and position == record.position
                if key and not is_text and len(self.other_columns) < COLUMNS_SHOWN:
                    self.other_columns[f"`{tidy(str(key)):.40}`"] = None
            yield record, text

    def line(self) -> str:
        if self.file_format is Format.LINES:
            return (
                f"Changed {self.changed:,} of {self.texts:,} lines, each a text of its own. To "
                "redact a document as a whole, put it in a folder."
            )
        counts = f"Changed {self.changed:,} of {self.texts:,} texts."
        kept = []
        if self.file_format is Format.FOLDER:
            kept.append("the files' names")
        if self.other_columns:
            kept.append(f"the other columns (such as {', '.join(self.other_columns)})")
        if self.file_format is Format.XLSX:
            kept.append("any other sheets, comments and links")
        if not kept:
            return counts
        return (
            f"{counts} Give a model the texts alone: {' and '.join(kept)} are as they were, and "
            "may say who it is."
        )


def _require_free(out: Path, source: Path, overwrite: bool) -> None:
    """Raise an `InputError` unless the copy can be written to `out` without any loss."""
    require_outside(out, [source])
    if source.is_dir():
        if os.path.lexists(out) and (not out.is_dir() or any(out.iterdir())):
            raise InputError(f"{out} exists, and is left as it is. Give --out a new folder.")
        return
    if out.exists() and source.exists() and out.samefile(source):
        raise InputError(f"{out} is the input, which is never replaced. Give another --out.")
    if out.exists() and not out.is_file():
        raise InputError(f"{out} is no file, and is left as it is. Give --out a file's name.")
    if format_of(out) is not format_of(source):
        raise InputError(
            f"The copy is {format_of(source)}, as {source} is. Give --out the same ending."
        )
    if os.path.lexists(out) and not overwrite:
        raise InputError(f"{out} exists. Give another --out, or add --overwrite.")
