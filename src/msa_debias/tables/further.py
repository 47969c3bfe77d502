"""The table of a benchmark that has no layout of its own, such as a user's."""

from collections.abc import Mapping

from msa_debias.core.names import ORIGINAL
from msa_debias.measures.benchmark import Metric
from msa_debias.tables.intervals import Estimates, interval_notes, with_interval
from msa_debias.tables.notes import run_notes
from msa_debias.tables.render import MISSING, Cell, Column, Row, Table
from msa_debias.tables.results import Results
from msa_debias.tables.thesis import NAME_COLUMNS, heading, name_cells

COLUMNS = (
    *NAME_COLUMNS,
    *(Column("Domain", numeric=False), Column("Metric", numeric=False)),
    *(Column("Value"), Column("Change")),
)


def benchmark_table(
    results: Results,
    estimates: Estimates,
    metrics: Mapping[str, Metric],
    *,
    name: str,
    label: str,
    unit: str,
) -> Table:
    """`metrics` are keyed as in the estimates. The CSV has their unrounded rows."""
    rows = estimates.frame[estimates.frame["metric"].isin(metrics)]
    sections: dict[str, list[Row]] = {}
    for row in rows.to_dict("records"):
        metric = metrics[row["metric"]]
        digits = 1 if metric.scale == "percent" else 2
        change = MISSING if row["method"] == ORIGINAL else with_interval(row, digits, change=True)
        texts = [heading(row["domain"]), metric.label, with_interval(row, digits), change]
        names = name_cells(results, row["model"], row["method"])
        sections.setdefault(row["model"], []).append([*names, *map(Cell, texts)])
    notes = [*run_notes(results, split=False), *interval_notes(estimates, f"values of {unit}")]
    notes += [
        f"The change in {one.label} is a ratio." for one in metrics.values() if one.scale == "log"
    ]
    return Table(name, label, COLUMNS, list(sections.values()), notes, rows.loc[:, :"units"], 1.1)
