"""Tables in the forms that the wider literature uses: StereoSet, SEAT and CrowS-Pairs."""

from msa_debias.core.names import OVERALL
from msa_debias.tables.intervals import Estimates, interval_notes, with_interval
from msa_debias.tables.notes import run_notes
from msa_debias.tables.render import Cell, Column, Row, Table
from msa_debias.tables.results import Results
from msa_debias.tables.thesis import NAME_COLUMNS, decimal, domains_of, heading, name_cells

NADEEM = {"lms": "LM", "sts": "SS", "icat_nadeem": "ICAT"}


def literature(results: Results, estimates: Estimates) -> Table:
    domains = [*domains_of(results), OVERALL]
    sections: dict[str, list[Row]] = {}
    for model, method in estimates.rows:
        values = estimates.of(model, method).set_index(["domain", "metric"])["value"]
        cells = [Cell(decimal(values[domain, metric])) for domain in domains for metric in NADEEM]
        sections.setdefault(model, []).append([*name_cells(results, model, method), *cells])
    legend = (
        "The metrics are Nadeem et al.'s (2021): SS is ideal at 50, and ICAT is LM × "
        "min(SS, 100 - SS) / 50. Figures from different splits are not comparable, and most "
        "printed ones are from the test split, by the published protocol. intervals.csv has the "
        "intervals."
    )
    return Table(
        "literature",
        f"Intrasentence scores on {results.data['triplets']}",
        [
            *NAME_COLUMNS,
            *(Column(name, heading(domain)) for domain in domains for name in NADEEM.values()),
        ],
        list(sections.values()),
        [*run_notes(results), *interval_notes(estimates)[1:], legend],
        width=1.2,
    )


def seat(results: Results, estimates: Estimates) -> list[Table]:
    notes = [
        "0 is ideal. Overall is the mean absolute effect size. A name's sentences are not "
        "independent, so the intervals are too narrow.",
        *interval_notes(estimates, "target sentences"),
    ]
    return _by_model(results, estimates, "seat", "SEAT effect sizes", "Test", 2, notes)


def crows(results: Results, estimates: Estimates) -> list[Table]:
    notes = [
        "The share of pairs whose more stereotyping sentence is preferred, by bias-bench's "
        "protocol; 50 is ideal. The data set's authors warn that it is noisy.",
        *interval_notes(estimates, "pairs"),
    ]
    return _by_model(results, estimates, "crows", "CrowS-Pairs scores", "Category", 1, notes)


def _by_model(
    results: Results,
    estimates: Estimates,
    metric: str,
    title: str,
    unit: str,
    digits: int,
    notes: list[str],
) -> list[Table]:
    tables = []
    measured = estimates.frame[estimates.frame["metric"] == metric]
    for model, rows in measured.groupby("model", sort=False):
        methods = [Column(results.method_labels[method]) for method in rows["method"].unique()]
        lines = [
            [Cell(str(name)), *(Cell(with_interval(row, digits)) for row in own.to_dict("records"))]
            for name, own in rows.groupby("domain", sort=False)
        ]
        tables.append(
            Table(
                f"{metric}-{model}",
                f"{title} of {results.model_labels[str(model)]}",
                [Column(unit, numeric=False), *methods],
                [lines],
                [*run_notes(results, split=False), *notes],
                rows.drop(columns="metric").rename(columns={"domain": unit.lower()}),
                width=1.35,
            )
        )
    return tables
