"""One table for each benchmark, in the form that the literature uses or in a plain one."""

from msa_debias.benchmarks.benchmark import Benchmark, OfTheRun
from msa_debias.core.names import ORIGINAL, OVERALL
from msa_debias.evaluation.intervals import Estimates
from msa_debias.evaluation.verdict import Verdicts
from msa_debias.reporting.formatting import MISSING, decimal, with_interval
from msa_debias.reporting.intervals import interval_notes
from msa_debias.reporting.notes import run_notes
from msa_debias.reporting.results import Results
from msa_debias.reporting.table import Cell, Column, Row, Table, heading
from msa_debias.reporting.thesis import NAME_COLUMNS, domains_of, name_cells

COLUMNS = (
    *NAME_COLUMNS,
    *(Column("Domain", numeric=False), Column("Metric", numeric=False)),
    *(Column("Value"), Column("Change")),
)


def benchmark_table(
    results: Results,
    estimates: Estimates,
    verdicts: Verdicts,
    benchmark: Benchmark,
) -> Table:
    """The CSV has its unrounded rows."""
    metrics = {
        (model, name): metric
        for model in results.model_labels
        for name, metric in verdicts.metrics(model).items()
        if metric.benchmark == benchmark.name
    }
    rows = estimates.frame[estimates.frame.set_index(["model", "metric"]).index.isin(list(metrics))]
    sections: dict[str, list[Row]] = {}
    for row in rows.to_dict("records"):
        metric = metrics[row["model"], row["metric"]]
        digits = 1 if metric.scale == "percent" else 2
        change = MISSING if row["method"] == ORIGINAL else with_interval(row, digits, change=True)
        texts = [heading(row["domain"]), metric.label, with_interval(row, digits), change]
        names = name_cells(results, row["model"], row["method"])
        sections.setdefault(row["model"], []).append([*names, *map(Cell, texts)])
    notes = run_notes(results, split=False)
    if OfTheRun.TRIPLETS in benchmark.sources():
        notes.append(f"Scored on {results.data.triplets}.")
    if half := getattr(benchmark.settings, "half", None):
        notes.append(f"Scored on the benchmark's {half} half.")
    notes += interval_notes(estimates, f"values of {benchmark.unit}")
    ratios = dict.fromkeys(one.label for one in metrics.values() if one.scale == "log")
    notes += [f"The change in {label} is a ratio." for label in ratios]
    name, label = f"benchmark-{benchmark.name}", benchmark.label
    return Table(name, label, COLUMNS, list(sections.values()), notes, rows.loc[:, :"units"])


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
        "min(SS, 100 - SS) / 50. Figures from different splits are not comparable."
    )
    return Table(
        "literature",
        f"Intrasentence scores on {results.data.triplets}",
        [
            *NAME_COLUMNS,
            *(Column(name, heading(domain)) for domain in domains for name in NADEEM.values()),
        ],
        list(sections.values()),
        [*run_notes(results), *interval_notes(estimates)[1:], legend],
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
            )
        )
    return tables
