"""How each row was made, which would crowd the other tables' notes."""

import textwrap

import pandas as pd

from msa_debias.tables.render import Cell, Column, Row, Table
from msa_debias.tables.results import Results

LINE_CHARACTERS = 80


def settings(results: Results) -> Table:
    """A method that was made alike for all models is described once."""
    ranks: dict[tuple[str, str], list[str]] = {}
    for (model, method), record in results.diagnostics.items():
        own = ranks.setdefault((method, record["budget"]), [])
        if "rank" in record:
            own.append(f"{record['rank']} of {record['width']} in {results.model_labels[model]}")
    texts = [
        (results.method_labels[method], f"{budget}{'; rank ' * bool(own)}{', '.join(own)}")
        for (method, budget), own in ranks.items()
    ]
    sections: list[list[Row]] = [
        [
            [Cell("" if number else label), Cell(line)]
            for number, line in enumerate(
                textwrap.wrap(text, LINE_CHARACTERS, break_on_hyphens=False)
            )
        ]
        for label, text in texts
    ]
    columns = [Column(name, numeric=False) for name in ("Method", "Settings")]
    notes = list(filter(None, [results.data["note"], "provenance.json has every value."]))
    records = pd.DataFrame(texts, columns=[column.heading for column in columns])
    return Table("settings", "The settings of each method", columns, sections, notes, records, 1.2)
