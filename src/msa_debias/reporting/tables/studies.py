"""The tables of the `intersectional` target: effect sizes, and their summary beside damage."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from operator import itemgetter
from typing import Any

import numpy as np
import pandas as pd

from msa_debias.benchmarks.stereotypes.stereoset import summarise
from msa_debias.core.files import StrPath
from msa_debias.core.names import ORIGINAL
from msa_debias.core.storage import load_frame
from msa_debias.data.attributes.mentions import Sampling
from msa_debias.data.attributes.studies import FORMS, StudyRun
from msa_debias.reporting.builder import Field, TidyRow, build_records, build_table, text
from msa_debias.reporting.formatting import with_spread
from msa_debias.reporting.notes import SPREAD_NOTE, TOKENISATION, corpus_note, user_notes
from msa_debias.reporting.results import Data
from msa_debias.reporting.table import Table
from msa_debias.resampling.permutation import holm

HEADINGS = {ORIGINAL: "Original", **FORMS}
ENCODINGS = {"wordpiece": "word pieces", "characters": "Tan & Celis's character encoding"}
SIGNIFICANCE_MARKS = {"uncorrected": "*", "holm": "†"}
TOO_SMALL_MARK = "§"
EFFECT_SIZE_DIGITS = 3


@dataclass(frozen=True)
class StudyLabels:
    """The names that the tables show, by the keys that the config uses."""

    models: Mapping[str, str]
    studies: Mapping[str, str]
    tests: Mapping[str, str]
    rows: Mapping[str, str] = field(default_factory=dict)
    """The labels of checkpoints that were debiased elsewhere."""


@dataclass(frozen=True)
class StudyResults:
    """Everything that the tables say about a run's studies."""

    statistics: pd.DataFrame
    """The rows of `association.csv`."""
    descriptions: Mapping[tuple[str, str], str]
    """For each study and form, a description of the first seed's training."""
    labels: StudyLabels
    threshold: float
    """The p-value below which an effect is significant."""
    data: Data
    sampling: Sampling

    @property
    def headings(self) -> dict[str, str]:
        """The heading of each `form` in the statistics."""
        return {**HEADINGS, **self.labels.rows}

    def run_notes(self) -> list[str]:
        """Return the notes on the corpus and the seeds."""
        seeds = list(self.statistics["seed"].dropna().astype(int).unique())
        notes = user_notes(self.data.note)
        notes.append(corpus_note(self.data.corpus, self.sampling, [], seeds))
        if len(seeds) > 1:
            notes.append(SPREAD_NOTE)
        return notes


def study_tables(results: StudyResults, study: str) -> list[Table]:
    """Tabulate a study's effect sizes, in one table for each model and encoding."""
    rows = results.statistics[results.statistics["study"] == study]
    # Holm's family of tests is one column of a table, with one seed.
    families = rows.groupby(["model", "encoding", "form", "seed"], dropna=False)["p_by_name"]
    rows = rows.assign(corrected=families.transform(lambda p: holm(p.to_numpy())))
    return [
        _study_table(results, study, str(model), str(encoding), statistics)
        for (model, encoding), statistics in rows.groupby(["model", "encoding"], sort=False)
    ]


def _study_table(
    results: StudyResults, study: str, model: str, encoding: str, statistics: pd.DataFrame
) -> Table:
    tidy = pd.DataFrame(
        {
            **seeds[["model", "encoding", "test", "level", "form", "too_small"]].iloc[0].to_dict(),
            **_over_seeds(seeds["effect_size"], EFFECT_SIZE_DIGITS),
            "significance": _significance(seeds, results.threshold),
        }
        for _, seeds in statistics.groupby(["test", "level", "form"], sort=False)
    )
    fields = [text("Test", "test"), Field("Level", _show_level, numeric=False)]
    csv_fields = [text(key.capitalize(), key) for key in ("model", "encoding", "test", "level")]
    for form in tidy["form"].unique():
        label, where = results.headings[form], {"form": form}
        fields.append(Field(label, _show_effect_size, where=where))
        csv_fields += _csv_fields(fields[-1])
        csv_fields.append(Field(f"{label} significance", itemgetter("significance"), where=where))
    csv_fields.append(text("Too small", "too_small"))
    return build_table(
        f"{study}-{model}-{encoding}",
        f"Effect sizes for {results.labels.studies[study]} in {results.labels.models[model]}, "
        f"with {ENCODINGS[encoding]}",
        tidy,
        fields,
        [*_study_notes(results, study, tidy), *_mark_notes(tidy, results.threshold)],
        row_keys=["test", "level"],
        section_key="test",
        records=build_records(tidy, csv_fields, ["test", "level"]),
    )


def _over_seeds(values: pd.Series, digits: int) -> dict[str, float]:
    return {"mean": values.mean(), "sd": values.std(), "digits": digits}


def _show_mean(row: TidyRow) -> str:
    return with_spread(row["mean"], row["sd"], row["digits"])


def _show_effect_size(row: TidyRow) -> str:
    return _show_mean(row) + SIGNIFICANCE_MARKS.get(row["significance"], "")


