"""The table of excess stereotyping on the target terms that training saw, and on the others."""

from collections.abc import Mapping

import pandas as pd

from msa_debias.core.names import ORIGINAL, OVERALL
from msa_debias.evaluation.intervals import Estimates
from msa_debias.reporting.builder import build_table, change, interval, number, text
from msa_debias.reporting.notes import interval_notes, run_notes
from msa_debias.reporting.results import Results
from msa_debias.reporting.table import Table
from msa_debias.reporting.tables.evidence import excess_changes
from msa_debias.reporting.tables.labels import NAME_FIELDS, with_labels

LEGEND = (
    "A target term is inside if it is a term of one of the classes trained on, in either number."
)


def generalisation(results: Results, parts: Mapping[str, Estimates]) -> Table:
    """Tabulate the estimates on the terms `inside` the training lists and on those `outside`."""
    frames = []
    for model, method in parts["inside"].rows:
        for terms, estimates in parts.items():
            rows = estimates.of(model, method).copy()
            if rows["units"].any():
                rows.insert(2, "terms", terms)
                frames.append(rows)
    records = pd.concat(frames, ignore_index=True)
    shown = records[(records["domain"] == OVERALL) & (records["method"] != ORIGINAL)]
    return build_table(
        "generalisation",
        "Target terms inside and outside the training lists",
        with_labels(shown, results).assign(before=shown["value"] - shown["difference"]),
        [
            *NAME_FIELDS,
            text("Terms", "terms"),
            number("Count", 0, key="units", metric="excess_size"),
            number("size before", 2, "Excess", key="before", metric="excess_size"),
            interval("after", 2, "Excess", metric="excess"),
            *excess_changes(records),
            change("Change in LMS", 1, metric="lms"),
        ],
        [*run_notes(results), LEGEND, *interval_notes(Estimates(records))],
        row_keys=["model", "method", "terms"],
        records=records,
    )
