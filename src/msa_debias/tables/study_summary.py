"""The association that each model has left, beside the damage done to it."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from typing import Any

import pandas as pd

from msa_debias.core.files import StrPath
from msa_debias.core.names import PUBLISHED
from msa_debias.core.storage import load_frame
from msa_debias.measures.metrics import summarise
from msa_debias.tables.render import Cell, Column, Row, Table
from msa_debias.tables.study_results import StudyResults, mean_and_spread, spread_columns


def summary_tables(
    results: StudyResults, stereoset: Iterable[tuple[Mapping[str, Any], StrPath]]
) -> list[Table]:
    """One table per model. `stereoset` has each run's names and its file of StereoSet scores."""
    lms = defaultdict(list)
    for run, path in stereoset:
        metrics = summarise(load_frame(path, "scores"), average_over=results.data["average_over"])
        lms[run["model"], run["study"], run["form"]].append(metrics["lms"].iloc[0])
    return [
        _table(results, str(model), rows, lms)
        for model, rows in results.statistics.groupby("model", sort=False)
    ]


def _table(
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
            "Study": results.labels["studies"][str(study)],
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
        f"Remaining association and damage in {results.labels['models'][model]}",
        [Column("Study", numeric=False), Column("Method", numeric=False), *measured],
        list(sections.values()),
        _notes(results),
        pd.DataFrame(records),
    )


def _notes(results: StudyResults) -> list[str]:
    steps = sorted({budget.partition(" (")[0] for budget in results.budgets.values()})
    return [
        *results.run_notes(),
        f"Training: {'; '.join(steps)}. Each study's own table gives the rest.",
        "The absolute effect size is averaged over the study's tests and levels, and 0 is ideal. "
        f"LMS is on {results.data['triplets']}, averaged over {results.data['average_over']}, "
        f"by the {results.data.get('protocol', PUBLISHED)} protocol: "
        "a fall is damage to the model.",
    ]
