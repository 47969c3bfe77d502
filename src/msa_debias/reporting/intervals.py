"""Values with their intervals, and the table of StereoSet scores that shows them."""

from typing import Any

import numpy as np
import pandas as pd

from msa_debias.core.diagnostics import Diagnostics
from msa_debias.core.names import OVERALL
from msa_debias.evaluation.intervals import Estimates
from msa_debias.reporting.formatting import MISSING, decimal, with_interval
from msa_debias.reporting.notes import run_notes
from msa_debias.reporting.printed import SHOWN
from msa_debias.reporting.results import Results
from msa_debias.reporting.table import Cell, Column, Row, Table
from msa_debias.reporting.thesis import NAME_COLUMNS, name_cells
from msa_debias.resampling.bootstrap import RESAMPLES
from msa_debias.resampling.interval import LEVEL


def interval_notes(estimates: Estimates, units: str = "target terms") -> list[str]:
    notes = [
        f"Brackets hold {LEVEL:.0%} intervals over the {units}: from exact limits for a "
        f"share, and otherwise from {RESAMPLES:,} resamples. "
        "Those of a change are paired with the original."
    ]
    if estimates.seeds > 1:
        notes.append(
            f"Repeated rows are means over {estimates.seeds} seeds. Intervals include the "
            "variation between them; ranks and settings are those of one."
        )
    return notes


def seeds_table(results: Results, estimates: Estimates) -> Table:
    def cells(model: str, method: str) -> list[str]:
        of = estimates.overall(model, method)
        return [
            text
            for name in SHOWN
            for text in (with_interval(of.loc[name], 1), decimal(of["sd"][name]))
        ]

    columns = [Column(kind, name.upper()) for name in SHOWN for kind in ("mean", "s.d.")]
    caption = "Overall scores, with their spread over seeds"
    return _table(results, estimates, "seeds", caption, columns, cells, [])


def sweep_table(results: Results, estimates: Estimates) -> Table:
    printed = results.printed.set_index(["model", "method", "domain"]).to_dict("index")

    def cells(model: str, method: str) -> list[str]:
        of, record = (
            estimates.overall(model, method),
            results.diagnostics.get((model, method), Diagnostics()),
        )
        key, distance = (model, record.method or method, OVERALL), np.nan
        if key in printed:
            ours = of["value"]
            if results.published is not None:
                metrics = results.published.metrics.set_index(["model", "method", "domain"])
                ours = pd.Series(
                    metrics.to_dict("index").get((model, method, OVERALL), ours * np.nan)
                )
            distance = np.hypot(*(ours[name] - printed[key][name] for name in ("lms", "sps")))
        scores = [with_interval(of.loc[name], 1) for name in SHOWN]
        return [MISSING if record.rank is None else str(record.rank), *scores, decimal(distance)]

    columns = [Column("Rank"), *(Column(name.upper()) for name in SHOWN), Column("To printed")]
    note = (
        "To printed: the distance in (LMS, SPS) from the method's row in Pluym (2023), with words "
        "tokenised as there."
    )
    caption = "Overall scores for each value of the swept settings"
    return _table(results, estimates, "sweep", caption, columns, cells, [note])


def _table(
    results: Results,
    estimates: Estimates,
    name: str,
    caption: str,
    columns: list[Column],
    cells: Any,
    notes: list[str],
) -> Table:
    sections: dict[str, list[Row]] = {}
    for model, method in estimates.rows:
        row = [*name_cells(results, model, method), *map(Cell, cells(model, method))]
        sections.setdefault(model, []).append(row)
    notes = [*run_notes(results), *interval_notes(estimates), *notes]
    return Table(name, caption, [*NAME_COLUMNS, *columns], list(sections.values()), notes)
