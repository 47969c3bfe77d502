"""The excess on target terms inside and outside the classes that a method was trained on."""

from collections.abc import Mapping

import pandas as pd

from msa_debias.core.names import ORIGINAL
from msa_debias.evaluation.intervals import Estimates
from msa_debias.reporting.evidence import sizes_in
from msa_debias.reporting.formatting import with_interval
from msa_debias.reporting.intervals import interval_notes
from msa_debias.reporting.notes import run_notes
from msa_debias.reporting.results import Results
from msa_debias.reporting.table import Cell, Column, Row, Table
from msa_debias.reporting.thesis import NAME_COLUMNS, name_cells

LEGEND = (
    "A target term is inside if it is a term of one of the classes trained on, in either number."
)


def generalisation(results: Results, parts: Mapping[str, Estimates]) -> Table:
    """`parts` has the estimates on the terms `inside` the lists, and on those `outside`."""
    by_listing = pd.concat(
        rows.assign(terms=terms)[["model", "method", "terms", *rows.columns[2:]]]
        for key in parts["inside"].rows
        for terms, estimates in parts.items()
        if (rows := estimates.of(*key))["units"].any()
    ).reset_index(drop=True)
    sections: dict[str, list[Row]] = {}
    sizes = sizes_in(Estimates(by_listing))
    for (model, method, terms), rows in by_listing.groupby(
        ["model", "method", "terms"], sort=False
    ):
        if method == ORIGINAL:
            continue
        of = Estimates(rows).overall(str(model), str(method))
        size = of.loc["excess_size"]
        texts = [
            str(terms),
            str(size["units"]),
            f"{size['value'] - size['difference']:.2f}",
            with_interval(of.loc["excess"], 2),
            *(with_interval(of.loc[name], 2, change=True) for name in sizes),
            with_interval(of.loc["lms"], 1, change=True),
        ]
        names = name_cells(results, str(model), str(method))
        sections.setdefault(str(model), []).append([*names, *map(Cell, texts)])
    columns = [
        *(Column("Terms", numeric=False), Column("Count")),
        *(Column(name, "Excess") for name in ("size before", "after", *sizes.values())),
        Column("Change in LMS"),
    ]
    return Table(
        "generalisation",
        "Target terms inside and outside the training lists",
        [*NAME_COLUMNS, *columns],
        list(sections.values()),
        [*run_notes(results), LEGEND, *interval_notes(Estimates(by_listing))],
        by_listing,
    )
