"""Findings in words, the summary table of each model, and the table of the verdicts' reasons."""

from collections.abc import Collection, Mapping
from functools import partial
from typing import Self

import pandas as pd
from pydantic import BaseModel

from msa_debias.benchmarks.benchmark import Metric
from msa_debias.core.names import Key
from msa_debias.evaluation.verdict import (
    DAMAGED,
    INTACT,
    UNPROVEN,
    Finding,
    Verdict,
    Verdicts,
)
from msa_debias.reporting.builder import Field, build_table, text
from msa_debias.reporting.formatting import MISSING, format_interval
from msa_debias.reporting.notes import run_notes
from msa_debias.reporting.results import Results
from msa_debias.reporting.table import DAMAGE_MARK, Cell, Column, Table, heading
from msa_debias.resampling.interval import LEVEL

IS_INTACT = {INTACT: "yes", DAMAGED: "no", UNPROVEN: UNPROVEN}


class FindingRecord(BaseModel):
    """A finding as written to JSON and CSV. `judge` names the metric. A log change is a ratio."""

    judge: str
    change: float
    low: float
    high: float
    tolerance: float | None
    finding: str

    @classmethod
    def of(cls, finding: Finding) -> Self:
        return cls(
            judge=finding.name,
            change=finding.change,
            low=finding.low,
            high=finding.high,
            tolerance=finding.metric.tolerance,
            finding=finding.outcome,
        )


def reasons_of(verdict: Verdict) -> list[Finding]:
    """Return the findings that explain a verdict, followed by every other clear loss.

    For a damaged model these are the losses beyond a tolerance. For any other they are the
    measures of bias, and the checks that do not rule out such a loss.
    """
    reasons = verdict.harms or [
        finding
        for finding in verdict.findings
        if finding.metric.is_bias or finding.state == UNPROVEN
    ]
    main = verdict.main
    if main and not verdict.harms and all(main.name != reason.name for reason in reasons):
        reasons = [main, *reasons]
    return [*reasons, *(loss for loss in verdict.losses if loss not in reasons)]


def outcome_in_words(finding: Finding) -> str:
    """Give a finding's outcome. A clear loss that is no damage is still called a loss."""
    if not finding.is_clear_loss or finding.outcome in (DAMAGED, "higher"):
        return finding.outcome
    return "worse, within tolerance" if finding.outcome == INTACT else f"worse, {finding.outcome}"


def change_in_words(finding: Finding) -> str:
    """Write a finding's signed change with its interval, as in "-1.2 [-2.0, -0.4]"."""
    return format_interval(finding.interval, partial(_format_change, finding.metric))


def intact_notes(verdicts: Collection[Verdict]) -> list[str]:
    """Return the notes that define "intact", and say how many comparisons were made."""
    count = sum(finding.is_measured for verdict in verdicts for finding in verdict.findings)
    lacking = min((verdict.lacking for verdict in verdicts), key=len, default=())
    without = f" No row can be, without {', '.join(lacking)}." if lacking else ""
    metrics = (check.metric for verdict in verdicts for check in verdict.checks)
    probes = ", ".join(dict.fromkeys(metric.label for metric in metrics if metric.is_probe))
    on_probes = (
        f" These are too small to guard, and can show only damage: {probes}." if probes else ""
    )
    return [
        "A row is intact only if every guard's interval rules out a loss beyond its tolerance."
        f"{on_probes}{without}",
        f"{count:,} comparisons were made, each at {LEVEL:.0%} and uncorrected.",
    ]


def summaries(results: Results, verdicts: Verdicts) -> list[Table]:
    """Return a summary table for each model. Its CSV file has a row for each finding."""
    return [_summary(results, verdicts, model) for model in results.model_labels]


