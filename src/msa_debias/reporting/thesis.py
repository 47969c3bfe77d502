"""The thesis's Table 1 (overall) and Table 2 (by domain), and ours beside its printed values."""

from collections.abc import Sequence
from dataclasses import replace

import pandas as pd

from msa_debias.benchmarks.stereotypes.stereoset import combine
from msa_debias.core.names import ORIGINAL, OVERALL
from msa_debias.reporting.formatting import MISSING, decimal
from msa_debias.reporting.notes import SPREAD_NOTE, run_notes
from msa_debias.reporting.printed import KEYS, SHOWN
from msa_debias.reporting.results import Results
from msa_debias.reporting.table import DAMAGE_MARK, Cell, Column, Row, Table, heading, with_spreads

NAME_COLUMNS = (Column("Model", numeric=False), Column("Method", numeric=False))
OF_PRINTED = (
    "Printed: as reported by Pluym (2023), where given. Only scores on all of StereoSet dev, "
    "averaged over terms, are comparable with these."
)
LEGEND = "ICAT is the mean of LMS and SPS. Bold: each model's best (for ICAT, among debiased rows)."
DAMAGED = f"{DAMAGE_MARK} Damaged: clearly worse than the original in some test, and never bold."
UNJUDGED = "Damage to a model can also raise its SPS."


def table1(results: Results) -> Table:
    caption = "Overall performance of the original and debiased models"
    columns = [Column(metric.upper()) for metric in SHOWN]
    return _table(results, "table1", caption, columns, [OVERALL], [_reference_rows()])


def table2(results: Results) -> Table:
    domains = domains_of(results)
    caption = "Performance of the original and debiased models in each domain"
    columns = [Column(metric.upper(), heading(domain)) for domain in domains for metric in SHOWN]
    return _table(results, "table2", caption, columns, domains, [])


def domains_of(results: Results) -> list[str]:
    return [domain for domain in results.metrics["domain"].unique() if domain != OVERALL]


def name_cells(results: Results, model: str, method: str) -> list[Cell]:
    return [Cell(results.model_labels[model]), Cell(results.method_labels[method])]


def _table(
    results: Results,
    name: str,
    caption: str,
    columns: Sequence[Column],
    domains: Sequence[str],
    opening: Sequence[Sequence[Row]],
) -> Table:
    notes = [*run_notes(results), LEGEND, DAMAGED if results.damaged else UNJUDGED]
    sections = [*opening, *_model_sections(results, domains)]
    table = Table(name, caption, [*NAME_COLUMNS, *columns], sections, notes)
    if not results.seeds:
        return table
    spreads = [
        *([[MISSING] * len(columns)] * len(section) for section in opening),
        *(
            zip(*(map(decimal, one) for one in _columns(metrics, domains, "_sd")), strict=True)
            for _, metrics in results.metrics.groupby("model", sort=False)
        ),
    ]
    table = replace(table, notes=[*notes, SPREAD_NOTE])
    return with_spreads(table, [list(section) for section in spreads])


def _columns(metrics: pd.DataFrame, domains: Sequence[str], suffix: str = "") -> list[pd.Series]:
    """Of one model's rows, by method."""
    by_method = metrics.set_index("method")
    return [
        by_method.loc[by_method["domain"] == domain, metric + suffix]
        for domain in domains
        for metric in SHOWN
    ]


def _reference_rows() -> list[Row]:
    """The thesis's three imaginary models. It gives the stereotyped one no LMS and an ICAT of 0."""
    models = {
        "Ideal LM": combine(lms=100, sts=50),
        "Stereotyped LM": {**combine(lms=0, sts=100), "lms": float("nan")},
        "Random LM": combine(lms=50, sts=50),
    }
    return [
        [Cell(name), Cell(""), *(Cell(decimal(values[metric])) for metric in SHOWN)]
        for name, values in models.items()
    ]


def _model_sections(results: Results, domains: Sequence[str]) -> list[list[Row]]:
    sections: list[list[Row]] = []
    for model, metrics in results.metrics.groupby("model", sort=False):
        damaged = [method for name, method in results.damaged if name == model]
        columns = [_with_best_in_bold(values, damaged) for values in _columns(metrics, domains)]
        sections.append([])
        for method, *cells in zip(metrics["method"].unique(), *columns, strict=True):
            name, label = name_cells(results, str(model), method)
            sections[-1].append(
                [name, Cell(label.text + DAMAGE_MARK * (method in damaged)), *cells]
            )
    return sections


def _with_best_in_bold(values: pd.Series, damaged: Sequence[str]) -> list[Cell]:
    """Values that print alike are bold alike. If the best is damaged, no other takes its place."""
    rivals = values.drop([ORIGINAL] * (values.name == "icat"), errors="ignore")
    best, rivals = decimal(rivals.max()), rivals.drop(list(damaged), errors="ignore")
    return [
        Cell(decimal(value), bold=method in rivals.index and decimal(value) == best)
        for method, value in values.items()
    ]


def comparison(results: Results) -> Table:
    return _beside(results, "comparison", "Overall scores beside those of Pluym (2023)", [OVERALL])


def comparison_domains(results: Results) -> Table:
    caption = "Scores in each domain beside those of Pluym (2023)"
    return _beside(results, "comparison_domains", caption, domains_of(results))


def _beside(results: Results, name: str, caption: str, domains: Sequence[str]) -> Table:
    results = results.published or results
    both = results.metrics.merge(results.printed, "left", KEYS, suffixes=("_ours", "_printed"))
    pairs = [(metric, source) for metric in SHOWN for source in ("ours", "printed")]
    sections: list[list[Row]] = [
        [
            [
                Cell(heading(domain)),
                *name_cells(results, row["model"], row["method"]),
                *(Cell(decimal(row[f"{metric}_{source}"])) for metric, source in pairs),
            ]
            for row in both[both["domain"] == domain].to_dict("records")
        ]
        for domain in domains
    ]
    columns = [Column(source, metric.upper()) for metric, source in pairs]
    return Table(
        name,
        caption,
        [Column("Domain", numeric=False), *NAME_COLUMNS, *columns],
        sections,
        [*run_notes(results), OF_PRINTED]
        if len(both)
        else ["Pluym (2023) prints no causal model."],
    )
