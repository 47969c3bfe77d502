"""The files that `audit --out` writes. They replace an earlier audit's files, and no others."""

import json
import os
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

import pandas as pd

from msa_debias.benchmarks.rows import Measures
from msa_debias.core.csv_files import frame_to_csv
from msa_debias.core.errors import InputError
from msa_debias.core.file_sets import write_together
from msa_debias.core.files import StrPath, write_text
from msa_debias.core.reading import read_json, read_lines
from msa_debias.core.storage import plain
from msa_debias.reporting.audit import AuditReport

PAGE = "audit.html"
RECORD = "audit.json"
SCORES = "audit.csv"


@dataclass(frozen=True)
class AuditOutput:
    """A folder for the page, the JSON and the scores, or the path of a page alone."""

    out: Path
    inputs: Sequence[StrPath]

    def require_free(self) -> None:
        """Raise an `InputError` unless the files can be written without any loss."""
        try:
            self._require_free()
        except OSError as error:
            raise self._unwritable(error.strerror) from None

    def write(self, report: AuditReport, measured: Sequence[Measures]) -> None:
        """Write all the files or none. The check is repeated, since an audit can take hours."""
        self.require_free()
        try:
            if page_in(self.out) == self.out:
                write_text(self.out, report.page())
                return
            record = json.dumps(plain(report), indent=1, ensure_ascii=False) + "\n"
            write_together(
                self.out, {PAGE: report.page(), RECORD: record, SCORES: _scores_csv(measured)}
            )
        except OSError as error:
            raise self._unwritable(error.strerror) from None

    def _require_free(self) -> None:
        page = page_in(self.out)
        folder = next(path for path in page.absolute().parents if os.path.lexists(path))
        if not folder.is_dir() or not os.access(folder, os.W_OK):
            raise self._unwritable(f"{folder} is no folder that you can write to")
        companions = [page.with_name(RECORD), page.with_name(SCORES)]
        for path in [page] if page == self.out else [page, *companions]:
            if not path.exists():
                continue
            if any(Path(given).exists() and path.samefile(given) for given in self.inputs):
                raise InputError(f"{path} is an input of this audit. Give another --out.")
            if not _was_written_by_audit(path):
                raise InputError(
                    f"{path} is not an earlier audit's, and stays. Give another --out."
                )
        if page == self.out and page.name == PAGE and any(map(_was_written_by_audit, companions)):
            raise InputError(
                f"{page} would stand beside an earlier audit's numbers. Give --out the folder "
                "to replace them too, or give the page another name."
            )

    def _unwritable(self, cause: object) -> InputError:
        return InputError(
            f"Cannot write {self.out}: {cause}. What was there is kept. Give another --out."
        )


def page_in(out: StrPath) -> Path:
    """Return the path of the page that `--out` leads to."""
    return Path(out) if Path(out).suffix.lower() == ".html" else Path(out, PAGE)


def _was_written_by_audit(path: Path) -> bool:
    """Return whether a file's own content shows that an audit wrote it."""
    if not path.is_file():
        return False
    with suppress(InputError, TypeError):
        if path.name == RECORD:
            return {"finding", "findings", "attributes", "format_version"} <= {*read_json(path)}
        if path.name == SCORES:
            columns = next(read_lines(path), "").strip().split(",")
            return columns[:2] == ["model", "set"] and {"member", "unit", "score"} <= {*columns}
        page = path.read_bytes()
        return b"<title>Audit of " in page[:400] and b"Made by msa-debias" in page
    return False


def _scores_csv(measured: Sequence[Measures]) -> str:
    tables = {
        (number, name): rows.table
        for number, measures in enumerate(measured, start=1)
        for name, rows in measures.items()
    }
    scores = pd.concat(tables, names=["model", "set", "row"]).reset_index(["model", "set"])
    return frame_to_csv(scores)
