"""How each fit went: training's terms, INLP's probes and R-LACE's game."""

from collections.abc import Iterator, Mapping
from typing import NamedTuple

import pandas as pd
from matplotlib.figure import Figure
from matplotlib.ticker import FormatStrFormatter, MaxNLocator, NullFormatter

from msa_debias.core.diagnostics import Diagnostics
from msa_debias.reporting.figures.style import COLOURS, LINES, panels
from msa_debias.reporting.results import Results


class Plot(NamedTuple):
    lines: dict[str, pd.Series]
    x_label: str
    y_label: str
    logarithmic: bool
    floors: Mapping[str, float] = {}


def curves(results: Results) -> Figure:
    plots = {key: plot for key, record in results.diagnostics.items() for plot in _plots(record)}
    models, methods = list(results.model_labels), list(dict.fromkeys(method for _, method in plots))
    figure, axes = panels(max(len(methods), 1), len(models), 0.3 + 1.9 * max(len(methods), 1))
    for (model, method), plot in plots.items():
        panel = axes[methods.index(method), models.index(model)]
        for index, (name, values) in enumerate(plot.lines.items()):
            colour, line = COLOURS[index % len(COLOURS)], LINES[index % len(LINES)]
            panel.plot(
                values, color=colour, ls=line, label=name, marker="." if len(values) < 3 else ""
            )
            if name in plot.floors:
                panel.axhline(plot.floors[name], color=colour, ls=line, lw=0.4)
        if plot.logarithmic:
            panel.set_yscale("log", nonpositive="mask")
            panel.yaxis.set(
                major_formatter=FormatStrFormatter("%g"), minor_formatter=NullFormatter()
            )
        panel.xaxis.set_major_locator(MaxNLocator(5, integer=True))
        title = f"{results.model_labels[model]}, {results.method_labels[method]}"
        panel.set(title=title, xlabel=plot.x_label)
        with_method = [one for one in models if (one, method) in plots]
        if model == with_method[0]:
            panel.set_ylabel(plot.y_label)
        if model == with_method[-1]:
            last = axes[methods.index(method), -1]
            last.legend(*panel.get_legend_handles_labels(), loc="upper left", bbox_to_anchor=(1, 1))
    for panel in axes.flat:
        if not panel.has_data():
            panel.set_axis_off()
    return figure


def _plots(record: Diagnostics) -> Iterator[Plot]:
    if record.curve:
        terms = pd.DataFrame(record.curve).set_index("step")
        # Long, noisy curves would hide one another.
        window = len(terms) // 10 if len(terms) > 100 else 1
        terms = terms.rolling(window).mean()
        lines = {name: terms[name] for name in terms.columns if not name.endswith("gradient")}
        peaks = [line.max() for line in lines.values()]
        label = f"Step (means of {window})" if window > 1 else "Step"
        yield Plot(lines, label, "Term, unweighted", logarithmic=max(peaks) > 100 * min(peaks))
    reports = {name: one for name, one in record.attributes.items() if one.curve}
    frames = {name: pd.DataFrame(report.curve) for name, report in reports.items()}
    if frames and all("probe" in frame for frame in frames.values()):
        lines = {name: 100 * frame.set_index("rank")["probe"] for name, frame in frames.items()}
        floors = {name: 100 * report.majority_rate for name, report in reports.items()}
        yield Plot(lines, "Rank removed", "Probe accuracy (thin: chance)", False, floors)
    elif frames and all("gradient" in frame for frame in frames.values()):
        lines = {name: frame.set_index("step")["gradient"] for name, frame in frames.items()}
        yield Plot(lines, "Step", "The probe's gradient", logarithmic=True)
