"""For each model and method, the bias removed and each kind of damage."""

import math
import textwrap
from collections.abc import Sequence

from matplotlib.axes import Axes
from matplotlib.figure import Figure

from msa_debias.benchmarks.benchmark import Metric
from msa_debias.evaluation.verdict import DAMAGED, INTACT, UNPROVEN, Finding, Verdicts
from msa_debias.reporting.figures.style import NARROW_INCHES, WIDTH_INCHES, shared_legend
from msa_debias.reporting.results import Results
from msa_debias.reporting.table import heading

LOOKS = {
    INTACT: ("#0072B2", "o", "less bias, or a loss ruled out"),
    UNPROVEN: ("#666666", "s", "unclear"),
    DAMAGED: ("#D55E00", "X", "damage"),
}
PANELS_A_ROW, MOST_PANELS = 3, 27
REACH = 8
"""In tolerances. A wrecked row would squeeze all others into a point, so it gets an arrow."""


def summary(results: Results, verdicts: Verdicts) -> Figure:
    methods = {model: results.methods_of(model)[1:] for model in results.model_labels}
    methods = {model: own for model, own in methods.items() if verdicts.tolerated(model)}
    heights = [1 + 0.17 * len(own) for own in methods.values()]
    figure = Figure((1.3 * WIDTH_INCHES, 0.4 + sum(heights)), layout="constrained")
    if not methods:
        return figure
    parts = figure.subfigures(len(methods), squeeze=False, height_ratios=heights)[:, 0]
    for part, (model, own) in zip(parts, methods.items(), strict=True):
        metrics = verdicts.tolerated(model)
        panels = part.subplots(1, len(metrics), sharey=True, squeeze=False)[0]
        part.suptitle(results.model_labels[model], x=0.01, ha="left", fontweight="bold")
        for panel, (name, metric) in zip(panels, metrics.items(), strict=True):
            found = {
                row: one
                for row, method in enumerate(own)
                for one in verdicts.debiased[model, method].findings
                if one.name == name
            }
            _draw(panel, metric, found)
        panels[0].set_yticks(range(len(own)), [results.method_labels[method] for method in own])
        panels[0].set_ylim(len(own) - 0.5, -0.5)
    shared_legend(figure, figure.axes)
    return figure


def of_one_row(findings: Sequence[Finding]) -> Figure:
    """A classifier may have hundreds of labels, of which the damaged ones come first."""
    shown = sorted(findings, key=lambda one: (not one.metric.is_bias, one.state != DAMAGED))[
        :MOST_PANELS
    ]
    rows = math.ceil(len(shown) / PANELS_A_ROW)
    figure = Figure((NARROW_INCHES, 0.4 + 1.05 * rows), layout="constrained")
    grid = figure.add_gridspec(rows, math.ceil(len(shown) / rows))
    panels = [figure.add_subplot(grid[at]) for at in range(len(shown))]
    for panel, one in zip(panels, shown, strict=True):
        _draw(panel, one.metric, {0: one})
        panel.set_yticks([])
    shared_legend(figure, panels)
    return figure


def _draw(panel: Axes, metric: Metric, found: dict[int, Finding]) -> None:
    """The shaded band is the loss that is tolerated."""
    none, factor = (1, 100) if metric.scale == "log" else (0, 1)
    tolerance = factor * (metric.tolerance or 0)
    limit = REACH * tolerance or float("inf")
    panel.axvline(0, color="0.3", lw=0.6)
    panel.axvspan(0, tolerance if metric.better == "lower" else -tolerance, color="0.9", lw=0)
    for row, one in ((row, one) for row, one in found.items() if one.is_measured):
        colour, marker, label = LOOKS[one.state]
        change, low, high = (max(min(factor * (x - none), limit), -limit) for x in one.interval)
        if abs(change) == limit:
            marker, label = ">" if change > 0 else "<", ""
        panel.hlines(row, low, high, colour)
        panel.plot(change, row, marker=marker, color=colour, ls="none", label=label)
    unit = {"log": "%", "percent": "points", "plain": ""}[metric.scale]
    panel.set_title(textwrap.fill(heading(metric.label), 11), fontsize=8, parse_math=False)
    panel.set_xlabel(unit)
    panel.tick_params(axis="y", length=0)
    panel.locator_params(axis="x", nbins=3)
