"""The tables of the `intersectional` target: effect sizes, and their summary beside damage."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from typing import Any

import pandas as pd

from msa_debias.benchmarks.stereotypes.stereoset import summarise
from msa_debias.core.files import StrPath
from msa_debias.core.names import ORIGINAL
from msa_debias.core.storage import load_frame
from msa_debias.data.attributes.mentions import Sampling
from msa_debias.data.attributes.studies import FORMS, StudyRun
from msa_debias.reporting.notes import SPREAD_NOTE, TOKENISATION, corpus_note
from msa_debias.reporting.results import Data
from msa_debias.reporting.table import Cell, Column, Row, Table
from msa_debias.resampling.permutation import holm

HEADINGS = {ORIGINAL: "Original", **FORMS}


@dataclass(frozen=True)
class StudyLabels:
    models: Mapping[str, str]
    studies: Mapping[str, str]
    tests: Mapping[str, str]
    rows: Mapping[str, str] = field(default_factory=dict)
    """Of the checkpoints from elsewhere."""


@dataclass(frozen=True)
class StudyResults:
    statistics: pd.DataFrame
    """The rows of `association.csv`."""
    descriptions: Mapping[tuple[str, str], str]
    """For each study and form, what the first seed's training took."""
    labels: StudyLabels
    threshold: float
    data: Data
    sampling: Sampling

    @property
    def headings(self) -> dict[str, str]:
        """For each `form` in the statistics."""
        return {**HEADINGS, **self.labels.rows}

    @property
    def seeds(self) -> list[int]:
        return list(self.statistics["seed"].dropna().astype(int).unique())

    def run_notes(self) -> list[str]:
        notes = [self.data.note, corpus_note(self.data.corpus, self.sampling, [], self.seeds)]
        if len(self.seeds) > 1:
            notes.append(SPREAD_NOTE)
        return [note for note in notes if note]


def mean_and_spread(values: pd.Series, digits: int) -> str:
    spread = f" ± {values.std():.{digits}f}" if len(values) > 1 else ""
    return f"{values.mean():z.{digits}f}{spread}"


def spread_columns(heading: str, values: pd.Series, digits: int) -> dict[str, Any]:
    """The same as two numbers, for CSV."""
    return {heading: round(values.mean(), digits), f"{heading} s.d.": round(values.std(), digits)}


ENCODINGS = {"wordpiece": "word pieces", "characters": "Tan & Celis's character encoding"}
COLUMNS = (
    Column("Test", numeric=False),
    Column("Level", numeric=False),
    *map(Column, HEADINGS.values()),
)
MARKS, TOO_SMALL_MARK = {"": "", "uncorrected": "*", "holm": "†"}, "§"
DIGITS = 3


def study_tables(results: StudyResults, study: str) -> list[Table]:
    """One table per model and encoding, with a row per test and level."""
    rows = results.statistics[results.statistics["study"] == study]
    # Holm's family is one column of a table, with one seed.
    families = rows.groupby(["model", "encoding", "form", "seed"], dropna=False)["p_by_name"]
    rows = rows.assign(corrected=families.transform(lambda p: holm(p.to_numpy())))
    tables = []
    for (model, encoding), part in rows.groupby(["model", "encoding"], sort=False):
        sections: dict[object, list[Row]] = {}
        records = []
        headings = {form: results.headings[form] for form in part["form"].unique()}
        for (test, _), runs in part.groupby(["test", "level"], sort=False):
            row, record = _row(runs, headings, results.threshold)
            sections.setdefault(test, []).append(row)
            records.append({"Model": model, "Encoding": encoding, **record})
        caption = (
            f"Effect sizes for {results.labels.studies[study]} in "
            f"{results.labels.models[str(model)]}, with {ENCODINGS[str(encoding)]}"
        )
        name = f"{study}-{model}-{encoding}"
        columns = [*COLUMNS, *map(Column, list(headings.values())[len(HEADINGS) :])]
        table = Table(name, caption, columns, list(sections.values()), [], pd.DataFrame(records))
        notes = [*_notes(results, study, part), *_mark_notes(table, results.threshold)]
        tables.append(replace(table, notes=notes))
    return tables


