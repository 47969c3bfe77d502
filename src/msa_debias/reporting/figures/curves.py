"""Plot how each fit went: the terms of a loss, INLP's probes and R-LACE's adversary."""

from collections.abc import Mapping
from typing import NamedTuple

import pandas as pd
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import FormatStrFormatter, MaxNLocator, NullFormatter

from msa_debias.core.diagnostics import Diagnostics
from msa_debias.reporting.figures.style import COLOURS, LINES, panels
from msa_debias.reporting.results import Results


class Plot(NamedTuple):
    """What one panel shows."""

    lines: dict[str, pd.Series]
    x_label: str
    y_label: str
    logarithmic: bool
    chance_levels: Mapping[str, float] = {}


def curves(results: Results) -> Figure:
    """Draw a grid with a row for each method that recorded a curve, and a column for each model."""
    plots = {}
    for key, record in results.diagnostics.items():
        if plot := _eraser_plot(record) or _training_plot(record):
            plots[key] = plot
    models = list(results.model_labels)
    methods = list(dict.fromkeys(method for _, method in plots))
    row_count = max(len(methods), 1)
    figure, axes = panels(row_count, len(models), 0.3 + 1.9 * row_count)
    for (model, method), plot in plots.items():
        row = axes[methods.index(method)]
        panel = row[models.index(model)]
        _draw(panel, plot)
        panel.set_title(f"{results.model_labels[model]}, {results.method_labels[method]}")
        plotted_models = [name for name in models if (name, method) in plots]
        if model == plotted_models[0]:
            panel.set_ylabel(plot.y_label)
        if model == plotted_models[-1]:
            entries = panel.get_legend_handles_labels()
            row[-1].legend(*entries, loc="upper left", bbox_to_anchor=(1, 1))
    for panel in axes.flat:
        if not panel.has_data():
            panel.set_axis_off()
    return figure


def _draw(panel: Axes, plot: Plot) -> None:
    for index, (name, values) in enumerate(plot.lines.items()):
        colour = COLOURS[index % len(COLOURS)]
        line = LINES[index % len(LINES)]
        panel.plot(values, color=colour, ls=line, label=name, marker="." if len(values) < 3 else "")
        if name in plot.chance_levels:
            panel.axhline(plot.chance_levels[name], color=colour, ls=line, lw=0.4)
    if plot.logarithmic:
        panel.set_yscale("log", nonpositive="mask")
        panel.yaxis.set(major_formatter=FormatStrFormatter("%g"), minor_formatter=NullFormatter())
    panel.xaxis.set_major_locator(MaxNLocator(5, integer=True))
    panel.set_xlabel(plot.x_label)


def _training_plot(record: Diagnostics) -> Plot | None:
    """Return the terms of the loss over the steps, if the method trained the model."""
    if not record.curve:
        return None
    terms = pd.DataFrame(record.curve).set_index("step")
    # Long, noisy curves would hide one another.
    window = len(terms) // 10 if len(terms) > 100 else 1
    terms = terms.rolling(window).mean()
    lines = {name: terms[name] for name in terms.columns if not name.endswith("gradient")}
    peaks = [line.max() for line in lines.values()]
    label = f"Step (means of {window})" if window > 1 else "Step"
    return Plot(lines, label, "Term, unweighted", logarithmic=max(peaks) > 100 * min(peaks))


def _eraser_plot(record: Diagnostics) -> Plot | None:
    """Return the probe's accuracy or its gradient for each attribute, if an eraser recorded it."""
    reports = {name: report for name, report in record.attributes.items() if report.curve}
    frames = {name: pd.DataFrame(report.curve) for name, report in reports.items()}
    if frames and all("probe" in frame for frame in frames.values()):
        lines = {name: 100 * frame.set_index("rank")["probe"] for name, frame in frames.items()}
        chance = {name: 100 * report.majority_rate for name, report in reports.items()}
        return Plot(lines, "Rank removed", "Probe accuracy (thin: chance)", False, chance)
    if frames and all("gradient" in frame for frame in frames.values()):
        lines = {name: frame.set_index("step")["gradient"] for name, frame in frames.items()}
        return Plot(lines, "Step", "The probe's gradient", logarithmic=True)
    return None
