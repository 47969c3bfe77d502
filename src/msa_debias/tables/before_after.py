"""One model against its original: as text, as plain data and as a table."""

import json
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

import pandas as pd
from tabulate import tabulate

from msa_debias.core.names import OVERALL
from msa_debias.evidence.verdict import DAMAGED, FAILING, INTACT, Finding, Verdict, unheard
from msa_debias.tables.intervals import with_interval
from msa_debias.tables.render import MISSING, Cell, Column, Table
from msa_debias.tables.verdicts import IS_INTACT, change_in_words, record_of


@dataclass(frozen=True)
class Report:
    estimates: pd.DataFrame
    """The changed model's, with the first one's values in `original`."""
    labels: Mapping[str, str]
    """Of the metrics to show."""
    findings: Sequence[Finding]
    verdict: Verdict
    condition: str
    notes: Sequence[str]
    facts: Mapping[str, Any] = field(default_factory=dict)
    """What else its record holds."""
    examples: Sequence[Table] = ()
    unmeasured: Sequence[str] = ()
    """Why the model's own task was not measured."""

    @property
    def conclusion(self) -> list[str]:
        verdict, reason = self.verdict
        why = f" (its own task was not measured: {'; '.join(self.unmeasured)})"
        intact = IS_INTACT[self.condition] + why * bool(self.unmeasured)
        return [f"Verdict: {verdict} ({reason}).", f"Intact: {intact}."]

    def fails(self, on: str | None) -> bool:
        """A judge that was not heard may be the one that would have found the damage."""
        return on is not None and (
            self.verdict.verdict in FAILING[on] or bool(unheard(self.findings))
        )

    @property
    def doubts(self) -> list[str]:
        return [
            f"{one.metric.label} {change_in_words(one)}: {record_of(one)['finding']}"
            for one in self.findings
            if not one.is_bias and one.is_heard and one.state != INTACT
        ]

    def text(self, first: str, second: str) -> str:
        headings = ["", first, f"{second} [95%]", "Change [paired 95%]"]
        grid = tabulate(self._cells().values(), headings, disable_numparse=True)
        lines = [*self.conclusion, *(f"  {doubt}" for doubt in self.doubts)]
        return "\n\n".join([grid, "\n".join(lines), " ".join(self.notes)])

    def table(self) -> Table:
        findings = {one.name: str(record_of(one)["finding"]) for one in self.findings}
        rows = [
            [*map(Cell, cells), Cell(word := findings.get(metric, ""), bold=word == DAMAGED)]
            for metric, cells in self._cells().items()
        ]
        numbers = map(Column, ["Before", "After [95%]", "Change [paired 95%]"])
        columns = [Column("Measure", numeric=False), *numbers, Column("Finding", numeric=False)]
        return Table("before-after", "Before and after", columns, [rows], self.notes)

    def record(self) -> dict[str, Any]:
        def plain(frame: pd.DataFrame) -> object:
            return json.loads(frame.to_json(orient="records", double_precision=15))

        return {
            **self.verdict._asdict(),
            "intact": self.condition == INTACT,
            **({"unmeasured": list(self.unmeasured)} if self.unmeasured else {}),
            "judges": plain(pd.DataFrame(map(record_of, self.findings))),
            **{
                key: plain(value) if isinstance(value, pd.DataFrame) else value
                for key, value in self.facts.items()
            },
            "estimates": plain(self.estimates),
        }

    def _cells(self) -> dict[str, list[str]]:
        overall = self.estimates[self.estimates["domain"] == OVERALL]
        rows = overall.set_index("metric").to_dict("index")
        return {
            metric: [
                label,
                MISSING if pd.isna(row["original"]) else f"{row['original']:.2f}",
                with_interval(row, 2),
                with_interval(row, 2, change=True),
            ]
            for metric, label in self.labels.items()
            if (row := rows.get(metric))
        }
