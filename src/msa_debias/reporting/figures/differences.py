"""Plot each method's change from the original, by domain, with paired intervals."""

import numpy as np
import pandas as pd
from matplotlib.figure import Figure

from msa_debias.core.names import ORIGINAL, OVERALL
from msa_debias.evaluation.intervals import Estimates
from msa_debias.reporting.figures.style import looks, panels, shared_legend
from msa_debias.reporting.results import Results
from msa_debias.reporting.table import heading

METRICS = {
    "lms": "Change in LMS (0 is unharmed)",
    "sts": "Change in STS",
    "excess_size": "Change in |excess| (lower is better)",
}
FEWEST_STEADY_TERMS = 5
"""The interval of a domain with fewer target terms is too wide to set an axis's limits."""


def differences(results: Results, estimates: Estimates) -> Figure:
    """Draw a grid with a row for each model and a column for each metric."""
    models = results.model_labels
    domains = [OVERALL, *results.domains]
    methods = [method for method in results.method_labels if method != ORIGINAL]
    debiased = {model: results.methods_of(model)[1:] for model in models}
    heights = [0.3 + 0.09 * len(domains) * (len(shown) + 1) for shown in debiased.values()]
    figure, axes = panels(
        len(models),
        len(METRICS),
        0.9 + sum(heights),
        sharey=True,
        sharex="col",
        height_ratios=heights,
    )
    look = looks(methods)
    for row, (model, title) in zip(axes, models.items(), strict=True):
        for panel, metric in zip(row, METRICS, strict=True):
            panel.axvline(0, color="0.3", lw=0.6)
            panel.hlines(
                np.arange(len(domains) - 1) + 0.5,
                0,
                1,
                "0.9",
                lw=0.5,
                transform=panel.get_yaxis_transform(),
            )
            for index, method in enumerate(debiased[model], start=1):
                rows = estimates.of(model, method)
                rows = rows[rows["metric"] == metric].set_index("domain").loc[domains]
                positions = np.arange(len(domains)) + index / (len(debiased[model]) + 1) - 0.5
                panel.hlines(
                    positions,
                    rows["difference_low"],
                    rows["difference_high"],
                    look[method]["color"],
                )
                panel.plot(
                    rows["difference"],
                    positions,
                    ls="none",
                    ms=3.5,
                    label=results.method_labels[method],
                    **look[method],
                )
        row[0].set_title(title, loc="left")
        row[0].set_yticks(range(len(domains)), map(heading, domains))
        row[0].set_ylim(len(domains) - 0.5, -0.5)
    for panel, (metric, label) in zip(axes[-1], METRICS.items(), strict=True):
        panel.set(xlabel=label, xlim=_limits(estimates.frame[estimates.frame["metric"] == metric]))
    shared_legend(figure, axes.flat)
    return figure


def _limits(rows: pd.DataFrame) -> tuple[float, float]:
    """Return axis limits that take in 0, every point, and the intervals of the larger domains."""
    steady = rows.loc[rows["units"] >= FEWEST_STEADY_TERMS, ["difference_low", "difference_high"]]
    shown = [0, *rows["difference"], *steady.to_numpy().flat]
    low, high = np.nanmin(shown), np.nanmax(shown)
    margin = 0.08 * (high - low) or 1
    return low - margin, high + margin
