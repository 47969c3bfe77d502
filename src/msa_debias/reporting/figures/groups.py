"""Plot each group's score in an audit beside the average, narrow enough for a phone."""

import textwrap
from collections.abc import Mapping
from typing import Any

import numpy as np
from matplotlib.figure import Figure

from msa_debias.evaluation.audits import AttributeFinding
from msa_debias.reporting.figures.style import COLOURS, MARKERS, NARROW_INCHES


def of_groups(series: Mapping[str, AttributeFinding]) -> Figure:
    """Draw one series for each model. The groups are sorted by the first model's scores.

    The right axis has the last model's rates on the decision that its finding is about.
    """
    findings = list(series.values())
    first = findings[0]
    order = np.argsort([-group.mean for group in first.groups], kind="stable")
    height = 0.9 + 0.2 * len(order) + (0.3 + 0.06 * len(order)) * (len(findings) - 1)
    figure = Figure((NARROW_INCHES, height), layout="constrained")
    panel = figure.subplots()
    positions = np.arange(len(order))
    panel.axvline(0, color="0.3", lw=0.6)
    for number, (name, finding) in enumerate(series.items()):
        differences = [finding.groups[index].difference for index in order]
        values = [difference.value for difference in differences]
        lows = [difference.low for difference in differences]
        highs = [difference.high for difference in differences]
        rows = positions + 0.3 * (number - (len(findings) - 1) / 2)
        panel.hlines(rows, lows, highs, COLOURS[number])
        label = textwrap.shorten(name, 60, placeholder="…")
        panel.plot(values, rows, MARKERS[number], color=COLOURS[number], label=label)
    panel.set_yticks(positions, [first.groups[index].group[:28] for index in order])
    panel.set_ylim(len(order) - 0.5, -0.5)
    panel.set_xlabel("score, less the average of the groups")
    panel.locator_params(axis="x", nbins=4)
    shares = [f"{findings[-1].groups[index].rate:.0%}" for index in order]
    right = panel.secondary_yaxis("right")
    right.set_yticks(positions, shares)
    right.set_ylabel("share of texts")
    right.spines["right"].set_visible(False)
    for axes in (panel, right):
        axes.tick_params(axis="y", length=0)
    if len(findings) > 1:
        below: Any = "outside lower center"
        figure.legend(loc=below)
    return figure
