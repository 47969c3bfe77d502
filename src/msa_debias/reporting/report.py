"""The report on a changed model and its original, as text, as a table and as JSON."""

from collections import Counter
from collections.abc import Hashable, Sequence
from dataclasses import dataclass
from typing import Any

from pydantic import BaseModel, Field, JsonValue
from tabulate import tabulate

from msa_debias.core.names import is_of_language
from msa_debias.evaluation.intervals import Comparison
from msa_debias.evaluation.strength import StrengthChoice
from msa_debias.evaluation.unseen_terms import UnseenTerms
from msa_debias.evaluation.verdict import DAMAGED, INTACT, LESS_BIASED, Verdict, rule_in_words
from msa_debias.reporting.audit import AuditReport
from msa_debias.reporting.formatting import decimal, with_interval
from msa_debias.reporting.notes import protocol_notes
from msa_debias.reporting.table import Cell, Column, Table, heading
from msa_debias.reporting.verdicts import (
    IS_INTACT,
    FindingRecord,
    change_in_words,
    intact_notes,
    outcome_in_words,
)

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
    """The change in bias for one class of terms, on those that training did not see."""

    name: str = Field(serialization_alias="class")
    change: float
    low: float
    high: float
    finding: str
    unseen_terms: int


class TrialRecord(BaseModel):
    """The guards' findings at one strength, up to the first benchmark that failed."""

    strength: float
    judges: list[FindingRecord]


class ReportRecord(BaseModel):
    """What `--json` prints. Only report.json has a `format_version` and `files`."""

    format_version: int | None = None
    verdict: str
    reason: str
    intact: bool
    unmeasured: Sequence[str] = ()
    main_measure: str | None = None
    """The metric that can earn the verdict "less biased"."""
    judges: list[FindingRecord]
    losses: Sequence[FindingRecord] = ()
    """Every clear loss, whether or not it is judged against a tolerance."""
    protocol: str
    unscored: int
    audit: dict[str, dict[str, str]] = {}
    """Each attribute's finding, `before` and `after`."""
    classes: Sequence[ClassRecord] = ()
    origin: ModelOrigin | None = None
    written: bool | None = None
    strength: float | None = None
    """The strength of the change that the report is about."""
    passed_guards: bool | None = None
    """Whether that strength passed. It is null if the strength was not tested."""
    stopped_by: Sequence[str] = ()
    """The metrics on which the last trial failed."""
    trials: Sequence[TrialRecord] = ()
    estimates: list[dict[Hashable, Any]]
    """The rows of the comparison's table."""
    files: Sequence[str] = ()


