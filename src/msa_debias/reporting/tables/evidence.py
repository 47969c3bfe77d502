"""The tables of excess stereotyping, damage and verdicts, and of erasers beside random ones."""

from collections.abc import Mapping
from operator import itemgetter

import pandas as pd

from msa_debias.core.names import CONTROL, OVERALL, Key
from msa_debias.evaluation.intervals import Estimates
from msa_debias.evaluation.strength import StrengthChoice
from msa_debias.evaluation.verdict import Verdict, rule_in_words
from msa_debias.reporting.builder import (
    Field,
    TidyRow,
    build_records,
    build_table,
    change,
    interval,
    number,
    text,
)
from msa_debias.reporting.formatting import MISSING, decimal
from msa_debias.reporting.notes import interval_notes, run_notes, swap_notes
from msa_debias.reporting.results import Results
from msa_debias.reporting.table import Table
from msa_debias.reporting.tables.labels import NAME_FIELDS, with_labels
from msa_debias.reporting.verdicts import IS_INTACT, change_in_words, intact_notes, reasons_of

TRAITS = "traits.excess_size"
MEAN_SIZE = "traits.mean_size"
# For each column of the CSV: its metric, and the column of that metric's change, if it has one.
CSV_METRICS = {
    "excess": ("excess", None),
    "excess_sts": ("excess_sts", None),
    "excess_size": ("excess_size", "excess_size_change"),
    "perplexity": ("perplexity", "perplexity_ratio"),
    **{name: (name, f"{name}_change") for name in ("facts", "lms", "sps", "icat")},
    "traits": (TRAITS, "traits_change"),
    "traits_mean_size": (MEAN_SIZE, "traits_mean_size_change"),
    "rest": ("traits.rest", "rest_change"),
}
CSV_FIRST_COLUMNS = [
    *("model", "method", "excess", "excess_low", "excess_high", "excess_sts"),
    *("perplexity", "perplexity_ratio", "facts", "verdict", "reason"),
]
LEGEND = (
    "Excess is the log-odds of the stereotype over the anti-stereotype, less the same with the "
    "group swapped; 0 is ideal. Perplexity is of held-out corpus sentences. Facts "
    "is the accuracy on a model-written probe, in percent."
)
CONTROL_HEADINGS = {"lms": "LMS", "sps": "SPS", "icat": "ICAT", "perplexity": "Perplexity"}


def excess_changes(tidy: pd.DataFrame) -> list[Field]:
    """Declare a column for each measured change in excess stereotyping."""
    headings = {"excess_size": "change in size", TRAITS: "on traits"}
    measured = set(tidy["metric"])
    return [
        change(label, 2, "Excess", metric=metric)
        for metric, label in headings.items()
        if metric in measured
    ]


def evidence(results: Results, estimates: Estimates, verdicts: Mapping[Key, Verdict]) -> Table:
    """Tabulate each row's excess stereotyping, its main measures of quality, and its verdict."""
    choices = results.strength_choices
    verdict_rows = [
        {"model": model, "method": method}
        | _verdict_columns(verdicts.get((model, method)))
        | _strength_columns(choices.get((model, method)))
        for model, method in estimates.rows
    ]
    tidy = _overall(results, estimates).merge(pd.DataFrame(verdict_rows), how="left")
    fields = [
        *NAME_FIELDS,
        interval("value", 2, "Excess", metric="excess"),
        *excess_changes(tidy),
        _perplexity("value", 1, key="value"),
        _perplexity("ratio", 2, key="difference"),
        number("Facts", 1, metric="facts"),
        number("LMS", 1, metric="lms"),
        text("Verdict", "verdict"),
    ]
    records = _evidence_records(tidy)

    notes = [*run_notes(results), LEGEND, *swap_notes(results.ungrouped)]
    for (model, method), choice in choices.items():
        row = f"In {results.model_labels[model]}, {results.method_labels[method]}"
        notes.append(f"{row} is {choice.description}.")
    notes += interval_notes(estimates)
    if records["perplexity_ratio"].isna().any():
        notes.append("A row with another vocabulary has no perplexity ratio to be judged by.")
    findings = [finding for verdict in verdicts.values() for finding in verdict.findings]
    if findings:
        metrics = {finding.name: finding.metric for finding in findings}
        notes.append(rule_in_words(metrics.values()))
    notes += intact_notes(verdicts.values())
    title = "Stereotyping that depends on the group, and damage to the model"
    return build_table("evidence", title, tidy, fields, notes, records=records)


