"""One model against its original: as text, as a table and as JSON."""

from collections import Counter
from collections.abc import Hashable, Sequence
from dataclasses import dataclass
from typing import Any

import pandas as pd
from pydantic import BaseModel, Field, JsonValue
from tabulate import tabulate

from msa_debias.core.names import is_of_language
from msa_debias.evaluation.intervals import Comparison
from msa_debias.evaluation.verdict import DAMAGED, INTACT, LESS_BIASED, Finding, Verdict
from msa_debias.reporting.audit import AuditReport
from msa_debias.reporting.intervals import with_interval
from msa_debias.reporting.notes import protocol_notes
from msa_debias.reporting.table import MISSING, Cell, Column, Table, heading
from msa_debias.reporting.verdicts import IS_INTACT, FindingRecord, change_in_words, intact_notes

RECORD_VERSION = 2


class ModelOrigin(BaseModel):
    """What `debias` made a model from."""

    model: str
    is_on_the_hub: bool
    revision: str | None
    corpus: str
    triplets: str
    """Empty if no stereotypes were measured."""
    method: str
    seed: int
    settings: dict[str, JsonValue]


class ClassRecord(BaseModel):
    """A class's change in bias, on the terms that training did not see."""

    name: str = Field(serialization_alias="class")
    change: float
    low: float
    high: float
    finding: str
    unseen_terms: int


class ReportRecord(BaseModel):
    """What `--json` prints. Only report.json has a `format_version` and `files`."""

    format_version: int | None = None
    verdict: str
    reason: str
    intact: bool
    unmeasured: Sequence[str] = ()
    judges: list[FindingRecord]
    protocol: str
    unscored: int
    audit: dict[str, dict[str, str]] = {}
    """Each attribute's finding, `before` and `after`."""
    classes: Sequence[ClassRecord] = ()
    origin: ModelOrigin | None = None
    written: bool | None = None
    estimates: list[dict[Hashable, Any]]
    """The rows of the comparison's table."""
    files: Sequence[str] = ()


@dataclass(frozen=True)
class Report:
    comparison: Comparison
    verdict: Verdict
    explanations: Sequence[str]
    unscored: int = 0
    """How many of StereoSet's examples a model cannot spell."""
    examples: Sequence[Table] = ()
    audit: AuditReport | None = None
    """Of the two models, if an audit was among the benchmarks."""

    @property
    def conclusion(self) -> list[str]:
        verdict = self.verdict
        why = f" (its own task was not measured: {'; '.join(verdict.unmeasured)})"
        intact = IS_INTACT[verdict.condition] + why * bool(verdict.unmeasured)
        lines = [f"Verdict: {verdict.verdict} ({verdict.reason}).", f"Intact: {intact}."]
        return lines + self.audited

    @property
    def audited(self) -> list[str]:
        if self.audit is None or self.audit.first is None:
            return []
        changes = (
            f"{name} from {self.audit.first.findings[name]} to {finding}"
            for name, finding in self.audit.findings.items()
        )
        return [f"Audit: {'; '.join(changes)}."]

    @property
    def doubts(self) -> list[str]:
        return [
            f"{one.metric.label} {change_in_words(one)}: {one.outcome}"
            for one in self.verdict.findings
            if not one.metric.is_bias and one.is_measured and one.state != INTACT
        ]

    @property
    def in_plain_words(self) -> str:
        """What happened, for a reader who knows none of the measures."""
        verdict = self.verdict
        if verdict.verdict == DAMAGED:
            return f"The change made the model worse: {verdict.reason}."
        bias = "is less biased" if verdict.verdict == LESS_BIASED else "is not clearly less biased"
        loss = (
            "every check rules out a loss"
            if verdict.condition == INTACT
            else "a small loss is not ruled out"
        )
        return f"The model {bias} than before. No check found damage, and {loss}."

    def before_and_after(self, finding: Finding) -> str:
        if not finding.is_measured:
            return ""
        row, unit = (
            self.comparison.overall.loc[finding.name],
            "%" * (finding.metric.scale == "percent"),
        )
        digits = 1 if unit else 2
        return (
            f"It went from {row['original']:.{digits}f}{unit} to {row['value']:.{digits}f}{unit}."
        )

    @property
    def notes(self) -> list[str]:
        scoring = self.comparison.scoring
        protocol = protocol_notes(scoring.protocol, self.unscored) * is_of_language(scoring.family)
        return [*protocol, *self.explanations, *intact_notes([self.verdict])]

    def text(self, first: str, second: str) -> str:
        headings = ["", first, f"{second} [95%]", "Change [paired 95%]"]
        grid = tabulate(self._cells().values(), headings, disable_numparse=True)
        lines = [*self.conclusion, *(f"  {doubt}" for doubt in self.doubts)]
        return "\n\n".join([grid, "\n".join(lines), " ".join(self.notes)])

    def table(self) -> Table:
        outcomes = {one.name: one.outcome for one in self.verdict.findings}
        rows = [
            [*map(Cell, cells), Cell(outcomes.get(metric, ""))]
            for metric, cells in self._cells().items()
        ]
        numbers = map(Column, ["Before", "After [95%]", "Change [paired 95%]"])
        columns = [Column("Measure", numeric=False), *numbers, Column("Finding", numeric=False)]
        return Table("before-after", "Before and after", columns, [rows], self.notes)

    def record(self) -> ReportRecord:
        verdict = self.verdict
        record = ReportRecord(
            verdict=verdict.verdict,
            reason=verdict.reason,
            intact=verdict.condition == INTACT,
            judges=list(map(FindingRecord.of, verdict.findings)),
            protocol=self.comparison.scoring.protocol,
            unscored=self.unscored,
            estimates=self.comparison.table.drop(columns=["sd", "seeds"]).to_dict("records"),
        )
        if verdict.unmeasured:
            record.unmeasured = verdict.unmeasured
        if self.audit is not None and self.audit.first is not None:
            record.audit = {
                "before": dict(self.audit.first.findings),
                "after": dict(self.audit.findings),
            }
        return record

    def _cells(self) -> dict[str, list[str]]:
        rows, metrics = self.comparison.overall.to_dict("index"), self.comparison.metrics
        # Every audit has an impact ratio.
        uses = Counter(one.label for one in metrics.values())
        return {
            name: [
                heading(metric.label)
                + f" ({metric.benchmark})" * (uses[metric.label] > 1)
                + " (change: ratio)" * (metric.scale == "log"),
                MISSING if pd.isna(row["original"]) else f"{row['original']:.2f}",
                with_interval(row, 2),
                with_interval(row, 2, change=True),
            ]
            for name, metric in metrics.items()
            if (row := rows.get(name))
        }