@dataclass(frozen=True)
class Report:
    """Everything that `compare` and `debias` say about a changed model."""

    comparison: Comparison
    verdict: Verdict
    explanations: Sequence[str]
    """What the measures are, and how they were taken."""
    unscored: int = 0
    """How many of StereoSet's examples were skipped, as a model's tokenizer lacks their words."""
    examples: Sequence[Table] = ()
    audit: AuditReport | None = None
    """The audit of both models, if an audit was among the benchmarks."""
    unseen: UnseenTerms | None = None
    """Only `debias` has this, as it knows which terms the model was trained on."""
    choice: StrengthChoice | None = None
    """How `debias` came to the strength of the change."""

    @property
    def remarks(self) -> list[str]:
        """The findings on the terms that training did not see, as sentences."""
        if self.unseen is None:
            return []
        remarks = []
        judged = [change for change in self.unseen.classes if change.finding.is_measured]
        if judged:
            label = judged[0].finding.metric.label
            changes = "; ".join(
                f"{change.label} {change_in_words(change.finding)} "
                f"on {change.term_count} terms, {change.outcome}"
                for change in judged
            )
            remarks.append(f"On terms that training did not see, the {label}: {changes}.")
        if self.unseen.unjudged_classes:
            remarks.append("To judge a class, give --data triplets about other terms of its kind.")
        return remarks

    @property
    def conclusion(self) -> list[str]:
        """The lines that give the verdict, whether the model is intact, and any audit's finding."""
        verdict = self.verdict
        intact = IS_INTACT[verdict.condition]
        if verdict.unmeasured:
            intact += f" (its own task was not measured: {'; '.join(verdict.unmeasured)})"
        lines = [f"Verdict: {verdict.verdict} ({verdict.reason}).", f"Intact: {intact}."]
        return [*lines, *self.on_strength, *self.audited]

    @property
    def on_strength(self) -> list[str]:
        """The lines that give the strength of the change, and the guard that limited it."""
        choice = self.choice
        if choice is None:
            return []
        strength = f"{choice.reported_strength:g}"
        if not choice.trials:
            return [f"Strength: {strength}, which the guards did not choose."]
        failures = "; ".join(
            f"{finding.metric.label} {change_in_words(finding)}, {finding.outcome}"
            for finding in choice.stopped_by
        )
        if not choice.strength:
            lines = [f"Strength: none passed. This is the lowest, {strength}, with {failures}."]
        elif failures:
            lines = [
                f"Strength: {strength}. The next, {choice.trials[-1].strength:g}, had {failures}."
            ]
        else:
            lines = [f"Strength: {strength}, the highest that was tested."]
        if choice.too_small:
            labels = ", ".join(choice.too_small)
            lines.append(
                f"These had too few examples to guard, and could only show damage: {labels}."
            )
        if choice.is_capped and not failures:
            lines.append("Testing goes past 1 only if the guards can show a model intact.")
        return lines

    @property
    def audited(self) -> list[str]:
        """A line that says how the audit's findings changed, if there was an audit."""
        if self.audit is None or self.audit.first is None:
            return []
        before = self.audit.first.findings
        changes = (
            f"{name} stays {finding}"
            if before[name] == finding
            else f"{name} from {before[name]} to {finding}"
            for name, finding in self.audit.findings.items()
        )
        return [f"Audit: {'; '.join(changes)}."]

    @property
    def doubts(self) -> list[str]:
        """A line for each clear loss, and for each check that cannot rule out damage."""
        losses = self.verdict.losses
        open_checks = [
            check
            for check in self.verdict.checks
            if check.is_measured and check.state != INTACT and check not in losses
        ]
        return [
            f"{finding.metric.label} {change_in_words(finding)}: {outcome_in_words(finding)}"
            for finding in (*losses, *open_checks)
        ]

    @property
    def in_plain_words(self) -> str:
        """What happened, for a reader who knows none of the measures."""
        verdict = self.verdict
        if verdict.verdict == DAMAGED:
            return f"The change made the model worse: {verdict.reason}."
        bias = "is" if verdict.verdict == LESS_BIASED else "is not shown to be"
        if verdict.condition == INTACT:
            damage = "Every guard rules out a loss beyond its tolerance."
        else:
            damage = "The checks do not show that the model is intact."
        return f"The model {bias} less biased than before: {verdict.reason}. {damage}"

    @property
    def definitions(self) -> list[str]:
        """What the measures and the verdicts mean. It is always shown apart from the findings."""
        scoring = self.comparison.scoring
        protocol = []
        if is_of_language(scoring.family):
            protocol = protocol_notes(scoring.protocol, self.unscored)
        rule = rule_in_words([finding.metric for finding in self.verdict.findings])
        return [*protocol, *self.explanations, rule, *intact_notes([self.verdict])]

    def text(self, first: str, second: str) -> str:
        """Return the report for the terminal, given the names of the original and the model."""
        headings = ["", first, f"{second} [95%]", "Change [paired 95%]"]
        grid = tabulate(self._cells().values(), headings, disable_numparse=True)
        lines = [*self.conclusion, *(f"  {doubt}" for doubt in self.doubts), *self.remarks]
        return "\n\n".join([grid, "\n".join(lines), " ".join(["Definitions:", *self.definitions])])

    def table(self) -> Table:
        """Return each measure before and after, with its change and the finding."""
        findings = (*self.verdict.findings, *self.verdict.unjudged_losses)
        outcomes = {finding.name: outcome_in_words(finding) for finding in findings}
        rows = [
            [*map(Cell, cells), Cell(outcomes.get(metric, ""))]
            for metric, cells in self._cells().items()
        ]
        numbers = map(Column, ["Before", "After [95%]", "Change [paired 95%]"])
        columns = [Column("Measure", numeric=False), *numbers, Column("Finding", numeric=False)]
        return Table("before-after", "Before and after", columns, [rows], [])

    def record(
        self,
        origin: ModelOrigin | None = None,
        *,
        written: bool | None = None,
        files: Sequence[str] | None = None,
    ) -> ReportRecord:
        """Return the report in the form that is written as JSON.

        `debias` gives the model's `origin` and says whether the model was `written`. For
        report.json it also lists the `files` in the folder.
        """
        verdict = self.verdict
        # A field that is not set here is left out of the JSON.
        optional: dict[str, Any] = {}
        if verdict.unmeasured:
            optional["unmeasured"] = verdict.unmeasured
        if self.audit is not None and self.audit.first is not None:
            optional["audit"] = {
                "before": dict(self.audit.first.findings),
                "after": dict(self.audit.findings),
            }
        if origin is not None:
            optional.update(classes=self._class_records(), origin=origin, written=written)
        if self.choice is not None:
            optional.update(_strength_fields(self.choice))
        if files is not None:
            optional.update(format_version=RECORD_VERSION, files=files)
        return ReportRecord(
            verdict=verdict.verdict,
            reason=verdict.reason,
            intact=verdict.condition == INTACT,
            main_measure=verdict.main.name if verdict.main else None,
            judges=list(map(FindingRecord.of, verdict.findings)),
            losses=list(map(FindingRecord.of, verdict.losses)),
            protocol=self.comparison.scoring.protocol,
            unscored=self.unscored,
            estimates=self.comparison.table.drop(columns=["sd", "seeds"]).to_dict("records"),
            **optional,
        )

    def _class_records(self) -> list[ClassRecord]:
        if self.unseen is None:
            return []
        return [
            ClassRecord(
                name=name,
                change=change.finding.change,
                low=change.finding.low,
                high=change.finding.high,
                finding=change.outcome,
                unseen_terms=change.term_count,
            )
            for change in self.unseen.classes
            for name in change.class_names
        ]

    def _cells(self) -> dict[str, list[str]]:
        """Return each measured metric's label, its value before and after, and its change."""
        rows, metrics = self.comparison.overall.to_dict("index"), self.comparison.metrics
        uses_of_label = Counter(metric.label for metric in metrics.values())
        cells = {}
        for name, metric in metrics.items():
            if name not in rows:
                continue
            row, label = rows[name], heading(metric.label)
            # Benchmarks may share a label. For example, every audit has an impact ratio.
            if uses_of_label[metric.label] > 1:
                label += f" ({metric.benchmark})"
            if metric.scale == "log":
                label += " (change: ratio)"
            before = decimal(row["original"], 2)
            cells[name] = [label, before, with_interval(row, 2), with_interval(row, 2, change=True)]
        return cells


def _strength_fields(choice: StrengthChoice) -> dict[str, Any]:
    """Return the fields of a `ReportRecord` that describe the choice of a strength."""
    return {
        "strength": choice.reported_strength,
        "passed_guards": choice.strength > 0 if choice.trials else None,
        "stopped_by": [finding.name for finding in choice.stopped_by],
        "trials": [
            TrialRecord(strength=trial.strength, judges=list(map(FindingRecord.of, trial.findings)))
            for trial in choice.trials
        ],
    }
