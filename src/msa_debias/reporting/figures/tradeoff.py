"""Plot language modelling (LMS) against freedom from stereotypes (SPS)."""

from collections.abc import Mapping
from itertools import pairwise

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from scipy.spatial import ConvexHull

from msa_debias.core.names import ORIGINAL, OVERALL, PUBLISHED
from msa_debias.evaluation.intervals import Estimates
from msa_debias.reporting.figures.style import looks, panels, shared_legend
from msa_debias.reporting.results import Results

BAND_COLOUR = "0.86"
PRINTED_SPLIT = "StereoSet dev"
"""The thesis's scores are drawn too only if the run uses this split and the published protocol."""


def tradeoff(results: Results, estimates: Estimates, draws: Mapping[str, pd.DataFrame]) -> Figure:
    """Draw a panel for each model. The rows of a sweep are joined by a line.

    `draws` has the scores of random erasers, for the models that have any. They form a grey band.
    """
    figure, axes = panels(1, len(results.model_labels), 3.2, sharey=True)
    look = looks(map(results.base_method, results.method_labels))
    for panel, (model, title) in zip(axes[0], results.model_labels.items(), strict=True):
        points_by_method: dict[str, list[pd.DataFrame]] = {}
        for method in results.methods_of(model):
            point = estimates.overall(model, method).loc[["lms", "sps"]]
            points_by_method.setdefault(results.base_method(method), []).append(point)
        if model in draws:
            _band(panel, points_by_method[ORIGINAL][0]["value"].to_numpy(), draws[model])
        for method, points in points_by_method.items():
            value, low, high = (
                np.array([point[key] for point in points]).T for key in ("value", "low", "high")
            )
            x_error, y_error = np.nan_to_num(np.stack([value - low, high - value], axis=1))
            panel.errorbar(
                *value, y_error, x_error, fmt="none", color=look[method]["color"], lw=0.5, alpha=0.6
            )
            line = "-" if len(points) > 1 else "none"
            panel.plot(
                *value, ls=line, label=results.base_method_label(method), zorder=3, **look[method]
            )
        printed = results.printed[
            (results.printed["model"] == model) & (results.printed["domain"] == OVERALL)
        ]
        if results.data.triplets != PRINTED_SPLIT or results.protocol != PUBLISHED:
            printed = printed[:0]
        for row in printed[printed["method"].isin(points_by_method)].to_dict("records"):
            panel.plot(row["lms"], row["sps"], ms=7.5, mfc="none", **look[row["method"]])
        if len(printed):
            panel.plot([], [], "o", color="0.3", ms=7.5, mfc="none", label="Hollow: Pluym (2023)")
        panel.set(title=title, xlabel="LMS (language modelling)")
    axes[0, 0].set_ylabel("SPS (freedom from stereotypes)")
    shared_legend(figure, axes.flat)
    return figure


def _band(panel: Axes, original: np.ndarray, draws: pd.DataFrame) -> None:
    """Shade the area that the random erasers span, from each rank to the next."""
    clouds = [
        original[None],
        *(rows[["lms", "sps"]].to_numpy() for _, rows in draws.groupby("rank")),
    ]
    for pair in pairwise(clouds):
        points = np.vstack(pair)
        if np.linalg.matrix_rank(points - points[0]) == 2:
            points = points[ConvexHull(points).vertices]
        panel.fill(
            *points.T,
            color=BAND_COLOUR,
            lw=2,
            joinstyle="round",
            zorder=0,
            label="Random directions removed",
        )
