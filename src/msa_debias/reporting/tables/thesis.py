"""The thesis's Table 1 (overall) and Table 2 (by domain), and our scores beside the thesis's."""

from collections.abc import Collection, Sequence

import numpy as np
import pandas as pd

from msa_debias.benchmarks.stereotypes.stereoset import combine
from msa_debias.core.names import ORIGINAL, OVERALL, Key
from msa_debias.evaluation.intervals import Estimates
from msa_debias.reporting.builder import Field, TidyRow, build_records, build_table, number, text
from msa_debias.reporting.formatting import decimal, with_spread
from msa_debias.reporting.notes import SPREAD_NOTE, run_notes
from msa_debias.reporting.printed import KEYS, THESIS_METRICS
from msa_debias.reporting.results import Results
from msa_debias.reporting.table import DAMAGE_MARK, Cell, Table, heading
from msa_debias.reporting.tables.labels import NAME_FIELDS, with_labels

LEGEND = "ICAT is the mean of LMS and SPS. Bold: each model's best (for ICAT, among debiased rows)."
DAMAGE_NOTE = (
    f"{DAMAGE_MARK} Damaged: clearly worse than the original in some test, and never bold."
)
NO_VERDICT_NOTE = "Damage to a model can also raise its SPS."
PRINTED_NOTE = (
    "Printed: as reported by Pluym (2023), where given. Only scores on all of StereoSet dev, "
    "averaged over terms, are comparable with these."
)


def table1(results: Results, estimates: Estimates) -> Table:
    """Tabulate the overall StereoSet scores, below an ideal, a stereotyped and a random model's."""
    title = "Overall performance of the original and debiased models"
    tidy = pd.concat([_imaginary_models(), _marked_scores(results, estimates)])
    return _scores_table("table1", title, results, tidy, {OVERALL: ""})


def table2(results: Results, estimates: Estimates) -> Table:
    """Tabulate the scores on each domain of StereoSet."""
    title = "Performance of the original and debiased models in each domain"
    headings = {domain: heading(domain) for domain in results.domains}
    return _scores_table("table2", title, results, _marked_scores(results, estimates), headings)


def _scores_table(
    name: str, title: str, results: Results, tidy: pd.DataFrame, domain_headings: dict[str, str]
) -> Table:
    columns = [
        (metric.upper(), group, {"domain": domain, "metric": metric})
        for domain, group in domain_headings.items()
        for metric in THESIS_METRICS
    ]
    scores = [Field(label, _score_cell, group, where) for label, group, where in columns]
    notes = [*run_notes(results), LEGEND, DAMAGE_NOTE if results.damaged else NO_VERDICT_NOTE]
    records = None
    if results.seeds:
        notes.append(SPREAD_NOTE)
        # The CSV has the spreads in columns of their own.
        numbers = [
            number(label + suffix, 1, group, key=key, **where)
            for key, suffix in {"value": "", "sd": " s.d."}.items()
            for label, group, where in columns
        ]
        records = build_records(tidy, [*NAME_FIELDS, *numbers])
    return build_table(name, title, tidy, [*NAME_FIELDS, *scores], notes, records=records)


def _score_cell(row: TidyRow) -> Cell:
    return Cell(with_spread(row["value"], row["sd"]), bold=row["is_best"])


def _imaginary_models() -> pd.DataFrame:
    """Return the thesis's reference rows. It gives the stereotyped model no LMS, and ICAT 0."""
    scores = {
        "Ideal LM": combine(lms=100, sts=50),
        "Stereotyped LM": {**combine(lms=0, sts=100), "lms": np.nan},
        "Random LM": combine(lms=50, sts=50),
    }
    tidy = pd.DataFrame(
        {"method": label, "model_label": label, "metric": metric, "value": values[metric]}
        for label, values in scores.items()
        for metric in THESIS_METRICS
    )
    return tidy.assign(model="", method_label="", domain=OVERALL, sd=np.nan, is_best=False)


def _marked_scores(results: Results, estimates: Estimates) -> pd.DataFrame:
    """Return the tidy scores with their labels, and with the damaged and the best marked."""
    tidy = with_labels(estimates.frame, results)
    is_damaged = _is_among(tidy, results.damaged)
    tidy.loc[is_damaged, "method_label"] += DAMAGE_MARK
    # If the best score is a damaged model's, no other takes its place.
    return tidy.assign(is_best=_is_best(tidy) & ~is_damaged)


def _is_among(tidy: pd.DataFrame, keys: Collection[Key]) -> np.ndarray:
    return np.array([key in keys for key in zip(tidy["model"], tidy["method"], strict=True)])


def _is_best(tidy: pd.DataFrame) -> pd.Series:
    """Mark each model's highest score in each column, and any that rounds to the same.

    The original does not compete for the best ICAT.
    """
    is_original_icat = (tidy["method"] == ORIGINAL) & (tidy["metric"] == "icat")
    rivals = tidy["value"].mask(is_original_icat)
    best = rivals.groupby([tidy["model"], tidy["domain"], tidy["metric"]]).transform("max")
    return rivals.notna() & (rivals.map(decimal) == best.map(decimal))


def comparison(results: Results) -> Table:
    """Tabulate our overall scores beside those that the thesis reports."""
    title = "Overall scores beside those of Pluym (2023)"
    return _comparison_table("comparison", title, results, [OVERALL])


def comparison_domains(results: Results) -> Table:
    """Tabulate our scores in each domain beside those that the thesis reports."""
    title = "Scores in each domain beside those of Pluym (2023)"
    return _comparison_table("comparison_domains", title, results, results.domains)


def _comparison_table(name: str, title: str, results: Results, domains: Sequence[str]) -> Table:
    results = results.published or results
    both = results.metrics.merge(results.printed, "left", KEYS, suffixes=("_ours", "_printed"))
    tidy = with_labels(pd.concat(both[both["domain"] == domain] for domain in domains), results)
    fields = [
        text("Domain", "domain_label"),
        *NAME_FIELDS,
        *(
            number(source, 1, metric.upper(), key=f"{metric}_{source}")
            for metric in THESIS_METRICS
            for source in ("ours", "printed")
        ),
    ]
    tidy["domain_label"] = tidy["domain"].map(heading)
    notes = [*run_notes(results), PRINTED_NOTE]
    if both.empty:
        notes = ["Pluym (2023) prints no causal model."]
    return build_table(name, title, tidy, fields, notes, row_keys=None, section_key="domain")