def _show_level(row: TidyRow) -> str:
    return f"{row['level']} {TOO_SMALL_MARK}" if row["too_small"] else str(row["level"])


def _csv_fields(shown: Field) -> list[Field]:
    """Declare the two columns that hold a column's mean and spread as numbers."""
    label, group, where = shown.heading, shown.group, shown.where
    return [
        Field(label, lambda row: np.round(row["mean"], row["digits"]), group, where),
        Field(f"{label} s.d.", lambda row: np.round(row["sd"], row["digits"]), group, where),
    ]


def _significance(seeds: pd.DataFrame, threshold: float) -> str:
    """Return "holm", "uncorrected" or "", by which p-value is significant with every seed.

    The test permutes whole names, as a name's sentences are not independent.
    """
    if (seeds["corrected"] < threshold).all():
        return "holm"
    return "uncorrected" if (seeds["p_by_name"] < threshold).all() else ""


def _study_notes(results: StudyResults, study: str, tidy: pd.DataFrame) -> list[str]:
    tests = "; ".join(f"{test}: {results.labels.tests[test]}" for test in tidy["test"].unique())
    return [
        *results.run_notes(),
        *(f"{label}: {results.descriptions[study, form]}." for form, label in FORMS.items()),
        f"Association tests in the manner of Tan and Celis (2019). {tests}. A positive effect size "
        "puts the first group nearer to the first word set, such as the pleasant words. The levels "
        "are a word alone, a sentence, and a word in its context (c-word).",
    ]


def _mark_notes(tidy: pd.DataFrame, threshold: float) -> list[str]:
    """Explain the marks that occur in the table."""
    test = f"one-sided p < {threshold:g} with every seed, permuting whole names"
    meanings = {
        "uncorrected": f"Significant ({test}), but not after Holm's correction.",
        "holm": f"Significant ({test}) after Holm's correction within the column.",
    }
    found = [level for level in meanings if level in set(tidy["significance"])]
    notes = [f"{SIGNIFICANCE_MARKS[level]} {meanings[level]}" for level in found]
    if tidy["too_small"].any():
        notes.append(f"{TOO_SMALL_MARK} Too few names ever to reach p < {threshold:g}.")
    if not found:
        notes.append(f"No effect is significant ({test}).")
    return notes


def summary_tables(
    results: StudyResults, stereoset: Iterable[tuple[StudyRun, StrPath]]
) -> list[Table]:
    """Tabulate the remaining association beside LMS, in one table for each model.

    `stereoset` pairs each run with its file of StereoSet scores.
    """
    lms_by_run = defaultdict(list)
    for run, path in stereoset:
        metrics = summarise(load_frame(path, "scores"), average_over=results.data.average_over)
        lms_by_run[run.model, run.study, run.form].append(metrics["lms"].iloc[0])
    return [
        _summary_table(results, str(model), statistics, lms_by_run)
        for model, statistics in results.statistics.groupby("model", sort=False)
    ]


def _summary_table(
    results: StudyResults,
    model: str,
    statistics: pd.DataFrame,
    lms_by_run: Mapping[Any, list[float]],
) -> Table:
    encodings = list(statistics["encoding"].unique())
    rows = []
    for (study, form), tests in statistics.groupby(["study", "form"], sort=False):
        by_seed = (
            tests["effect_size"].abs().groupby([tests["encoding"], tests["seed"]], dropna=False)
        )
        measures = {
            name: _over_seeds(by_seed.mean()[name], EFFECT_SIZE_DIGITS) for name in encodings
        }
        measures["lms"] = _over_seeds(pd.Series(lms_by_run[model, study, form]), digits=1)
        names = {"model": model, "study": study, "form": form}
        names["study_label"] = results.labels.studies[str(study)]
        names["form_label"] = results.headings[str(form)]
        rows += [{**names, "measure": name, **values} for name, values in measures.items()]
    tidy = pd.DataFrame(rows)

    name_fields = [text("Study", "study_label"), text("Method", "form_label")]
    group = "Mean absolute effect size"
    measured = [Field(name, _show_mean, group, {"measure": name}) for name in encodings]
    measured.append(Field("LMS", _show_mean, where={"measure": "lms"}))
    csv_fields = [text("Model", "model"), *name_fields]
    for shown in measured:
        csv_fields += _csv_fields(shown)
    return build_table(
        f"intersectional_summary-{model}",
        f"Remaining association and damage in {results.labels.models[model]}",
        tidy,
        [*name_fields, *measured],
        _summary_notes(results),
        row_keys=["study", "form"],
        section_key="study",
        records=build_records(tidy, csv_fields, ["study", "form"]),
    )


def _summary_notes(results: StudyResults) -> list[str]:
    budgets = {description.partition(" (")[0] for description in results.descriptions.values()}
    return [
        *results.run_notes(),
        f"Training: {'; '.join(sorted(budgets))}.",
        "The absolute effect size is averaged over the study's association tests and levels. "
        f"LMS is on {results.data.triplets}, averaged over {results.data.average_over}, "
        "and a fall is damage to the model.",
        TOKENISATION[results.data.protocol],
    ]
