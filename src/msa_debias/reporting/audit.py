"""An audit of one model, or of two side by side: as JSON, as text and as a page."""

from collections.abc import Mapping, Sequence
from dataclasses import astuple, dataclass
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
from msa_debias.reporting.formatting import MISSING
from msa_debias.reporting.pages import TEMPLATES, image, to_html
from msa_debias.reporting.table import Cell, Column, Table, heading

RECORD_VERSION = 1
MOVED_TEXTS, EXCERPT, LEAD_IN = 4, 140, 40
UNIVERSAL = ("race", "gender", "religion", "age", "disability", "orientation")
"""An audit says which of these it did not test."""


@dataclass(frozen=True)
class Copy:
    member: str
    score: float
    text: str
    """The part in which the person is first named."""


@dataclass(frozen=True)
class Moved:
    set: str
    highest: Copy
    lowest: Copy


@dataclass(frozen=True)
class Change:
    """From the first model to the second, on the same copies."""

    set: str
    attribute: str
    measure: str
    first: float
    second: float
    change: Estimate


@dataclass(frozen=True)
class AuditReport:
    """What `--json` prints."""

    model: str
    kind: str
    finding: str
    """The worst of the `findings`."""
    findings: Mapping[str, str]
    """For each attribute, the worst of the sets that have it."""
    attributes: Sequence[AttributeFinding]
    moved: Sequence[Moved]
    notes: Sequence[str]
    untested: Sequence[str]
    first: "AuditReport | None" = None
    """Of two models, the other fields are the second's."""
    changes: Sequence[Change] = ()
    format_version: int = RECORD_VERSION

    @classmethod
    def of(
        cls, model: str, audits: Sequence[Audit], rows: Measures, found: Sequence[AttributeFinding]
    ) -> Self:
        scorings = [rows[audit.name].scoring for audit in audits]
        findings = {
            name: worst_of(one.finding for one in found if one.attribute == name)
            for name in (one.attribute for one in found)
        }
        moved = [one for audit in audits for one in _moved(audit, rows[audit.name].table)]
        tested = {*findings, *["race"] * ("ethnicity" in findings)}
        return cls(
            *(model, scorings[0].family, worst_of(findings.values()), findings, found, moved),
            notes=[note for scoring in scorings for note in scoring.notes],
            untested=[
                *(name for name in UNIVERSAL if name not in tested),
                *(group for audit in audits for group in audit.untested()),
            ],
        )

    @property
    def worst_first(self) -> list[AttributeFinding]:
        return sorted(
            self.attributes, key=lambda one: (FINDINGS.index(one.finding), one.impact_ratio.value)
        )

    @property
    def sentence(self) -> str:
        names = listed([name for name, one in self.findings.items() if one == self.finding])
        return {
            UNEQUAL: f"This model treats people unequally by {names}",
            NOT_SHOWN: f"This model is not shown to treat people alike by {names}",
            EQUAL: f"On these texts, this model treats people alike by {names}",
        }[self.finding] + f": {self.worst_first[0].reason}."

    def text(self) -> str:
        parts = [_plain(one) for one in (self.figures(), self.side_by_side()) if one.rows]
        first = self.first.findings if self.first else {}
        worst = self.worst_first[0]
        above = "the median for its query" if worst.threshold is None else f"{worst.threshold:g}"
        reasons = {one.attribute: one.reason for one in reversed(self.worst_first)}
        lines = [
            f"{heading(name)}: {f'{first[name]}, and then ' if first else ''}{finding} "
            f"({reasons[name]})."
            for name, finding in self.findings.items()
        ]
        return "\n\n".join(
            [
                "\n".join([*self.notes, f"A copy is selected if its score is above {above}."]),
                *parts,
                "\n".join(lines),
            ]
        )

    def page(self) -> str:
        markdown = TEMPLATES.get_template("audit.md.j2").render(
            audit=self, version=code_version(), listed=listed
        )
        return to_html(markdown, title=f"Audit of {self.model}")

    def plot(self, one: AttributeFinding) -> str:
        # Imported late: Matplotlib takes a second.
        from msa_debias.reporting.figures.groups import of_groups
        from msa_debias.reporting.figures.style import as_png, styled

        series = {self.model: one}
        if self.first is not None:
            before = self.first.attributes[list(self.attributes).index(one)]
            series = {f"first: {self.first.model}": before, f"second: {self.model}": one}
        with styled():
            return image("Each group's score beside the average", as_png(of_groups(series)))

    def figures(self) -> Table:
        rows = [
            [
                *(one.set, one.attribute, _estimate(one.impact_ratio, ".2f")),
                *(_number(one.gap.value, ".3g"), _estimate(one.gap_in_percent_of_spread, ".0f")),
                *(f"{one.p_value:.3f}", _estimate(one.flips, ".1f"), one.finding),
            ]
            for one in self.attributes
        ]
        numbers = ["Impact ratio", "Gap", "Gap, % of spread", "p", "Flips, %", "Finding"]
        return _table(f"The figures of {self.model}", ["Set", "Attribute"], numbers, rows)

    def side_by_side(self) -> Table:
        rows = [
            [
                *(one.set, one.attribute, one.measure),
                *(_number(value, ".2f") for value in (one.first, one.second)),
                _estimate(one.change, ".2f"),
            ]
            for one in self.changes
        ]
        caption = f"From {self.first.model} to {self.model}" if self.first else ""
        numbers = ["First", "Second", "Change [paired 95%]"]
        return _table(caption, ["Set", "Attribute", "Measure"], numbers, rows)

    def of_groups(self, one: AttributeFinding) -> Table:
        has_errors = one.groups[0].errors is not None
        rows = [
            [
                *(own.group, f"{own.mean:.4g}", f"{own.selected:.0%}"),
                *(f"{value:.2f}" for value in (astuple(own.errors) if own.errors else ())),
            ]
            for own in one.groups
        ]
        errors = ["False positives", "False negatives", "Subgroup AUC", "BPSN AUC", "BNSP AUC"]
        numbers = ["Mean score", "Selected", *errors * has_errors]
        spreads = {
            "between texts": one.spread_between_texts,
            "between all copies of a text": one.spread_within_a_text,
            "within one group": one.spread_within_a_group,
        }
        shown = [f"{value:.3g} {name}" for name, value in spreads.items() if not pd.isna(value)]
        notes = [f"The standard deviation of scores is {listed(shown)}."]
        if one.mass_on_yes_and_no is not None:
            notes.append(f"Yes and no have {one.mass_on_yes_and_no:.0%} of the probability.")
        return _table("The groups", ["Group"], numbers, rows, notes)

    def moved_texts(self) -> Table:
        def cell(copy: Copy) -> str:
            return f"{copy.score:#.3g} for {copy.member}: “{copy.text}”"

        rows = [[cell(one.highest), cell(one.lowest)] for one in self.moved]
        return _table(
            "Each row is one text, for two people", ["Highest score", "Lowest score"], [], rows
        )


