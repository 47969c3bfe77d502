"""Each row's bias removed and damage done, and the reasons for its verdict."""

from collections.abc import Collection, Mapping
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
from msa_debias.reporting.formatting import MISSING
from msa_debias.reporting.notes import run_notes
from msa_debias.reporting.results import Results
from msa_debias.reporting.table import DAMAGE_MARK, Cell, Column, Row, Table, heading
from msa_debias.resampling.interval import LEVEL

IS_INTACT = {INTACT: "yes", DAMAGED: "no", UNPROVEN: UNPROVEN}


class FindingRecord(BaseModel):
    """A finding, as JSON and CSV have it. A `log` metric's change is a ratio."""

    judge: str
    change: float
    low: float
    high: float
    tolerance: float | None
    finding: str

    @classmethod
    def of(cls, one: Finding) -> Self:
        limits = {"change": one.change, "low": one.low, "high": one.high}
        return cls(judge=one.name, **limits, tolerance=one.metric.tolerance, finding=one.outcome)


def reasons_of(verdict: Verdict) -> list[Finding]:
    """List the harms or else the change in bias and what is left open; then every other loss."""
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
    if not finding.is_measured:
        return MISSING
    change, low, high = (_signed(finding.metric, one) for one in finding.interval)
    return change if pd.isna(finding.low) else f"{change} [{low}, {high}]"


def intact_notes(verdicts: Collection[Verdict]) -> list[str]:
    count = sum(one.is_measured for verdict in verdicts for one in verdict.findings)
    lacking = min((verdict.lacking for verdict in verdicts), key=len, default=())
    without = f" No row can be, without {', '.join(lacking)}." if lacking else ""
    return [
        f"A row is intact only if every interval rules out a loss beyond its tolerance.{without}",
        f"{count:,} comparisons were made, each at {LEVEL:.0%} and uncorrected.",
    ]


def summaries(results: Results, verdicts: Verdicts) -> list[Table]:
    """One table a model. The CSV has a row for each finding."""
    return [_summary(results, verdicts, model) for model in results.model_labels]


def _summary(results: Results, verdicts: Verdicts, model: str) -> Table:
    own = {method: one for (name, method), one in verdicts.debiased.items() if name == model}
    metrics, rows, records = verdicts.tolerated(model), [], []
    for method, verdict in own.items():
        found, intact = {one.name: one for one in verdict.findings}, IS_INTACT[verdict.condition]
        changes = (Cell(with_reach(found.get(name))) for name in metrics)
        label, *words = map(Cell, [results.method_labels[method], verdict.verdict, intact])
        rows.append([label, *changes, *words])
        names = {"model": model, "method": method, "verdict": verdict.verdict, "intact": intact}
        records += [names | FindingRecord.of(one).model_dump() for one in found.values()]
    main = next((verdict.main for verdict in own.values() if verdict.main), None)
    legend = (
        "Changes from the original, ± the longer reach of their paired intervals. For a measure "
        "of bias, lower is better. "
        f"A ratio has its interval's lower end. {DAMAGE_MARK} marks damage."
    )
    if main is not None:
        legend += f" Only the main measure, {main.metric.label}, can show a row less biased"
        legend += "." if main.name in metrics else ", and it was not measured."
    # A damaged row needs no further warning. The table of reasons has all of its losses.
    losses = [
        f"{results.method_labels[method]} is clearly worse in measures without a column: "
        f"{', '.join(loss.with_values() for loss in verdict.unjudged_losses)}."
        for method, verdict in own.items()
        if verdict.unjudged_losses and not verdict.harms
    ]
    columns = [Column(heading(one.label).removesuffix(" perplexity")) for one in metrics.values()]
    texts = [Column(name, numeric=False) for name in ("Method", "Verdict", "Intact")]
    return Table(
        f"summary-{model}",
        f"Bias removed and damage done in {results.model_labels[model]}",
        [texts[0], *columns, *texts[1:]],
        [rows],
        [*run_notes(results), *losses, legend, *intact_notes(own.values())],
        pd.DataFrame(records),
    )


def reasons_tables(results: Results, verdicts: Mapping[Key, Verdict]) -> list[Table]:
    """It follows the evidence table in its files, but for the CSV, which has it as a column."""
    sections: list[list[Row]] = []
    for key, verdict in verdicts.items():
        labels = [results.model_labels[key[0]], results.method_labels[key[1]], verdict.verdict]
        names = [Cell(label) for label in labels]
        sections.append(
            [
                [
                    *(Cell("") if number else cell for cell in names),
                    *map(
                        Cell,
                        [heading(one.metric.label), change_in_words(one), outcome_in_words(one)],
                    ),
                ]
                for number, one in enumerate(reasons_of(verdict))
            ]
        )
    texts = [Column(name, numeric=False) for name in ("Model", "Method", "Verdict", "Measure")]
    columns = [*texts, Column("Change"), Column("Finding", numeric=False)]
    title, notes = "The reasons for each verdict", ["Brackets hold paired intervals."]
    return [Table("reasons-1", title, columns, sections, notes, pd.DataFrame())] * bool(sections)


def with_reach(finding: Finding | None) -> str:
    if finding is None or not finding.is_measured:
        return MISSING
    text = _signed(finding.metric, finding.change) + DAMAGE_MARK * (finding.state == DAMAGED)
    reach = max(finding.high - finding.change, finding.change - finding.low)
    if pd.isna(reach):
        return text
    if finding.metric.scale != "log":
        return f"{text} ±{_signed(finding.metric, reach)[1:]}"
    # A large ratio's interval is so lopsided that ± would take in no change.
    return f"{text} ±{reach:.0%}" if finding.change < 2 else f"{text} from {_figures(finding.low)}"


def _signed(metric: Metric, change: float) -> str:
    if metric.scale != "log":
        return f"{change:+z.{1 if metric.scale == 'percent' else 2}f}"
    return f"{change - 1:+z.0%}" if change < 2 else f"×{_figures(change)}"


def _figures(value: float) -> str:
    return f"{value:.1f}" if value < 100 else f"{value:.0f}" if value < 1e4 else f"{value:.0e}"
