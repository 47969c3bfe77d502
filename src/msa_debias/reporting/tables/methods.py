"""The tables of each method's settings, and of what each eraser removed."""

from collections.abc import Sequence

import pandas as pd

from msa_debias.reporting.builder import build_table, number, text
from msa_debias.reporting.notes import run_notes, training_notes, user_notes
from msa_debias.reporting.results import Results
from msa_debias.reporting.table import Table
from msa_debias.reporting.tables.labels import NAME_FIELDS, with_labels

# The heading and the group of each share that an eraser's diagnostics record.
PROBE_RATES = {
    "probe_before": ("before", "Probe"),
    "probe_after": ("after", "Probe"),
    "probe_after_all": ("after all", "Probe"),
    "majority_rate": ("rate", "Majority"),
    "majority_error": ("s.e.", "Majority"),
}
PROBE_NOTE = (
    "Probe values are a linear SVM's balanced accuracy on held-out sentences, in percent: before "
    "any projector, after the attribute's own, and after all of them. Nearer to the majority "
    "rate is better. The standard error is that of guessing on so many held-out rows."
)


def settings(results: Results) -> Table:
    """Tabulate each method's settings. The models are named only if their settings differ."""
    variants: dict[str, dict[str, list[str]]] = {}
    for (model, method), record in results.diagnostics.items():
        variants.setdefault(method, {}).setdefault(record.description, []).append(model)
    rows = []
    for method, models_by_description in variants.items():
        for description, models in models_by_description.items():
            label = results.method_labels[method]
            if len(models_by_description) > 1:
                label += f" ({', '.join(results.model_labels[model] for model in models)})"
            rows.append((label, description + _ranks_removed(results, models, method)))
    return build_table(
        "settings",
        "The settings of each method",
        pd.DataFrame(rows, columns=["label", "description"]),
        [text("Method", "label"), text("Settings", "description")],
        [*user_notes(results.data.note), *training_notes(results)],
        row_keys=None,
        section_key="label",
    )


def _ranks_removed(results: Results, models: Sequence[str], method: str) -> str:
    """Return the end of an eraser's description, which gives its rank in each model."""
    ranks = []
    for model in models:
        record = results.diagnostics[model, method]
        if record.describes_an_eraser:
            ranks.append(f"{record.rank} of {record.width} in {results.model_labels[model]}")
    return f"; rank {', '.join(ranks)}" if ranks else ""


def erasers(results: Results) -> Table:
    """Tabulate the rank that each eraser removed for an attribute, and what a probe finds."""
    rows = []
    for (model, method), record in results.diagnostics.items():
        for attribute, report in record.attributes.items():
            percents = [100 * getattr(report, rate) for rate in PROBE_RATES]
            rows.append((model, method, attribute, len(report.groups), report.rank, *percents))
    columns = ["model", "method", "attribute", "groups", "rank", *PROBE_RATES]
    return build_table(
        "erasers",
        "Rank removed and probe accuracy for each attribute",
        with_labels(pd.DataFrame(rows, columns=columns), results),
        [
            *NAME_FIELDS,
            text("Attribute", "attribute"),
            number("Groups", 0, key="groups"),
            number("Rank", 0, key="rank"),
            *(number(label, 1, group, key=rate) for rate, (label, group) in PROBE_RATES.items()),
        ],
        [*run_notes(results), PROBE_NOTE],
        row_keys=None,
    )
