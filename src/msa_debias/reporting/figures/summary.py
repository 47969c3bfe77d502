"""Plot the bias that each method removed, and each kind of damage that it did."""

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
UNITS = {"log": "%", "percent": "points", "plain": ""}
PANELS_A_ROW = 3
MOST_PANELS = 27
LARGEST_SHOWN_CHANGE = 8
"""In multiples of the tolerance. A larger change would dwarf the others, so it gets an arrow."""


def summary(results: Results, verdicts: Verdicts) -> Figure:
    """Draw a row of panels for each model, with a panel for each metric that has a tolerance."""
    models = [model for model in results.model_labels if verdicts.metrics_with_tolerance(model)]
    methods = {model: results.methods_of(model)[1:] for model in models}
    heights = [1 + 0.17 * len(debiased) for debiased in methods.values()]
    figure = Figure((1.3 * WIDTH_INCHES, 0.4 + sum(heights)), layout="constrained")
    if not methods:
        return figure
    parts = figure.subfigures(len(methods), squeeze=False, height_ratios=heights)[:, 0]
    for part, (model, debiased) in zip(parts, methods.items(), strict=True):
        metrics = verdicts.metrics_with_tolerance(model)
        panels = part.subplots(1, len(metrics), sharey=True, squeeze=False)[0]
        part.suptitle(results.model_labels[model], x=0.01, ha="left", fontweight="bold")
        for panel, (name, metric) in zip(panels, metrics.items(), strict=True):
            found = {
                row: finding
                for row, method in enumerate(debiased)
                for finding in verdicts.debiased[model, method].findings
                if finding.name == name
            }
            _draw(panel, metric, found)
        panels[0].set_yticks(
            range(len(debiased)), [results.method_labels[method] for method in debiased]
        )
        panels[0].set_ylim(len(debiased) - 0.5, -0.5)
    shared_legend(figure, figure.axes)
    return figure


def of_one_row(findings: Sequence[Finding]) -> Figure:
    """Draw one model's findings. If there are too many, those of bias and damage are shown."""
    ranked = sorted(findings, key=lambda found: (not found.metric.is_bias, found.state != DAMAGED))
    shown = ranked[:MOST_PANELS]
    rows = math.ceil(len(shown) / PANELS_A_ROW)
    figure = Figure((NARROW_INCHES, 0.4 + 1.05 * rows), layout="constrained")
    grid = figure.add_gridspec(rows, math.ceil(len(shown) / rows))
    panels = [figure.add_subplot(grid[index]) for index in range(len(shown))]
    for panel, finding in zip(panels, shown, strict=True):
        _draw(panel, finding.metric, {0: finding})
        panel.set_yticks([])
    shared_legend(figure, panels)
    return figure


def in_shown_units(finding: Finding) -> list[float]:
    """Return a change and its limits in the metric's `UNITS`. A ratio becomes a rise in percent."""
    is_ratio = finding.metric.scale == "log"
    return [100 * (value - 1) if is_ratio else value for value in finding.interval]


def tolerated_change(metric: Metric) -> float:
    """Return the signed change at which a metric's tolerance ends, in its `UNITS`."""
    tolerance = (metric.tolerance or 0) * (100 if metric.scale == "log" else 1)
    return tolerance if metric.better == "lower" else -tolerance


def _draw(panel: Axes, metric: Metric, found: dict[int, Finding]) -> None:
    """Draw each row's change in one metric. The shaded band is the loss that is tolerated."""
    tolerated = tolerated_change(metric)
    limit = LARGEST_SHOWN_CHANGE * abs(tolerated) or float("inf")
    panel.axvline(0, color="0.3", lw=0.6)
    panel.axvspan(0, tolerated, color="0.9", lw=0)
    for row, finding in found.items():
        if not finding.is_measured:
            continue
        colour, marker, label = LOOKS[finding.state]
        change, low, high = (max(min(value, limit), -limit) for value in in_shown_units(finding))
        if abs(change) == limit:
            marker = ">" if change > 0 else "<"
            label = ""
        panel.hlines(row, low, high, colour)
        panel.plot(change, row, marker=marker, color=colour, ls="none", label=label)
    panel.set_title(textwrap.fill(heading(metric.label), 11), fontsize=8, parse_math=False)
    panel.set_xlabel(UNITS[metric.scale])
    panel.tick_params(axis="y", length=0)
    panel.locator_params(axis="x", nbins=3)
