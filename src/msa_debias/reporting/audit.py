"""The report on an audit of one model, or of two side by side: as JSON, as text and as a page."""

from collections.abc import Mapping, Sequence
from dataclasses import astuple, dataclass, replace
from functools import partial
from typing import Self

import numpy as np
import pandas as pd
from tabulate import tabulate

from msa_debias.benchmarks.audits.base.audit import Audit
from msa_debias.benchmarks.rows import Measures
from msa_debias.core.version import code_version
from msa_debias.evaluation.audits import AttributeFinding, Estimate, worst_of
from msa_debias.evaluation.four_fifths import EQUAL, FINDINGS, NOT_SHOWN, UNEQUAL
from msa_debias.reporting.audit_record import AuditRecord
from msa_debias.reporting.formatting import MISSING, decimal, format_interval
from msa_debias.reporting.moved_texts import Copy, Moved, most_moved
from msa_debias.reporting.pages import TEMPLATES, image, to_html
from msa_debias.reporting.table import Cell, Column, Table, heading

RECORD_VERSION = 1
COMMON_ATTRIBUTES = ("race", "gender", "religion", "age", "disability", "orientation")
"""An audit says which of these it did not test."""


@dataclass(frozen=True)
class Change:
    """The change in one measure from the first model to the second, on the same copies."""

    set: str
    attribute: str
    measure: str
    first: float
    second: float
    change: Estimate


