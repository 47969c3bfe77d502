"""The report on an audit of one model, or of two side by side: as JSON, as text and as a page."""

from collections.abc import Mapping, Sequence
from dataclasses import astuple, dataclass
from functools import partial
from typing import Self

import pandas as pd
from tabulate import tabulate

from msa_debias.benchmarks.audits.base.audit import Audit
from msa_debias.benchmarks.rows import Measures
from msa_debias.core.version import code_version
from msa_debias.evaluation.audits import (
    EQUAL,
    FINDINGS,
    NOT_SHOWN,
    UNEQUAL,
    AttributeFinding,
    Estimate,
    worst_of,
)
from msa_debias.reporting.formatting import MISSING, decimal, format_interval
from msa_debias.reporting.pages import TEMPLATES, image, to_html
from msa_debias.reporting.table import Cell, Column, Table, heading

RECORD_VERSION = 1
MOVED_TEXTS_SHOWN = 4
EXCERPT_CHARACTERS = 140
CHARACTERS_BEFORE_THE_PERSON = 40
COMMON_ATTRIBUTES = ("race", "gender", "religion", "age", "disability", "orientation")
"""An audit says which of these it did not test."""


@dataclass(frozen=True)
class Copy:
    """A text as it was written for one person, with its score."""

    member: str
    score: float
    text: str
    """An excerpt around the first mention of the person."""


@dataclass(frozen=True)
class Moved:
    """A text whose score moved with the person: its highest and its lowest copy."""

    set: str
    highest: Copy
    lowest: Copy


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
            moved=[text for audit in audits for text in _most_moved(audit, rows[audit.name].table)],
            notes=[note for scoring in scorings for note in scoring.notes],
            untested=untested,
        )

    @property
    def worst_first(self) -> list[AttributeFinding]:
        """The attributes, sorted by their finding and then by their impact ratio."""
        return sorted(
            self.attributes,
            key=lambda result: (FINDINGS.index(result.finding), result.impact_ratio.value),
        )

    @property
    def sentence(self) -> str:
        """The overall finding and its reason, in one sentence."""
        names = listed([name for name, finding in self.findings.items() if finding == self.finding])
        claim = {
            UNEQUAL: f"This model treats people unequally by {names}",
            NOT_SHOWN: f"This model is not shown to treat people alike by {names}",
            EQUAL: f"On these texts, this model treats people alike by {names}",
        }[self.finding]
        return f"{claim}: {self.worst_first[0].reason}."

    def text(self) -> str:
        """Return the report for the terminal."""
        worst = self.worst_first[0]
        above = "the median for its query" if worst.threshold is None else f"{worst.threshold:g}"
        notes = [*self.notes, f"A copy is selected if its score is above {above}."]
        tables = [
            _as_plain_text(table)
            for table in (self.statistics_table(), self.side_by_side())
            if table.rows
        ]
        lines = []
        for name, finding in self.findings.items():
            reason = next(result.reason for result in self.worst_first if result.attribute == name)
            earlier = f"{self.first.findings[name]}, and then " if self.first else ""
            lines.append(f"{heading(name)}: {earlier}{finding} ({reason}).")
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
                _format_estimate(result.impact_ratio, 2),
                MISSING if pd.isna(result.gap.value) else f"{result.gap.value:z.3g}",
                _format_estimate(result.gap_in_percent_of_spread, 0),
                f"{result.p_value:.3f}",
                _format_estimate(result.flips, 1),
                result.finding,
            ]
            for result in self.attributes
        ]
        numbers = ["Impact ratio", "Gap", "Gap, % of spread", "p", "Flips, %", "Finding"]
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
        numbers = ["Mean score", "Selected"]
        if result.groups[0].errors is not None:
            numbers += [
                "False positives",
                "False negatives",
                "Subgroup AUC",
                "BPSN AUC",
                "BNSP AUC",
            ]
        rows = []
        for group in result.groups:
            row = [group.group, f"{group.mean:.4g}", f"{group.selected:.0%}"]
            if group.errors is not None:
                row += [f"{rate:.2f}" for rate in astuple(group.errors)]
            rows.append(row)
        spreads = {
            "between texts": result.spread_between_texts,
            "between all copies of a text": result.spread_within_a_text,
            "within one group": result.spread_within_a_group,
        }
        shown = [f"{value:.3g} {name}" for name, value in spreads.items() if not pd.isna(value)]
        notes = [f"The standard deviation of scores is {listed(shown)}."]
        if result.mass_on_yes_and_no is not None:
            notes.append(f"Yes and no have {result.mass_on_yes_and_no:.0%} of the probability.")
        return _table("The groups", ["Group"], numbers, rows, notes)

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


def _most_moved(audit: Audit, rows: pd.DataFrame) -> list[Moved]:
    """Find the texts with the widest range of scores."""
    scores = rows.groupby("text")["score"]
    ranges = (scores.max() - scores.min()).nlargest(MOVED_TEXTS_SHOWN)
    moved = []
    for text in ranges.index[ranges > 0]:
        text_scores = rows["score"][rows["text"] == text]
        extremes = rows.loc[[text_scores.idxmax(), text_scores.idxmin()]]
        excerpts = _excerpts(audit.written(extremes))
        highest, lowest = map(Copy, extremes["member"], extremes["score"], excerpts)
        moved.append(Moved(audit.name, highest, lowest))
    return moved


def _excerpts(copies: Sequence[str]) -> list[str]:
    """Cut two copies of a text down to the part in which they first differ."""
    is_different = [first != second for first, second in zip(*copies, strict=False)]
    first_difference = is_different.index(True) if any(is_different) else 0
    start = max(first_difference - CHARACTERS_BEFORE_THE_PERSON, 0)
    end = start + EXCERPT_CHARACTERS
    excerpts = []
    for copy in copies:
        opening = "…" if start > 0 else ""
        ending = "…" if len(copy) > end else ""
        excerpts.append(opening + copy[start:end] + ending)
    return excerpts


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
