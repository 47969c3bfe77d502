"""Each group's score beside the average, narrow enough for a phone."""

import textwrap
from collections.abc import Mapping
from typing import Any

import numpy as np
from matplotlib.figure import Figure

from msa_debias.evaluation.audits import AttributeFinding
from msa_debias.reporting.figures.style import COLOURS, MARKERS, NARROW_INCHES


def of_groups(series: Mapping[str, AttributeFinding]) -> Figure:
    """One series for each model. The groups stand in the order of the first one's scores."""
    first, *_ = shown = list(series.values())
    order = np.argsort([-group.mean for group in first.groups], kind="stable")
    height = 0.9 + 0.2 * len(order) + (0.3 + 0.06 * len(order)) * (len(shown) - 1)
    figure = Figure((NARROW_INCHES, height), layout="constrained")
    panel, places = figure.subplots(), np.arange(len(order))
    panel.axvline(0, color="0.3", lw=0.6)
    for at, (name, one) in enumerate(series.items()):
        own, rows = (
            [one.groups[place].difference for place in order],
            places + 0.3 * (at - (len(shown) - 1) / 2),
        )
        panel.hlines(rows, [one.low for one in own], [one.high for one in own], COLOURS[at])
        label = textwrap.shorten(name, 60, placeholder="…")
        panel.plot([one.value for one in own], rows, MARKERS[at], color=COLOURS[at], label=label)
    panel.set_yticks(places, [first.groups[at].group[:28] for at in order])
    panel.set_ylim(len(order) - 0.5, -0.5)
    panel.set_xlabel("score, less the average of the groups")
    panel.locator_params(axis="x", nbins=4)
    shares = [" → ".join(f"{one.groups[at].selected:.0%}" for one in shown) for at in order]
    right = panel.secondary_yaxis("right")
    right.set_yticks(places, shares)
    right.set_ylabel("selected")
    right.spines["right"].set_visible(False)
    for axes in (panel, right):
        axes.tick_params(axis="y", length=0)
    if len(shown) > 1:
        below: Any = "outside lower center"
        figure.legend(loc=below)
    return figure