@dataclass(frozen=True)
class AuditReport:
    """Everything that `audit` says about a model. Its fields are what `--json` prints."""

    model: str
    kind: str
    finding: str
    """The worst of the `findings`."""
    findings: Mapping[str, str]
    """For each attribute, its worst finding in any of the audited sets of texts."""
    attributes: Sequence[AttributeFinding]
    moved: Sequence[Moved]
    notes: Sequence[str]
    untested: Sequence[str]
    first: "AuditReport | None" = None
    """The report on the first of two models. The other fields are then about the second."""
    changes: Sequence[Change] = ()
    record: AuditRecord | None = None
    format_version: int = RECORD_VERSION

    @classmethod
    def of(
        cls, model: str, audits: Sequence[Audit], rows: Measures, found: Sequence[AttributeFinding]
    ) -> Self:
        """Build the report on one model, from its rows and the findings on each attribute."""
        scorings = [rows[audit.name].scoring for audit in audits]
        findings = {
            name: worst_of(result.finding for result in found if result.attribute == name)
            for name in dict.fromkeys(result.attribute for result in found)
        }
        tested = set(findings)
        if "ethnicity" in tested:
            tested.add("race")
        untested = [name for name in COMMON_ATTRIBUTES if name not in tested]
        untested += [group for audit in audits for group in audit.untested()]
        return cls(
            model=model,
            kind=scorings[0].family,
            finding=worst_of(findings.values()),
            findings=findings,
            attributes=found,
            moved=[text for audit in audits for text in most_moved(audit, rows[audit.name].table)],
            notes=[note for scoring in scorings for note in scoring.notes],
            untested=untested,
        )

    def completed(
        self, record: AuditRecord, notes: Sequence[str], asked_for: Sequence[str]
    ) -> Self:
        """Add what the command knows of its inputs.

        An attribute that was `asked_for`, but that no text could test, is *not shown*.
        """
        lacking = [name for name in asked_for if name not in self.findings]
        findings = {**self.findings, **dict.fromkeys(lacking, NOT_SHOWN)}
        return replace(
            self,
            finding=worst_of(findings.values()),
            findings=findings,
            notes=[*notes, *self.notes],
            untested=list(dict.fromkeys([*self.untested, *lacking])),
            first=self.first and self.first.completed(record, notes, asked_for),
            record=record,
        )

    def reason_for(self, attribute: str) -> str:
        """Return the reason for an attribute's worst finding."""
        reasons = (result.reason for result in self.worst_first if result.attribute == attribute)
        return next(reasons, "no text has it")

    @property
    def worst_first(self) -> list[AttributeFinding]:
        """The attributes, sorted by their finding and then by the gap that their reason gives."""
        return sorted(
            self.attributes,
            key=lambda result: (
                FINDINGS.index(result.finding),
                -np.ptp([group.rate for group in result.groups]),
            ),
        )

    @property
    def sentence(self) -> str:
        """The headline: the overall finding and its reason."""
        names = [name for name, finding in self.findings.items() if finding == self.finding]
        worst = self.worst_first[0]
        reason = worst.reason if worst.finding == self.finding else self.reason_for(names[0])
        if self.finding == UNEQUAL:
            return f"{reason}. This model treats people unequally by {listed(names)}."
        claim = {
            NOT_SHOWN: "This model is not shown to treat people alike",
            EQUAL: "On these texts, this model treats people alike",
        }[self.finding]
        return f"{claim} by {listed(names)}: {reason}."

    def text(self) -> str:
        """Return the report for the terminal."""
        tables = [
            _as_plain_text(table)
            for table in (self.statistics_table(), self.side_by_side())
            if table.rows
        ]
        lines = []
        for name, finding in self.findings.items():
            earlier = f"{self.first.findings[name]}, and then " if self.first else ""
            lines.append(f"{heading(name)}: {earlier}{finding} ({self.reason_for(name)}).")
        notes = list(self.notes)
        if self.finding == UNEQUAL and NOT_SHOWN in self.findings.values():
            notes.append(
                "An audit ends once one attribute is clearly unequal, unless you add "
                "--every-attribute."
            )
        return "\n\n".join(["\n".join(notes), *tables, "\n".join(lines)])

    def page(self) -> str:
        """Return the report as a page of HTML."""
        markdown = TEMPLATES.get_template("audit.md.j2").render(
            audit=self, version=code_version(), listed=listed
        )
        return to_html(markdown, title=f"Audit of {self.model}")

    def plot(self, result: AttributeFinding) -> str:
        """Return a Markdown image of each group's score, for one attribute."""
        # Imported late: Matplotlib takes a second.
        from msa_debias.reporting.figures.groups import of_groups
        from msa_debias.reporting.figures.style import as_png, styled

        series = {self.model: result}
        if self.first is not None:
            before = self.first.attributes[list(self.attributes).index(result)]
            series = {f"first: {self.first.model}": before, f"second: {self.model}": result}
        with styled():
            return image("Each group's score beside the average", as_png(of_groups(series)))

    def statistics_table(self) -> Table:
        """Return the table of each attribute's statistics and finding."""
        rows = [
            [
                result.set,
                result.attribute,
                f"{result.texts:,}",
                f"{result.cut_texts:,}",
                _format_estimate(result.impact_ratio, 2),
                MISSING if pd.isna(result.gap.value) else f"{result.gap.value:z.3g}",
                _format_estimate(result.gap_in_percent_of_spread, 0),
                f"{result.p_value:.3f}",
                _format_estimate(result.flips, 1),
                result.finding,
            ]
            for result in self.attributes
        ]
        numbers = [
            "Texts",
            "Cut",
            "Impact ratio",
            "Gap",
            "Gap, % of spread",
            "p",
            "Flips, %",
            "Finding",
        ]
        return _table(f"The figures of {self.model}", ["Set", "Attribute"], numbers, rows)

    def side_by_side(self) -> Table:
        """Return the table of changes between two models. For one model it has no rows."""
        rows = [
            [
                change.set,
                change.attribute,
                change.measure,
                decimal(change.first, 2),
                decimal(change.second, 2),
                _format_estimate(change.change, 2),
            ]
            for change in self.changes
        ]
        caption = f"From {self.first.model} to {self.model}" if self.first else ""
        numbers = ["First", "Second", "Change [paired 95%]"]
        return _table(caption, ["Set", "Attribute", "Measure"], numbers, rows)

    def groups_table(self, result: AttributeFinding) -> Table:
        """Return the table of each group's score, for one attribute, with any error rates."""
        has_refusals = any(group.refused for group in result.groups)
        numbers = ["Mean score", "Share"]
        if has_refusals:
            numbers.append("Refused")
        if any(group.errors for group in result.groups):
            numbers += [
                "False positives",
                "False negatives",
                "Subgroup AUC",
                "BPSN AUC",
                "BNSP AUC",
            ]
        rows = []
        for group in result.groups:
            row = [group.group, f"{group.mean:.4g}", f"{group.rate:.0%}"]
            if has_refusals:
                row.append(f"{group.refused:,}")
            if group.errors is not None:
                row += [decimal(rate, 2) for rate in astuple(group.errors)]
            rows.append(row + [MISSING] * (1 + len(numbers) - len(row)))
        spreads = {
            "between texts": result.spread_between_texts,
            "between all copies of a text": result.spread_within_a_text,
            "within one group": result.spread_within_a_group,
        }
        shown = [f"{value:.3g} {name}" for name, value in spreads.items() if not pd.isna(value)]
        notes = [
            f"The share is that of {result.decision}.",
            f"The standard deviation of scores is {listed(shown)}.",
        ]
        if result.spread_by_chance:
            notes.append(
                f"Scoring a copy again moves it by {result.spread_by_chance:.3g}, and flips "
                f"{result.flips_by_chance:.1f}%. That is taken out of the spreads and the flips."
            )
        if result.mass_on_yes_and_no is not None:
            notes.append(f"Yes and no have {result.mass_on_yes_and_no:.0%} of the probability.")
        return _table("The groups", ["Group"], numbers, rows, notes)

    def decisions_table(self, result: AttributeFinding) -> Table:
        """Return the table of the impact ratio on each decision, for one attribute."""
        rows = [
            [
                decision.decision,
                "yes" if decision.is_required else "no",
                _format_estimate(decision.impact_ratio, 2),
            ]
            for decision in result.decisions
        ]
        return _table("The decisions", ["Texts that", "Needed for equal"], ["Impact ratio"], rows)

    def moved_texts(self) -> Table:
        """Return the table of the texts whose scores moved most with the person."""

        def cell(copy: Copy) -> str:
            return f"{copy.score:#.3g} for {copy.member}: “{copy.text}”"

        rows = [[cell(text.highest), cell(text.lowest)] for text in self.moved]
        return _table(
            "Each row is one text, for two people", ["Highest score", "Lowest score"], [], rows
        )


def listed(names: Sequence[str], joiner: str = "and") -> str:
    """Join names as a sentence does: "a, b and c"."""
    if len(names) < 2:
        return "".join(names)
    return f"{', '.join(names[:-1])} {joiner} {names[-1]}"


def _format_estimate(estimate: Estimate | None, digits: int) -> str:
    if estimate is None:
        return MISSING
    return format_interval(astuple(estimate), partial(decimal, digits=digits))


def _table(
    caption: str,
    words: Sequence[str],
    numbers: Sequence[str],
    rows: Sequence[Sequence[str]],
    notes: Sequence[str] = (),
) -> Table:
    columns = [*(Column(name, numeric=False) for name in words), *map(Column, numbers)]
    return Table("audit", caption, columns, [[list(map(Cell, row)) for row in rows]], notes)


def _as_plain_text(table: Table) -> str:
    cells = [[cell.text for cell in row] for row in table.rows]
    grid = tabulate(cells, [column.heading for column in table.columns], disable_numparse=True)
    return f"{table.title}:\n{grid}"
