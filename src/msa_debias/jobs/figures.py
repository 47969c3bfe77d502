"""Draw each figure as PDF and PNG."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

from matplotlib.figure import Figure

from msa_debias.evidence.stored import Runs, load_controls, read_estimates
from msa_debias.figures.curves import curves
from msa_debias.figures.differences import differences
from msa_debias.figures.style import save_figure, styled
from msa_debias.figures.summary import summary
from msa_debias.figures.tradeoff import tradeoff
from msa_debias.jobs.reporting import Fields, judged, loaded, over_seeds
from msa_debias.tables.intervals import Estimates


def of_evidence(
    intervals: str,
    controls: Sequence[str],
    pdf: str,
    png: str,
    figure: str,
    results: Fields,
    verdicts: Fields,
    **files: Any,
) -> None:
    run, estimates = loaded(results, files), Estimates(read_estimates(intervals))
    drawings = {
        "summary": partial(summary, run, judged(estimates, **verdicts)),
        "tradeoff": partial(tradeoff, run, estimates, load_controls(run.model_labels, controls)),
        "differences": partial(differences, run, estimates),
        "curves": partial(curves, run),
    }
    _save(drawings[figure], pdf, png)


def of_sweep(pdf: str, png: str, results: Fields, runs: Runs, **files: Any) -> None:
    run = loaded(results, files)
    _save(partial(tradeoff, run, over_seeds(run, runs), draws={}), pdf, png)


def _save(draw: Callable[[], Figure], *paths: str) -> None:
    with styled():
        figure = draw()
        for path in paths:
            save_figure(figure, path)