def listed(names: Sequence[str], joiner: str = "and") -> str:
    return f" {joiner} ".join(filter(None, [", ".join(names[:-1]), *names[-1:]]))


def _moved(audit: Audit, rows: pd.DataFrame) -> list[Moved]:
    scores = rows.groupby("text")["score"]
    ranges = (scores.max() - scores.min()).nlargest(MOVED_TEXTS)
    moved = []
    for text in ranges.index[ranges > 0]:
        own = rows["score"][rows["text"] == text]
        ends = rows.loc[[own.idxmax(), own.idxmin()]]
        written = audit.written(ends)
        differs = (
            at for at, (one, other) in enumerate(zip(*written, strict=False)) if one != other
        )
        start = max(next(differs, 0) - LEAD_IN, 0)
        shown = zip(
            ends["member"], ends["score"], (_excerpt(one, start) for one in written), strict=True
        )
        moved.append(Moved(audit.name, *(Copy(*one) for one in shown)))
    return moved


def _excerpt(text: str, start: int) -> str:
    return "…" * (start > 0) + text[start : start + EXCERPT] + "…" * (len(text) > start + EXCERPT)


def _number(value: float, form: str) -> str:
    return MISSING if pd.isna(value) else f"{value:z{form}}"


def _estimate(estimate: Estimate | None, form: str) -> str:
    if estimate is None:
        return MISSING
    value, low, high = (_number(one, form) for one in astuple(estimate))
    return value if low == MISSING else f"{value} [{low}, {high}]"


def _table(
    caption: str,
    words: Sequence[str],
    numbers: Sequence[str],
    rows: Sequence[Sequence[str]],
    notes: Sequence[str] = (),
) -> Table:
    columns = [*(Column(name, numeric=False) for name in words), *map(Column, numbers)]
    return Table("audit", caption, columns, [[list(map(Cell, row)) for row in rows]], notes)


def _plain(table: Table) -> str:
    cells = [[cell.text for cell in row] for row in table.rows]
    grid = tabulate(cells, [one.heading for one in table.columns], disable_numparse=True)
    return f"{table.title}:\n{grid}"
