"""How each row was made, and what each eraser removed."""

from msa_debias.reporting.formatting import decimal
from msa_debias.reporting.notes import run_notes, training_notes
from msa_debias.reporting.results import Results
from msa_debias.reporting.table import Cell, Column, Row, Table
from msa_debias.reporting.thesis import NAME_COLUMNS, name_cells


def settings(results: Results) -> Table:
    """A method that was made alike for all models is described once. Otherwise they are named."""
    variants: dict[str, dict[str, list[str]]] = {}
    for (model, method), record in results.diagnostics.items():
        variants.setdefault(method, {}).setdefault(record.description, []).append(model)
    sections = []
    for method, models_by_description in variants.items():
        for description, models in models_by_description.items():
            label = results.method_labels[method]
            if len(models_by_description) > 1:
                label += f" ({', '.join(results.model_labels[model] for model in models)})"
            ranks = [
                f"{record.rank} of {record.width} in {results.model_labels[model]}"
                for model in models
                if (record := results.diagnostics[model, method]).describes_an_eraser
            ]
            text = f"{description}; rank {', '.join(ranks)}" if ranks else description
            sections.append([[Cell(label), Cell(text)]])
    columns = [Column(name, numeric=False) for name in ("Method", "Settings")]
    notes = [*filter(None, [results.data.note]), *training_notes(results)]
    return Table("settings", "The settings of each method", columns, sections, notes)


RATES = {
    "probe_before": Column("before", "Probe"),
    "probe_after": Column("after", "Probe"),
    "probe_after_all": Column("after all", "Probe"),
    "majority_rate": Column("rate", "Majority"),
    "majority_error": Column("s.e.", "Majority"),
}
LEGEND = (
    "Probe values are a linear SVM's balanced accuracy on held-out sentences, in percent: before "
    "any projector, after the attribute's own, and after all of them. Nearer to the majority "
    "rate is better. The standard error is that of guessing on so many held-out rows."
)


def erasers(results: Results) -> Table:
    sections: dict[str, list[Row]] = {}
    for (model, method), record in results.diagnostics.items():
        for attribute, report in record.attributes.items():
            sections.setdefault(model, []).append(
                [
                    *name_cells(results, model, method),
                    Cell(attribute),
                    Cell(str(len(report.groups))),
                    Cell(str(report.rank)),
                    *(Cell(decimal(100 * getattr(report, key))) for key in RATES),
                ]
            )
    sizes = [Column("Attribute", numeric=False), Column("Groups"), Column("Rank")]
    return Table(
        "erasers",
        "Rank removed and probe accuracy for each attribute",
        [*NAME_COLUMNS, *sizes, *RATES.values()],
        list(sections.values()),
        [*run_notes(results), LEGEND],
    )
