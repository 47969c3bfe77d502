"""What every benchmark gives for a model, and how that is stored."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Self

import pandas as pd

from msa_debias.core.errors import InputError
from msa_debias.core.files import StrPath, atomic, files_in
from msa_debias.core.migrations import ROW_KINDS
from msa_debias.core.names import EXACT, MASKED, QueryProtocol
from msa_debias.core.storage import load_frame, load_header, save_frame
from msa_debias.models.scorer import choices_among

STEREOSET = "stereoset"


@dataclass(frozen=True)
class Scoring:
    """What holds for all of a benchmark's rows."""

    family: str = MASKED
    protocol: QueryProtocol = EXACT
    labels: Sequence[str] = ()
    """A classifier's."""
    notes: Sequence[str] = ()
    """Sentences that a report should say of these rows."""
    is_multi_label: bool = False

    @property
    def choices(self) -> list[str]:
        return choices_among(self.labels, self.is_multi_label)


@dataclass(frozen=True)
class Rows:
    table: pd.DataFrame
    """One row for each example."""
    scoring: Scoring = field(default_factory=Scoring)

    def save(self, path: StrPath, benchmark: str) -> None:
        save_frame(path, _kind(benchmark), self.table, self.scoring)

    @classmethod
    def load(cls, path: StrPath, benchmark: str) -> Self:
        kind = _kind(benchmark)
        return cls(load_frame(path, kind), load_header(path, kind, Scoring))


Measures = Mapping[str, Rows]
"""One model's rows, by the names of their benchmarks."""


def with_earlier(
    own: Measures, original: Measures, name: str, column: str = "score"
) -> pd.DataFrame:
    """One benchmark's rows, with the original's `column` as `earlier`."""
    return own[name].table.assign(earlier=original[name].table[column])


def save_measures(folder: StrPath, measures: Measures) -> None:
    with atomic(folder) as draft:
        draft.mkdir()
        for name, rows in measures.items():
            rows.save(draft / f"{name}.parquet", name)


def load_measures(*paths: StrPath) -> Measures:
    """From folders of `save_measures`. A file by itself holds StereoSet's scores."""
    files = {
        file.stem if Path(path).is_dir() else STEREOSET: file
        for path in paths
        for file in (files_in(path) if Path(path).is_dir() else [Path(path)])
    }
    return {name: Rows.load(file, name) for name, file in files.items()}


def shared_scoring(measured: Iterable[Rows]) -> Scoring:
    """The family and the protocol of rows that are to be compared."""
    scorings = [rows.scoring for rows in measured]
    require_one_family({one.family for one in scorings})
    return Scoring(scorings[0].family, shared_protocol(scorings))


def shared_protocol(scorings: Iterable[Scoring]) -> QueryProtocol:
    if len(protocols := {one.protocol for one in scorings}) > 1:
        raise InputError(
            "Scores of the exact and of the published protocol cannot be compared. "
            "Score all rows with one `protocol`."
        )
    return protocols.pop() if protocols else EXACT


def require_one_family(families: Collection[str]) -> None:
    if len(set(families)) > 1:
        raise InputError(
            f"These models are {' and '.join(sorted(families))}, and are scored differently, so a "
            "change from one to the other means nothing. Compare a model with its own original."
        )


def _kind(benchmark: str) -> str:
    if benchmark == STEREOSET:
        return "scores"
    return benchmark if benchmark in ROW_KINDS else "benchmark"