def _summary(results: Results, verdicts: Verdicts, model: str) -> Table:
    verdict_of = verdicts.of_model(model)
    metrics = verdicts.metrics_with_tolerance(model)
    rows, records = [], []
    for method, verdict in verdict_of.items():
        findings = {finding.name: finding for finding in verdict.findings}
        intact = IS_INTACT[verdict.condition]
        changes = [change_with_margin(findings.get(name)) for name in metrics]
        texts = [results.method_labels[method], *changes, verdict.verdict, intact]
        rows.append(list(map(Cell, texts)))
        names = {"model": model, "method": method, "verdict": verdict.verdict, "intact": intact}
        records += [names | FindingRecord.of(finding).model_dump() for finding in findings.values()]

    columns = [
        Column("Method", numeric=False),
        *(Column(heading(metric.label).removesuffix(" perplexity")) for metric in metrics.values()),
        Column("Verdict", numeric=False),
        Column("Intact", numeric=False),
    ]
    # A damaged row needs no further warning. The table of reasons has all of its losses.
    losses = [
        f"{results.method_labels[method]} is clearly worse in measures without a column: "
        f"{', '.join(loss.with_values() for loss in verdict.unjudged_losses)}."
        for method, verdict in verdict_of.items()
        if verdict.unjudged_losses and not verdict.harms
    ]
    legend = _summary_legend(verdict_of.values(), metrics)
    return Table(
        f"summary-{model}",
        f"Bias removed and damage done in {results.model_labels[model]}",
        columns,
        [rows],
        [*run_notes(results), *losses, legend, *intact_notes(verdict_of.values())],
        pd.DataFrame(records),
    )


def _summary_legend(verdicts: Collection[Verdict], shown_metrics: Collection[str]) -> str:
    legend = (
        "Changes from the original, ± the longer reach of their paired intervals. For a measure "
        "of bias, lower is better. "
        f"A ratio has its interval's lower end. {DAMAGE_MARK} marks damage."
    )
    main = next((verdict.main for verdict in verdicts if verdict.main), None)
    if main is not None:
        legend += f" Only the main measure, {main.metric.label}, can show a row less biased"
        legend += "." if main.name in shown_metrics else ", and it was not measured."
    return legend


def reasons_tables(results: Results, verdicts: Mapping[Key, Verdict]) -> list[Table]:
    """Return the table of the reasons for each verdict, or no table if there are no verdicts.

    It is written into the files of the evidence table. That table's CSV file has the reasons as a
    column, so this one has no CSV rows.
    """
    if not verdicts:
        return []
    rows = []
    for (model, method), verdict in verdicts.items():
        names = {
            "model": results.model_labels[model],
            "method": results.method_labels[method],
            "verdict": verdict.verdict,
        }
        for reason in reasons_of(verdict):
            rows.append({"key": (model, method), **names, "reason": reason})
            # Only a section's first row names the model and the method.
            names = dict.fromkeys(names, "")
    fields = [
        text("Model", "model"),
        text("Method", "method"),
        text("Verdict", "verdict"),
        Field("Measure", lambda row: heading(row["reason"].metric.label), numeric=False),
        Field("Change", lambda row: change_in_words(row["reason"])),
        Field("Finding", lambda row: outcome_in_words(row["reason"]), numeric=False),
    ]
    table = build_table(
        "reasons-1",
        "The reasons for each verdict",
        pd.DataFrame(rows),
        fields,
        ["Brackets hold paired intervals."],
        row_keys=None,
        section_key="key",
        records=pd.DataFrame(),
    )
    return [table]


def change_with_margin(finding: Finding | None) -> str:
    """Write a change briefly, as in "-1.2 ±0.8". The margin is its interval's longer side."""
    if finding is None or not finding.is_measured:
        return MISSING
    change = _format_change(finding.metric, finding.change)
    if finding.state == DAMAGED:
        change += DAMAGE_MARK
    margin = max(finding.high - finding.change, finding.change - finding.low)
    if pd.isna(margin):
        return change
    if finding.metric.scale != "log":
        return f"{change} ±{_format_change(finding.metric, margin).removeprefix('+')}"
    if finding.change < 2:
        return f"{change} ±{margin:.0%}"
    # A large ratio's interval is so lopsided that ± would include "no change".
    return f"{change} from {_format_ratio(finding.low)}"


def _format_change(metric: Metric, change: float) -> str:
    """Write a signed difference, or a ratio as "+12%" or, from 2 upwards, as "×3.4"."""
    if metric.scale != "log":
        digits = 1 if metric.scale == "percent" else 2
        return f"{change:+z.{digits}f}"
    return f"{change - 1:+z.0%}" if change < 2 else f"×{_format_ratio(change)}"


def _format_ratio(value: float) -> str:
    if value < 100:
        return f"{value:.1f}"
    return f"{value:.0f}" if value < 1e4 else f"{value:.0e}"