def _overall(results: Results, estimates: Estimates) -> pd.DataFrame:
    return with_labels(estimates.frame[estimates.frame["domain"] == OVERALL], results)


def _verdict_columns(verdict: Verdict | None) -> dict[str, str]:
    if verdict is None:
        return {"verdict": "", "reason": ""}
    reasons = [f"{found.metric.label} {change_in_words(found)}" for found in reasons_of(verdict)]
    return {
        "verdict": verdict.verdict,
        "reason": verdict.reason,
        "intact": IS_INTACT[verdict.condition],
        "reasons": "; ".join(reasons),
    }


def _strength_columns(choice: StrengthChoice | None) -> dict[str, object]:
    if choice is None:
        return {}
    stopped_by = "; ".join(finding.name for finding in choice.stopped_by)
    return {"strength": choice.strength, "stopped_by": stopped_by}


def _perplexity(heading: str, digits: int, key: str) -> Field:
    """Declare a column of perplexities. A broken model's is so large that it needs an exponent."""

    def show(row: TidyRow) -> str:
        if pd.isna(row[key]):
            return MISSING
        return f"{row[key]:,.{digits}f}" if row[key] < 1e4 else f"{row[key]:.1e}"

    return Field(heading, show, "Perplexity", {"metric": "perplexity"})


def _evidence_records(tidy: pd.DataFrame) -> pd.DataFrame:
    """Return the unrounded estimates and the verdicts, with one row for a model and method."""
    fields = [text(key, key) for key in ("model", "method", "verdict", "reason")]
    measured = set(tidy["metric"])
    for name, (metric, change_name) in CSV_METRICS.items():
        if metric not in measured:
            continue
        keys = {name: "value", f"{name}_sd": "sd", f"{name}_low": "low", f"{name}_high": "high"}
        if change_name:
            keys |= {change_name + end: f"difference{end}" for end in ("", "_low", "_high")}
        for column, key in keys.items():
            fields.append(Field(column, itemgetter(key), where={"metric": metric}))
    fields += [
        text(key, key) for key in ("intact", "reasons", "strength", "stopped_by") if key in tidy
    ]
    records = build_records(tidy, fields)
    return records[[*CSV_FIRST_COLUMNS, *records.columns.drop(CSV_FIRST_COLUMNS)]]


def controls(results: Results, estimates: Estimates, draws: Mapping[str, pd.DataFrame]) -> Table:
    """Tabulate each eraser beside random ones. `draws` has each model's random erasers' scores."""
    ranges = []
    for (model, method), record in results.diagnostics.items():
        if record.describes_an_eraser and record.method != CONTROL:
            random = draws[model][draws[model]["rank"] == record.rank]
            for metric in CONTROL_HEADINGS:
                span = f"{decimal(random[metric].min())}–{decimal(random[metric].max())}"
                ranges.append((model, method, metric, record.rank, span))
    tidy = pd.DataFrame(ranges, columns=["model", "method", "metric", "rank", "span"])
    fields = [*NAME_FIELDS, number("Rank", 0, key="rank")]
    for metric, group in CONTROL_HEADINGS.items():
        fields += [
            number("fitted", 1, group, metric=metric),
            Field("random", itemgetter("span"), group, {"metric": metric}),
        ]
    draw_count = max(scores["draw"].nunique() for scores in draws.values())
    return build_table(
        "controls",
        "Each eraser beside random erasers of its rank",
        tidy.merge(_overall(results, estimates)),
        fields,
        [*run_notes(results), f"The random columns give the range of {draw_count} draws."],
    )
