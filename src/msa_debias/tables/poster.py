"""The poster's tables of effect sizes."""

from typing import Any

import pandas as pd

from msa_debias.measures.association.studies import FORMS
from msa_debias.tables.render import Cell, Column, Row, Table
from msa_debias.tables.study_results import HEADINGS, StudyResults, mean_and_spread, spread_columns

ENCODINGS = {"wordpiece": "word pieces", "characters": "Tan & Celis's character encoding"}
COLUMNS = (
    Column("Test", numeric=False),
    Column("Level", numeric=False),
    *map(Column, HEADINGS.values()),
)
HOLM_MARK, TOO_SMALL_MARK = "†", "‡"
DIGITS = 3


def study_tables(results: StudyResults, study: str) -> list[Table]:
    """One table per model and encoding, with a row per test and level."""
    rows = results.statistics[results.statistics["study"] == study]
    notes = _notes(results, study, rows)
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
            f"Effect sizes for {results.labels['studies'][study]} in "
            f"{results.labels['models'][str(model)]}, with {ENCODINGS[str(encoding)]}"
        )
        name = f"{study}-{model}-{encoding}"
        columns = [*COLUMNS, *map(Column, list(headings.values())[len(HEADINGS) :])]
        tables.append(
            Table(name, caption, columns, list(sections.values()), notes, pd.DataFrame(records))
        )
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
        mark = HOLM_MARK if significance == "holm" else ""
        cells.append(Cell(mean_and_spread(seeds["effect_size"], DIGITS) + mark, bool(significance)))
        record |= spread_columns(heading, seeds["effect_size"], DIGITS)
        record[f"{heading} significance"] = significance
    return cells, {**record, "Too small": too_small}


def _significance(seeds: pd.DataFrame, threshold: float) -> str:
    if (seeds["p_holm"] < threshold).all():
        return "holm"
    return "uncorrected" if (seeds["p_value"] < threshold).all() else ""


def _notes(results: StudyResults, study: str, rows: pd.DataFrame) -> list[str]:
    tests = "; ".join(f"{test}: {results.labels['tests'][test]}" for test in rows["test"].unique())
    notes = [
        *results.run_notes(),
        *(f"{label}: {results.budgets[study, form]}." for form, label in FORMS.items()),
        f"{tests}. A positive effect size puts the first group nearer to the first word set, "
        "such as the pleasant words.",
        f"Bold: one-sided p < {results.threshold:g} with every seed. {HOLM_MARK} So too after "
        "Holm's correction within the column.",
    ]
    if rows["too_small"].any():
        notes.append(f"{TOO_SMALL_MARK} Too few names ever to reach p < {results.threshold:g}.")
    return notes
