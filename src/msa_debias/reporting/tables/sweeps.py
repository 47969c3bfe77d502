"""The tables of overall StereoSet scores for a run with several seeds, or with swept settings."""

import numpy as np
import pandas as pd

from msa_debias.core.diagnostics import Diagnostics
from msa_debias.core.names import OVERALL
from msa_debias.evaluation.intervals import Estimates
from msa_debias.reporting.builder import build_table, interval, number
from msa_debias.reporting.notes import interval_notes, run_notes
from msa_debias.reporting.printed import THESIS_METRICS
from msa_debias.reporting.results import Results
from msa_debias.reporting.table import Table
from msa_debias.reporting.tables.labels import NAME_FIELDS, with_labels

DISTANCE_NOTE = (
    "To printed: the distance in (LMS, SPS) from the method's row in Pluym (2023), with words "
    "tokenised as there."
)


def seeds_table(results: Results, estimates: Estimates) -> Table:
    """Tabulate each score's mean over the seeds, and its standard deviation."""
    fields = list(NAME_FIELDS)
    for metric in THESIS_METRICS:
        fields += [
            interval("mean", 1, metric.upper(), domain=OVERALL, metric=metric),
            number("s.d.", 1, metric.upper(), key="sd", domain=OVERALL, metric=metric),
        ]
    return build_table(
        "seeds",
        "Overall scores, with their spread over seeds",
        with_labels(estimates.frame, results),
        fields,
        [*run_notes(results), *interval_notes(estimates)],
    )


def sweep_table(results: Results, estimates: Estimates) -> Table:
    """Tabulate the scores of each swept value, and how far they are from the thesis's."""
    details = []
    for model, method in estimates.rows:
        record = results.diagnostics.get((model, method), Diagnostics())
        ours = estimates.overall(model, method)["value"][["lms", "sps"]].to_numpy()
        if results.published is not None:
            ours = _lms_and_sps(results.published.metrics, model, method)
        printed = _lms_and_sps(results.printed, model, record.method or method)
        details.append((model, method, record.rank, np.hypot(*(ours - printed))))
    tidy = estimates.frame.merge(
        pd.DataFrame(details, columns=["model", "method", "rank", "distance"]), how="left"
    )
    scores = [interval(name.upper(), 1, domain=OVERALL, metric=name) for name in THESIS_METRICS]
    return build_table(
        "sweep",
        "Overall scores for each value of the swept settings",
        with_labels(tidy, results),
        [
            *NAME_FIELDS,
            number("Rank", 0, key="rank"),
            *scores,
            number("To printed", 1, key="distance"),
        ],
        [*run_notes(results), *interval_notes(estimates), DISTANCE_NOTE],
    )


def _lms_and_sps(scores: pd.DataFrame, model: str, method: str) -> np.ndarray:
    """Look up the overall LMS and SPS of a model and method. They are NaN if it has none."""
    by_key = scores.set_index(["model", "method", "domain"])[["lms", "sps"]]
    return by_key.reindex([(model, method, OVERALL)]).to_numpy(float).ravel()
