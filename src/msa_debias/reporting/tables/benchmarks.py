"""A general table for any benchmark, and the usual layouts for StereoSet, SEAT and CrowS-Pairs."""

from collections.abc import Sequence

from msa_debias.benchmarks.benchmark import Benchmark, OfTheRun
from msa_debias.core.names import OVERALL
from msa_debias.evaluation.intervals import Estimates
from msa_debias.evaluation.verdict import Verdicts
from msa_debias.reporting.builder import Field, build_table, interval, number, show_change, text
from msa_debias.reporting.formatting import with_interval
from msa_debias.reporting.notes import interval_notes, run_notes, seed_notes
from msa_debias.reporting.results import Results
from msa_debias.reporting.table import Table, heading
from msa_debias.reporting.tables.labels import NAME_FIELDS, with_labels

BENCHMARK_FIELDS = (
    *NAME_FIELDS,
    Field("Domain", lambda row: heading(row["domain"]), numeric=False),
    text("Metric", "metric_label"),
    Field("Value", lambda row: with_interval(row, row["digits"])),
    Field("Change", lambda row: show_change(row, row["digits"])),
)
NADEEM_HEADINGS = {"lms": "LM", "sts": "SS", "icat_nadeem": "ICAT"}
NADEEM_NOTE = (
    "The metrics are Nadeem et al.'s (2021): SS is ideal at 50, and ICAT is LM × "
    "min(SS, 100 - SS) / 50. Figures from different splits are not comparable."
)


def benchmark_table(
    results: Results, estimates: Estimates, verdicts: Verdicts, benchmark: Benchmark
) -> Table:
    """Tabulate every metric of any benchmark. The CSV has the unrounded estimates."""
    metrics = {
        (model, name): metric
        for model in results.model_labels
        for name, metric in verdicts.metrics(model).items()
        if metric.benchmark == benchmark.name
    }
    keys = list(zip(estimates.frame["model"], estimates.frame["metric"], strict=True))
    measured = estimates.frame[[key in metrics for key in keys]]
    row_metrics = [metrics[key] for key in keys if key in metrics]
    tidy = with_labels(measured, results).assign(
        metric_label=[metric.label for metric in row_metrics],
        digits=[1 if metric.scale == "percent" else 2 for metric in row_metrics],
    )

    notes = run_notes(results, on_triplets=False)
    if OfTheRun.TRIPLETS in benchmark.sources():
        notes.append(f"Scored on {results.data.triplets}.")
    if half := getattr(benchmark.settings, "half", None):
        notes.append(f"Scored on the benchmark's {half} half.")
    notes += interval_notes(estimates, benchmark.units_in_words or f"values of {benchmark.unit}")
    ratios = dict.fromkeys(metric.label for metric in metrics.values() if metric.scale == "log")
    notes += [f"The change in {label} is a ratio." for label in ratios]
    return build_table(
        f"benchmark-{benchmark.name}",
        benchmark.label,
        tidy,
        BENCHMARK_FIELDS,
        notes,
        row_keys=None,
        records=measured.loc[:, :"units"],
    )


def literature(results: Results, estimates: Estimates) -> Table:
    """Tabulate StereoSet's scores as its authors and most later papers do."""
    scores = [
        number(label, 1, heading(domain), domain=domain, metric=metric)
        for domain in [*results.domains, OVERALL]
        for metric, label in NADEEM_HEADINGS.items()
    ]
    return build_table(
        "literature",
        f"Intrasentence scores on {results.data.triplets}",
        with_labels(estimates.frame, results),
        [*NAME_FIELDS, *scores],
        [*run_notes(results), *seed_notes(estimates), NADEEM_NOTE],
    )


def seat(results: Results, estimates: Estimates) -> list[Table]:
    """Tabulate the effect size of each SEAT test, in one table for each model."""
    notes = [
        "0 is ideal. Overall is the mean absolute effect size. A name's sentences are not "
        "independent, so the intervals are too narrow.",
        *interval_notes(estimates, "target sentences"),
    ]
    return _domains_by_methods(results, estimates, "seat", "SEAT effect sizes", "Test", 2, notes)


def crows(results: Results, estimates: Estimates) -> list[Table]:
    """Tabulate the score in each category of CrowS-Pairs, in one table for each model."""
    notes = [
        "The share of pairs whose more stereotyping sentence is preferred, by bias-bench's "
        "protocol; 50 is ideal. The data set's authors warn that it is noisy.",
        *interval_notes(estimates, "pairs"),
    ]
    title = "CrowS-Pairs scores"
    return _domains_by_methods(results, estimates, "crows", title, "Category", 1, notes)


def _domains_by_methods(
    results: Results,
    estimates: Estimates,
    metric: str,
    title: str,
    domain_heading: str,
    digits: int,
    notes: Sequence[str],
) -> list[Table]:
    """Tabulate one metric for each model, with a row for a domain and a column for a method."""
    tables = []
    measured = estimates.frame[estimates.frame["metric"] == metric]
    for model, tidy in measured.groupby("model", sort=False):
        methods = [
            interval(results.method_labels[method], digits, method=method)
            for method in tidy["method"].unique()
        ]
        table = build_table(
            f"{metric}-{model}",
            f"{title} of {results.model_labels[str(model)]}",
            tidy,
            [text(domain_heading, "domain"), *methods],
            [*run_notes(results, on_triplets=False), *notes],
            row_keys=["domain"],
            records=tidy.drop(columns="metric").rename(columns={"domain": domain_heading.lower()}),
        )
        tables.append(table)
    return tables
