"""The excess on target terms inside and outside the classes that a method was trained on."""

from collections.abc import Callable
from itertools import product

import pandas as pd

from msa_debias.core.names import ORIGINAL
from msa_debias.evidence.estimates import estimates
from msa_debias.evidence.stored import Runs, load_measures
from msa_debias.measures.benchmark import Measures
from msa_debias.tables.intervals import Estimates, interval_notes, with_interval
from msa_debias.tables.notes import run_notes
from msa_debias.tables.render import Cell, Column, Row, Table
from msa_debias.tables.results import Results
from msa_debias.tables.thesis import NAME_COLUMNS, name_cells

LEGEND = (
    "A target term is inside if it is a term of one of the classes trained on, in either number. "
    "The CSV also has each domain and every other score."
)


def estimates_by_listing(
    runs: Runs,
    is_listed: Callable[[str], bool],
    *,
    average_over: str,
) -> pd.DataFrame:
    """As `tidy_estimates`, once for the `terms` inside the lists and once for those outside."""

    def part(measures: Measures, terms: str) -> Measures:
        targets = measures["scores"]["target"]
        chosen = [one for one in targets.unique() if is_listed(one) == (terms == "inside")]
        return {"scores": measures["scores"][targets.isin(chosen)], "swaps": measures["swaps"]}

    parts = []
    for model, methods in runs.items():
        measured = {name: list(map(load_measures, seeds)) for name, seeds in methods.items()}
        for (method, seeds), terms in product(measured.items(), ("inside", "outside")):
            original = part(measured[ORIGINAL][0], terms)
            if len(original["scores"]):
                own = [part(one, terms) for one in seeds]
                rows = estimates(original, own, average_over=average_over)
                names = {"model": model, "method": method, "terms": terms}
                parts.append(rows.assign(**names)[[*names, *rows]])
    return pd.concat(parts, ignore_index=True)


def generalisation(results: Results, by_listing: pd.DataFrame) -> Table:
    sections: dict[str, list[Row]] = {}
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
            with_interval(size, 2, change=True),
            with_interval(of.loc["lms"], 1, change=True),
        ]
        names = name_cells(results, str(model), str(method))
        sections.setdefault(str(model), []).append([*names, *map(Cell, texts)])
    columns = [
        *(Column("Terms", numeric=False), Column("Count")),
        *(Column(name, "Excess") for name in ("size before", "after", "change in size")),
        Column("Change in LMS"),
    ]
    return Table(
        "generalisation",
        "Target terms inside and outside the training lists",
        [*NAME_COLUMNS, *columns],
        list(sections.values()),
        [*run_notes(results), LEGEND, *interval_notes(Estimates(by_listing))],
        by_listing,
        width=1.3,
    )
