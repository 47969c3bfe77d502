"""Plot each guard against the strength of a change, with its tolerance and the chosen strength."""

import math
import textwrap
from collections.abc import Mapping

from matplotlib.axes import Axes
from matplotlib.figure import Figure

from msa_debias.evaluation.strength import StrengthChoice
from msa_debias.evaluation.verdict import DAMAGED, INTACT, UNPROVEN, Finding
from msa_debias.reporting.figures.style import shared_legend
from msa_debias.reporting.figures.summary import LOOKS, UNITS, in_shown_units, tolerated_change
from msa_debias.reporting.table import heading

LABELS = {INTACT: "a loss ruled out", UNPROVEN: "not ruled out", DAMAGED: "damage"}
PANEL_WIDTH = 1.5
PANEL_HEIGHT = 1.6


def strengths(choices: Mapping[str, StrengthChoice], columns: int) -> Figure:
    """Draw a panel for each guard of each choice. `choices` are keyed by their titles."""
    guards = {title: _by_guard(choice) for title, choice in choices.items()}
    rows = [max(math.ceil(len(found) / columns), 1) for found in guards.values()]
    size = (0.4 + PANEL_WIDTH * columns, 0.6 + PANEL_HEIGHT * sum(rows))
    figure = Figure(size, layout="constrained")
    parts = figure.subfigures(len(choices), squeeze=False, height_ratios=rows)[:, 0]
    for part, count, (title, choice) in zip(parts, rows, choices.items(), strict=True):
        part.suptitle(title, x=0.01, ha="left", fontweight="bold")
        for number, findings in enumerate(guards[title].values(), start=1):
            _draw(part.add_subplot(count, columns, number), findings, choice)
    shared_legend(figure, figure.axes)
    return figure


def _by_guard(choice: StrengthChoice) -> dict[str, dict[float, Finding]]:
    """Return each guard's findings by strength."""
    guards: dict[str, dict[float, Finding]] = {}
    for trial in choice.trials:
        for finding in trial.findings:
            guards.setdefault(finding.name, {})[trial.strength] = finding
    return guards


def _draw(panel: Axes, findings: Mapping[float, Finding], choice: StrengthChoice) -> None:
    metric = next(iter(findings.values())).metric
    panel.axhline(0, color="0.3", lw=0.6)
    panel.axhspan(0, tolerated_change(metric), color="0.9", lw=0, label="tolerated loss")
    if choice.strength:
        panel.axvline(choice.strength, color="0.3", ls="--", lw=0.8, label="chosen strength")
    for strength, finding in findings.items():
        colour, marker, _ = LOOKS[finding.state]
        change, low, high = in_shown_units(finding)
        panel.vlines(strength, low, high, colour)
        panel.plot(strength, change, marker, color=colour, label=LABELS[finding.state])
    panel.set_title(textwrap.fill(heading(metric.label), 20), fontsize=8)
    panel.set(xlim=(0, 1.1 * choice.trials[-1].strength), xlabel="strength")
    panel.set_ylabel(UNITS[metric.scale])
    panel.locator_params(nbins=4)
