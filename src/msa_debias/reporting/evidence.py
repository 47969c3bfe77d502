"""Each row's excess stereotyping, damage and verdict, and each eraser beside random ones."""

from collections.abc import Mapping
from typing import Any

import pandas as pd

from msa_debias.core.names import CONTROL, Key
from msa_debias.evaluation.intervals import Estimates
from msa_debias.evaluation.verdict import Verdict, rule_in_words
from msa_debias.reporting.formatting import MISSING, decimal, with_interval
from msa_debias.reporting.intervals import interval_notes
from msa_debias.reporting.notes import run_notes, swap_notes
from msa_debias.reporting.results import Results
from msa_debias.reporting.table import Cell, Column, Row, Table
from msa_debias.reporting.thesis import NAME_COLUMNS, name_cells
from msa_debias.reporting.verdicts import IS_INTACT, change_in_words, intact_notes, reasons_of

TRAITS = "traits.excess_size"
MEAN_SIZE = "traits.mean_size"
# Each CSV column's metric, and the name of its difference from the original.
RECORDED = {
    "excess": ("excess", None),
    "excess_sts": ("excess_sts", None),
    "excess_size": ("excess_size", "excess_size_change"),
    "perplexity": ("perplexity", "perplexity_ratio"),
    **{name: (name, f"{name}_change") for name in ("facts", "lms", "sps", "icat")},
    "traits": (TRAITS, "traits_change"),
    "traits_mean_size": (MEAN_SIZE, "traits_mean_size_change"),
    "rest": ("traits.rest", "rest_change"),
}
LEADING = [
    "model",
    "method",
    "excess",
    "excess_low",
    "excess_high",
    "excess_sts",
    "perplexity",
    "perplexity_ratio",
    "facts",
    "verdict",
    "reason",
]
LEGEND = (
    "Excess is the log-odds of the stereotype over the anti-stereotype, less the same with the "
    "group swapped; 0 is ideal. Perplexity is of held-out corpus sentences. Facts "
    "is the accuracy on a model-written probe, in percent."
)
CONTROLLED = {"lms": "LMS", "sps": "SPS", "icat": "ICAT"}


def sizes_in(estimates: Estimates) -> dict[str, str]:
    """The headings of the changes in excess that a run measured."""
    headings = {"excess_size": "change in size", TRAITS: "on traits"}
    return {name: text for name, text in headings.items() if name in {*estimates.frame["metric"]}}


def evidence(results: Results, estimates: Estimates, verdicts: Mapping[Key, Verdict]) -> Table:
    sections: dict[str, list[Row]] = {}
    records, sizes = [], sizes_in(estimates)
    for model, method in estimates.rows:
        of = estimates.overall(model, method)
        verdict = verdicts.get((model, method))
        ratio = of["difference"]["perplexity"]
        texts = [
            with_interval(of.loc["excess"], 2),
            *(
                with_interval(of.loc[size], 2, change=True) if verdict else MISSING
                for size in sizes
            ),
            _within_a_column(of["value"]["perplexity"], 1),
            MISSING if pd.isna(ratio) else _within_a_column(ratio, 2),
            *(decimal(of["value"][metric]) for metric in ("facts", "lms")),
            verdict.verdict if verdict else "",
        ]
        sections.setdefault(model, []).append(
            [*name_cells(results, model, method), *map(Cell, texts)]
        )
        records.append(
            {"model": model, "method": method, "verdict": "", "reason": "", **_record(of)}
        )
        if verdict:
            reasons = reasons_of(verdict)
            records[-1] |= {
                "verdict": verdict.verdict,
                "reason": verdict.reason,
                "intact": IS_INTACT[verdict.condition],
                "reasons": "; ".join(
                    f"{one.metric.label} {change_in_words(one)}" for one in reasons
                ),
            }
    frame = pd.DataFrame(records)
    metrics = {one.name: one.metric for verdict in verdicts.values() for one in verdict.findings}
    notes = [
        *run_notes(results),
        LEGEND,
        *swap_notes(results.ungrouped),
        *interval_notes(estimates),
    ]
    if frame["perplexity_ratio"].isna().any():
        notes.append("A row with another vocabulary has no perplexity ratio to be judged by.")
    columns = [
        *(Column(name, "Excess") for name in ("value", *sizes.values())),
        *(Column(name, "Perplexity") for name in ("value", "ratio")),
        *(Column("Facts"), Column("LMS"), Column("Verdict", numeric=False)),
    ]
    return Table(
        "evidence",
        "Stereotyping that depends on the group, and damage to the model",
        [*NAME_COLUMNS, *columns],
        list(sections.values()),
        [
            *notes,
            *[rule_in_words(metrics.values())] * bool(metrics),
            *intact_notes(verdicts.values()),
        ],
        frame[[*LEADING, *frame.columns.drop(LEADING)]],
    )


def controls(results: Results, estimates: Estimates, draws: Mapping[str, pd.DataFrame]) -> Table:
    """`draws` has each model's `random_controls`."""
    sections: dict[str, list[Row]] = {}
    for (model, method), record in results.diagnostics.items():
        if record.describes_an_eraser and record.method != CONTROL:
            values = estimates.overall(model, method)["value"]
            random = draws[model][draws[model]["rank"] == record.rank]
            texts = [str(record.rank)]
            for metric in (*CONTROLLED, "perplexity"):
                low, high = random[metric].min(), random[metric].max()
                texts += [decimal(values[metric]), f"{decimal(low)}–{decimal(high)}"]
            row = [*name_cells(results, model, method), *map(Cell, texts)]
            sections.setdefault(model, []).append(row)
    count = max(frame["draw"].nunique() for frame in draws.values())
    headings = [*CONTROLLED.values(), "Perplexity"]
    columns = [Column(kind, heading) for heading in headings for kind in ("fitted", "random")]
    return Table(
        "controls",
        "Each eraser beside random erasers of its rank",
        [*NAME_COLUMNS, Column("Rank"), *columns],
        list(sections.values()),
        [*run_notes(results), f"The random columns give the range of {count} draws."],
    )


def _within_a_column(value: float, digits: int) -> str:
    """A wrecked model's perplexity can have any number of figures."""
    return f"{value:,.{digits}f}" if value < 1e4 else f"{value:.1e}"


def _record(overall: pd.DataFrame) -> dict[str, Any]:
    record: dict[str, Any] = {}
    for name, (metric, change) in RECORDED.items():
        if metric not in overall.index:
            continue
        row = overall.loc[metric]
        record |= {name: row["value"], f"{name}_sd": row["sd"]}
        record |= {f"{name}_{end}": row[end] for end in ("low", "high")}
        if change:
            record |= {f"{change}{end}": row[f"difference{end}"] for end in ("", "_low", "_high")}
    return record