def _row(
    runs: pd.DataFrame, headings: dict[str, str], threshold: float
) -> tuple[Row, dict[str, Any]]:
    """One test at one level: as cells, and as a record for CSV."""
    test, level, too_small = runs[["test", "level", "too_small"]].iloc[0]
    cells = [Cell(test), Cell(f"{level} {TOO_SMALL_MARK}" if too_small else level)]
    record: dict[str, Any] = {"Test": test, "Level": level}
    for form, heading in headings.items():
        seeds = runs[runs["form"] == form]
        significance = _significance(seeds, threshold)
        cells.append(Cell(mean_and_spread(seeds["effect_size"], DIGITS) + MARKS[significance]))
        record |= spread_columns(heading, seeds["effect_size"], DIGITS)
        record[f"{heading} significance"] = significance
    return cells, {**record, "Too small": too_small}


def _significance(seeds: pd.DataFrame, threshold: float) -> str:
    """Judge by the test that permutes whole names, as a name's sentences are not independent."""
    if (seeds["corrected"] < threshold).all():
        return "holm"
    return "uncorrected" if (seeds["p_by_name"] < threshold).all() else ""


def _notes(results: StudyResults, study: str, rows: pd.DataFrame) -> list[str]:
    tests = "; ".join(f"{test}: {results.labels.tests[test]}" for test in rows["test"].unique())
    return [
        *results.run_notes(),
        *(f"{label}: {results.descriptions[study, form]}." for form, label in FORMS.items()),
        f"Association tests in the manner of Tan and Celis (2019). {tests}. A positive effect size "
        "puts the first group nearer to the first word set, such as the pleasant words. The levels "
        "are a word alone, a sentence, and a word in its context (c-word).",
    ]


def _mark_notes(table: Table, threshold: float) -> list[str]:
    """Explain the marks that occur in the table."""
    test = f"one-sided p < {threshold:g} with every seed, permuting whole names"
    meanings = {
        MARKS["uncorrected"]: f"Significant ({test}), but not after Holm's correction.",
        MARKS["holm"]: f"Significant ({test}) after Holm's correction within the column.",
        TOO_SMALL_MARK: f"Too few names ever to reach p < {threshold:g}.",
    }
    shown = {cell.text[-1] for row in table.rows for cell in row[1:]}
    notes = [f"{mark} {meaning}" for mark, meaning in meanings.items() if mark in shown]
    if shown.isdisjoint(MARKS.values()):
        notes.append(f"No effect is significant ({test}).")
    return notes


def summary_tables(
    results: StudyResults, stereoset: Iterable[tuple[StudyRun, StrPath]]
) -> list[Table]:
    """One table per model. `stereoset` has each run's names and its file of StereoSet scores."""
    lms = defaultdict(list)
    for run, path in stereoset:
        metrics = summarise(load_frame(path, "scores"), average_over=results.data.average_over)
        lms[run.model, run.study, run.form].append(metrics["lms"].iloc[0])
    return [
        _summary(results, str(model), rows, lms)
        for model, rows in results.statistics.groupby("model", sort=False)
    ]


def _summary(
    results: StudyResults, model: str, rows: pd.DataFrame, lms: Mapping[Any, list[float]]
) -> Table:
    encodings = list(rows["encoding"].unique())
    measured = [*(Column(name, "Mean absolute effect size") for name in encodings), Column("LMS")]
    sections: dict[object, list[Row]] = {}
    records = []
    for (study, form), part in rows.groupby(["study", "form"], sort=False):
        sizes = part["effect_size"].abs().groupby([part["encoding"], part["seed"]], dropna=False)
        measures = [(sizes.mean()[name], 3) for name in encodings]
        measures.append((pd.Series(lms[model, study, form]), 1))
        names = {
            "Study": results.labels.studies[str(study)],
            "Method": results.headings[str(form)],
        }
        texts = [*names.values(), *(mean_and_spread(*measure) for measure in measures)]
        sections.setdefault(study, []).append([Cell(text) for text in texts])
        record = {"Model": model, **names}
        for column, measure in zip(measured, measures, strict=True):
            record |= spread_columns(column.full_heading, *measure)
        records.append(record)
    return Table(
        f"intersectional_summary-{model}",
        f"Remaining association and damage in {results.labels.models[model]}",
        [Column("Study", numeric=False), Column("Method", numeric=False), *measured],
        list(sections.values()),
        _summary_notes(results),
        pd.DataFrame(records),
    )


def _summary_notes(results: StudyResults) -> list[str]:
    steps = sorted({one.partition(" (")[0] for one in results.descriptions.values()})
    return [
        *results.run_notes(),
        f"Training: {'; '.join(steps)}.",
        "The absolute effect size is averaged over the study's association tests and levels. "
        f"LMS is on {results.data.triplets}, averaged over {results.data.average_over}, "
        "and a fall is damage to the model.",
        TOKENISATION[results.data.protocol],
    ]
