"""Our values beside those that the thesis prints."""

from collections.abc import Sequence
from typing import Annotated

import pandas as pd
from pydantic import BaseModel, Field

from msa_debias.core.errors import InputError
from msa_debias.core.files import StrPath
from msa_debias.core.names import OVERALL
from msa_debias.core.settings import SomeNames
from msa_debias.core.validation import read_checked
from msa_debias.tables.notes import run_notes
from msa_debias.tables.render import Cell, Column, Row, Table
from msa_debias.tables.results import Results
from msa_debias.tables.thesis import NAME_COLUMNS, SHOWN, decimal, domains_of, heading, name_cells

KEYS = ["model", "method", "domain"]
LEGEND = (
    "Printed values are those of Pluym (2023), whose original rows match StereoSet dev averaged "
    "over terms; scores on other examples are not comparable. A dash means that none is printed."
)


class _Printed(BaseModel):
    domains: SomeNames
    values: dict[
        str, dict[str, list[Annotated[list[float | None], Field(min_length=3, max_length=3)]]]
    ]


def read_printed(path: StrPath) -> pd.DataFrame:
    """A tidy table of `resources/printed.yaml`."""
    document = read_checked(_Printed, path)
    for model, methods in document["values"].items():
        for method in (
            name for name, own in methods.items() if len(own) != len(document["domains"])
        ):
            raise InputError(f"{path}, values.{model}.{method}: give one entry for each domain.")
    rows = [
        (model, method, domain, *values)
        for model, methods in document["values"].items()
        for method, triples in methods.items()
        for domain, values in zip(document["domains"], triples, strict=True)
    ]
    return pd.DataFrame(rows, columns=[*KEYS, *SHOWN])


def comparison(results: Results) -> Table:
    return _beside(results, "comparison", "Overall scores beside the printed ones", [OVERALL])


def comparison_domains(results: Results) -> Table:
    caption = "Scores in each domain beside the printed ones"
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
        [*run_notes(results), LEGEND] if len(both) else ["Pluym (2023) prints no causal model."],
    )
