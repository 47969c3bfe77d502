"""Each row's bias removed and damage done, and the reasons for its verdict."""

from collections.abc import Mapping, Sequence

import pandas as pd

from msa_debias.core.names import ORIGINAL
from msa_debias.evidence.verdict import (
    DAMAGED,
    INTACT,
    JUDGES,
    UNPROVEN,
    Finding,
    ToleranceSettings,
    condition_of,
    findings_of,
    verdict_of,
)
from msa_debias.measures.benchmark import Metric
from msa_debias.measures.proportions import LEVEL
from msa_debias.tables.intervals import Estimates
from msa_debias.tables.notes import run_notes
from msa_debias.tables.render import MISSING, Cell, Column, Row, Table
from msa_debias.tables.results import Key, Results
from msa_debias.tables.thesis import NAME_COLUMNS, heading, name_cells

IS_INTACT = {INTACT: "yes", DAMAGED: "no", UNPROVEN: UNPROVEN}
ROWS_PER_PAGE = 45


class Judged:
    """The findings and the verdict of every debiased row."""

    def __init__(
        self, estimates: Estimates, tolerance: ToleranceSettings, further: Mapping[str, Metric] = {}
    ) -> None:
        rows = {key: estimates.of(*key) for key in estimates.rows if key[1] != ORIGINAL}
        self.verdicts = {key: verdict_of(own, tolerance, further) for key, own in rows.items()}
        # The bias first, and then the judges from outside before our own.
        self.findings = {
            key: sorted(
                findings_of(own, tolerance, further),
                key=lambda one: (not one.is_bias, one.name not in further),
            )
            for key, own in rows.items()
        }

    @property
    def damaged(self) -> list[Key]:
        return [key for key, one in self.verdicts.items() if one.verdict == DAMAGED]

    def judges(self, model: str) -> dict[str, Metric]:
        own = (found for (name, _), found in self.findings.items() if name == model)
        return {one.name: one.metric for found in own for one in found}

    def reasons(self, key: Key) -> list[Finding]:
        """The harms or, if there is none, the change in bias and what is left open."""
        harms = [one for one in self.findings[key] if one.state == DAMAGED]
        return harms or [one for one in self.findings[key] if one.is_bias or one.state == UNPROVEN]


def change_in_words(finding: Finding) -> str:
    if not finding.is_heard:
        return MISSING
    change, low, high = (_signed(finding.metric, one) for one in finding[2:])
    return change if pd.isna(finding.low) else f"{change} [{low}, {high}]"


def intact_notes(
    findings: Sequence[Sequence[Finding]], needed: Sequence[str] = JUDGES
) -> list[str]:
    """`findings` has those of each row."""
    heard = {one.name.partition(".")[0] for own in findings for one in own if one.is_heard}
    count = sum(one.is_heard for own in findings for one in own)
    lacking = [name for name in needed if name not in heard]
    unheard = f" No row can be, without {', '.join(lacking)}." if lacking else ""
    return [
        f"A row is intact only if every interval rules out a loss beyond its tolerance.{unheard}",
        f"{count:,} comparisons were made, each at {LEVEL:.0%} and uncorrected.",
    ]


def summaries(results: Results, judged: Judged) -> list[Table]:
    """One table a model. The CSV has a row for each finding."""
    tables = []
    for model in results.model_labels:
        keys, judges = [key for key in judged.findings if key[0] == model], judged.judges(model)
        rows, records = [], []
        for key in keys:
            found, verdict = {one.name: one for one in judged.findings[key]}, judged.verdicts[key]
            intact = IS_INTACT[condition_of(judged.findings[key])]
            changes, reaches = zip(*(_two_lines(found.get(name)) for name in judges), strict=True)
            label, *words = map(Cell, [results.method_labels[key[1]], verdict.verdict, intact])
            rows += [[label, *changes, *words], [Cell(""), *reaches, Cell(""), Cell("")]]
            names = {"model": model, "method": key[1], "verdict": verdict.verdict, "intact": intact}
            records += [names | record_of(one) for one in found.values()]
        legend = (
            "Changes from the original, over the longer reach of their paired intervals. Excess is "
            "the size of the stereotyping that depends on the group. Bold marks damage."
        )
        columns = [
            Column(heading(metric.label).removesuffix(" perplexity")) for metric in judges.values()
        ]
        texts = [Column(name, numeric=False) for name in ("Method", "Verdict", "Intact")]
        tables.append(
            Table(
                f"summary-{model}",
                f"Bias removed and damage done in {results.model_labels[model]}",
                [texts[0], *columns, *texts[1:]],
                [rows],
                [
                    *run_notes(results),
                    legend,
                    *intact_notes([judged.findings[key] for key in keys]),
                ],
                pd.DataFrame(records),
                width=1.35 if len(columns) > 5 else 1,
            )
        )
    return tables


def reasons_tables(results: Results, judged: Judged) -> list[Table]:
    """They follow the evidence table in its files, but for the CSV, which has them as a column."""
    pages: list[list[list[Row]]] = []
    for key, verdict in judged.verdicts.items():
        names = [*name_cells(results, *key), Cell(verdict.verdict)]
        section: list[Row] = [
            [
                *(Cell("") if number else cell for cell in names),
                *map(Cell, [heading(one.metric.label), change_in_words(one), _outcome(one)]),
            ]
            for number, one in enumerate(judged.reasons(key))
        ]
        if not pages or sum(1 + len(rows) for rows in [*pages[-1], section]) > ROWS_PER_PAGE:
            pages.append([])
        pages[-1].append(section)
    texts = [Column(name, numeric=False) for name in ("Verdict", "Judge", "Finding")]
    return [
        Table(
            f"reasons-{number}",
            "The reasons for each verdict" + ", continued" * (number > 1),
            [*NAME_COLUMNS, *texts[:2], Column("Change"), texts[2]],
            [section for section in sections if section],
            ["Brackets hold paired intervals."],
            pd.DataFrame(),
            width=1.2,
        )
        for number, sections in enumerate(pages, start=1)
    ]


def record_of(finding: Finding) -> dict[str, object]:
    """A `log` metric's change is a ratio."""
    values = {key: getattr(finding, key) for key in ("change", "low", "high")}
    return {
        "judge": finding.name,
        **values,
        "tolerance": finding.metric.tolerance,
        "finding": _outcome(finding),
    }


def _outcome(finding: Finding) -> str:
    if not finding.is_heard:
        return "not heard"
    if not finding.is_bias:
        return "not shown intact" if finding.state == UNPROVEN else finding.state
    return {INTACT: "lower", DAMAGED: "higher", UNPROVEN: "unclear"}[finding.state]


def _two_lines(finding: Finding | None) -> tuple[Cell, Cell]:
    if finding is None or not finding.is_heard:
        return Cell(MISSING), Cell("")
    text = _signed(finding.metric, finding.change)
    reach = max(finding.high - finding.change, finding.change - finding.low)
    if finding.metric.scale != "log":
        extent = _signed(finding.metric, reach)[1:]
    else:
        extent = f"{reach:.0%}" if finding.change < 2 else _figures(reach)
    return Cell(text, bold=finding.state == DAMAGED), Cell("" if pd.isna(reach) else f"±{extent}")


def _signed(metric: Metric, change: float) -> str:
    if metric.scale != "log":
        return f"{change:+z.{1 if metric.scale == 'percent' else 2}f}"
    return f"{change - 1:+z.0%}" if change < 2 else f"×{_figures(change)}"


def _figures(value: float) -> str:
    return f"{value:.1f}" if value < 100 else f"{value:.0f}" if value < 1e4 else f"{value:.0e}"
