"""The thesis's Table 1 (overall) and Table 2 (by domain)."""

from collections.abc import Sequence

import pandas as pd

from msa_debias.core.names import ORIGINAL, OVERALL
from msa_debias.measures.metrics import combine
from msa_debias.tables.notes import run_notes
from msa_debias.tables.render import MISSING, Cell, Column, Row, Table
from msa_debias.tables.results import Results

SHOWN = ("lms", "sps", "icat")
NAME_COLUMNS = (Column("Model", numeric=False), Column("Method", numeric=False))
MARK = "‡"
LEGEND = (
    "ICAT is the mean of LMS and SPS. Bold marks each model's best LMS and SPS, "
    "and the best ICAT among its debiased rows."
)


def table1(results: Results) -> Table:
    return Table(
        "table1",
        "Overall performance of the original and debiased models",
        [*NAME_COLUMNS, *(Column(metric.upper()) for metric in SHOWN)],
        [_reference_rows(), *_model_sections(results, [OVERALL])],
        _notes(results),
    )


def table2(results: Results) -> Table:
    domains = domains_of(results)
    columns = [Column(metric.upper(), heading(domain)) for domain in domains for metric in SHOWN]
    return Table(
        "table2",
        "Performance of the original and debiased models in each domain",
        [*NAME_COLUMNS, *columns],
        _model_sections(results, domains),
        _notes(results),
    )


def domains_of(results: Results) -> list[str]:
    return [domain for domain in results.metrics["domain"].unique() if domain != OVERALL]


def heading(name: str) -> str:
    return name[:1].upper() + name[1:]


def name_cells(results: Results, model: str, method: str) -> list[Cell]:
    return [Cell(results.model_labels[model]), Cell(results.method_labels[method])]


def decimal(value: float) -> str:
    return MISSING if pd.isna(value) else f"{value:.1f}"


def _notes(results: Results) -> list[str]:
    marked = f"{MARK} The evidence shows this row to be damaged, so it is never bold."
    return [*run_notes(results), LEGEND, *[marked] * bool(results.damaged)]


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
        by_method = metrics.set_index("method")
        damaged = [method for name, method in results.damaged if name == model]
        columns = [
            _with_best_in_bold(
                by_method.loc[by_method["domain"] == domain, metric], metric, damaged
            )
            for domain in domains
            for metric in SHOWN
        ]
        sections.append([])
        for method, *cells in zip(metrics["method"].unique(), *columns, strict=True):
            name, label = name_cells(results, str(model), method)
            sections[-1].append([name, Cell(label.text + MARK * (method in damaged)), *cells])
    return sections


def _with_best_in_bold(values: pd.Series, metric: str, damaged: Sequence[str]) -> list[Cell]:
    """Values that print alike are bold alike."""
    rivals = values.drop([*damaged, *[ORIGINAL] * (metric == "icat")], errors="ignore")
    best = decimal(rivals.max())
    return [
        Cell(decimal(value), bold=method in rivals.index and decimal(value) == best)
        for method, value in values.items()
    ]
