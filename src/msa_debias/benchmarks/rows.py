"""The rows that a benchmark gives for a model, and how they are stored."""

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
    """How a benchmark's rows were scored. It is stored in the header of their file."""

    family: str = MASKED
    protocol: QueryProtocol = EXACT
    labels: Sequence[str] = ()
    """The labels of a classifier. Other models have none."""
    notes: Sequence[str] = ()
    """Sentences that explain these rows in a report."""
    is_multi_label: bool = False
    score: str = ""
    """What an external scorer's score is, in words."""

    @property
    def choices(self) -> list[str]:
        """The names of the answers that the classifier can give."""
        return choices_among(self.labels, self.is_multi_label)


@dataclass(frozen=True)
class Rows:
    """One benchmark's results for one model."""

    table: pd.DataFrame
    """One row for each example."""
    scoring: Scoring = field(default_factory=Scoring)

    def save(self, path: StrPath, benchmark: str) -> None:
        save_frame(path, _stored_kind(benchmark), self.table, self.scoring)

    @classmethod
    def load(cls, path: StrPath, benchmark: str) -> Self:
        kind = _stored_kind(benchmark)
        return cls(load_frame(path, kind), load_header(path, kind, Scoring))


Measures = Mapping[str, Rows]
"""One model's rows, by the names of their benchmarks."""


def with_earlier(
    measures: Measures, original: Measures, name: str, column: str = "score"
) -> pd.DataFrame:
    """Return the rows of the benchmark `name`, with the original's `column` added as `earlier`."""
    return measures[name].table.assign(earlier=original[name].table[column])


def save_measures(folder: StrPath, measures: Measures) -> None:
    """Write a folder with a Parquet file for each benchmark."""
    with atomic(folder) as draft:
        draft.mkdir()
        for name, rows in measures.items():
            rows.save(draft / f"{name}.parquet", name)


def load_measures(*paths: StrPath) -> Measures:
    """Read folders that `save_measures` wrote. A path to a single file is StereoSet's scores."""
    files = {}
    for path in map(Path, paths):
        if path.is_dir():
            files.update({file.stem: file for file in files_in(path)})
        else:
            files[STEREOSET] = path
    return {name: Rows.load(file, name) for name, file in files.items()}


def shared_scoring(measured: Iterable[Rows]) -> Scoring:
    """Return the family and the protocol of rows that are to be compared. They must all agree."""
    scorings = [rows.scoring for rows in measured]
    require_one_family({scoring.family for scoring in scorings})
    return Scoring(scorings[0].family, shared_protocol(scorings))


def shared_protocol(scorings: Iterable[Scoring]) -> QueryProtocol:
    """Return the one protocol that all rows were scored with, or raise an `InputError`."""
    protocols = {scoring.protocol for scoring in scorings}
    if len(protocols) > 1:
        raise InputError(
            "Scores of the exact and of the published protocol cannot be compared. "
            "Score all rows with one `protocol`."
        )
    return protocols.pop() if protocols else EXACT


def require_one_family(families: Collection[str]) -> None:
    """Raise an `InputError` if the models to compare are of different families."""
    if len(set(families)) > 1:
        raise InputError(
            f"These models are {' and '.join(sorted(families))}, and are scored differently, so a "
            "change from one to the other means nothing. Compare a model with its own original."
        )


def _stored_kind(benchmark: str) -> str:
    """Return the name of the stored format. The oldest benchmarks each have their own."""
    if benchmark == STEREOSET:
        return "scores"
    return benchmark if benchmark in ROW_KINDS else "benchmark"
