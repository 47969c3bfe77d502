"""The jobs that make intervals, verdicts, tables, figures and pages from stored rows."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cache, partial
from pathlib import Path
from typing import Any

import pandas as pd

from msa_debias import pipeline
from msa_debias.benchmarks.benchmark import Benchmark
from msa_debias.benchmarks.rows import Measures, load_measures
from msa_debias.benchmarks.stereotypes.association.statistics import (
    read_statistics,
    tidy_statistics,
)
from msa_debias.benchmarks.stereotypes.stereoset import StereoSet
from msa_debias.benchmarks.stereotypes.swaps import Swaps
from msa_debias.benchmarks.stereotypes.traits import Traits
from msa_debias.core.csv_files import frame_to_csv
from msa_debias.core.diagnostics import Diagnostics
from msa_debias.core.files import write_text
from msa_debias.core.names import Key
from msa_debias.core.plugin import Described
from msa_debias.core.reading import read_text
from msa_debias.core.storage import load_frame, load_header, save_record
from msa_debias.data.attributes.mentions import Sampling
from msa_debias.data.attributes.studies import StudyRun
from msa_debias.data.attributes.wordlists import AttributeSet
from msa_debias.data.counterfactuals.classes import build_class, is_listed
from msa_debias.data.counterfactuals.sample import Counterfactuals
from msa_debias.data.triplets.swapping import SwapHeader
from msa_debias.evaluation.intervals import Comparison, Estimates, Where
from msa_debias.evaluation.verdict import DAMAGED, RowVerdict, Verdicts
from msa_debias.reporting import benchmarks as of_benchmarks
from msa_debias.reporting import evidence, methods, thesis
from msa_debias.reporting.examples import example_tables
from msa_debias.reporting.generalisation import generalisation
from msa_debias.reporting.intervals import seeds_table, sweep_table
from msa_debias.reporting.pages import image, to_html
from msa_debias.reporting.render import to_markdown
from msa_debias.reporting.results import (
    Data,
    Design,
    Results,
    StoredRow,
    averaged,
    load_results,
    tidy_metrics,
)
from msa_debias.reporting.studies import StudyLabels, StudyResults, study_tables, summary_tables
from msa_debias.reporting.table import Table
from msa_debias.reporting.table_files import write_tables
from msa_debias.reporting.verdicts import reasons_tables, summaries
from msa_debias.reporting.wordlists import word_lists
from msa_debias.workflow.jobs.data import Treatment
from msa_debias.workflow.params import Run
from msa_debias.workflow.provenance import Provenance

Benchmarks = Mapping[str, Sequence[Described]]
"""Each model's."""


@dataclass(frozen=True)
class StudyDesign:
    run: str
    """The name of the whole run."""
    runs: Sequence[StudyRun]
    first_seed: Sequence[StudyRun]
    """The runs whose training the notes describe."""
    threshold: float
    seed: int
    data: Data


@dataclass(frozen=True)
class UsedWords:
    """The words that a run's rows are fitted on."""

    attributes: Mapping[str, AttributeSet]
    """By the name of their study. The run's own attributes have an empty name."""
    treatments: Sequence[Treatment]

    @property
    def files(self) -> list[str]:
        located = [attributes.paths for attributes in self.attributes.values()]
        located += [treatment.paths for treatment in self.treatments]
        return sorted({path for paths in located for path in paths.values()})


def metrics(scores: Sequence[str], out: str, keys: Sequence[Key], data: Data) -> None:
    tidy = tidy_metrics(dict(zip(keys, scores, strict=True)), average_over=data.average_over)
    write_text(out, frame_to_csv(data.added_to(tidy)))


def intervals_and_verdicts(
    intervals: str,
    verdicts: str,
    rows: Sequence[StoredRow],
    benchmarks: Benchmarks,
    kinds: Mapping[str, str],
    tolerances: Mapping[str, float],
    data: Data,
) -> None:
    comparisons = _compared(rows, _built(benchmarks))
    write_text(intervals, frame_to_csv(data.added_to(Estimates.of_rows(comparisons).frame)))
    judged = [
        RowVerdict(*key, one.metrics, pipeline.verdict(one, tolerances, kinds[key[0]]))
        for key, one in comparisons.items()
    ]
    Verdicts(judged).save(verdicts)


def _built(benchmarks: Benchmarks) -> dict[str, list[Benchmark]]:
    return {model: [one.build() for one in own] for model, own in benchmarks.items()}


def _compared(
    rows: Iterable[StoredRow],
    benchmarks: Mapping[str, Sequence[Benchmark]],
    where: Where | None = None,
) -> dict[Key, Comparison]:
    comparisons, originals = {}, dict[str, Measures]()
    for row in (row for row in rows if row.model in benchmarks):
        seeds = [load_measures(*paths) for paths in row.seeds]
        original = originals.setdefault(row.model, seeds[0])
        comparisons[row.key] = pipeline.intervals(benchmarks[row.model], original, seeds, where)
    return comparisons


def _on_stereoset(
    results: Results, *kinds: type[Benchmark], where: Where | None = None
) -> Estimates:
    kinds = (StereoSet, *kinds)
    own = [kind.configured(average_over=results.data.average_over) for kind in kinds]
    return Estimates.of_rows(_compared(results.rows, dict.fromkeys(results.families, own), where))


def table(out: Sequence[str], table: str, design: Design, verdicts: Sequence[str]) -> None:
    """`verdicts` has one file if damaged rows are to be marked."""
    results = load_results(design)
    if table == "settings":
        return write_tables(out, design.run, methods.settings(results))
    results = results.of_language_models()
    for path in verdicts:
        rows = Verdicts.load(path).debiased.items()
        results = replace(results, damaged=[key for key, one in rows if one.verdict == DAMAGED])
    of_a_seed = {
        "comparison": thesis.comparison,
        "comparison_domains": thesis.comparison_domains,
        "erasers": methods.erasers,
    }
    if table in of_a_seed:
        results = replace(results, seeds=())
        return write_tables(out, design.run, of_a_seed[table](results))
    builders: dict[str, Callable[[], Table]] = {
        "table1": lambda: thesis.table1(averaged(results) if results.seeds else results),
        "table2": lambda: thesis.table2(averaged(results) if results.seeds else results),
        "seeds": lambda: seeds_table(results, _on_stereoset(results)),
        "sweep": lambda: sweep_table(results, _on_stereoset(results)),
    }
    return write_tables(out, design.run, builders[table]())


def wordlist_table(out: Sequence[str], words: UsedWords, run: str, note: str | None) -> None:
    attributes = [
        replace(attribute, name=f"{attribute.name} ({study})") if study else attribute
        for study, recipes in words.attributes.items()
        for attribute in recipes.build()
    ]
    classes = {
        name: build_class(name, recipe, treatment.paths)
        for treatment in words.treatments
        for name, recipe in treatment.recipes.items()
    }
    write_tables(out, run, word_lists(attributes, classes.values(), note))


def evidence_table(
    intervals: str,
    verdicts: str,
    controls: Sequence[str],
    swapped: str,
    out: Sequence[str],
    table: str,
    design: Design,
    benchmarks: Benchmarks,
) -> None:
    ungrouped = load_header(swapped, "swapped-triplets", SwapHeader).ungrouped
    whole, all_rows = replace(load_results(design), ungrouped=ungrouped), Estimates.read(intervals)
    judged, results = Verdicts.load(verdicts), whole.of_language_models()
    estimates, draws = all_rows.of_models(results.model_labels), _draws(results, controls)
    own = {key: one for key, one in judged.debiased.items() if key[0] in results.model_labels}
    builders: dict[str, Callable[[], list[Table]]] = {
        "summary": lambda: summaries(whole, judged),
        "evidence": lambda: [
            evidence.evidence(results, estimates, own),
            *reasons_tables(results, own),
        ],
        "controls": lambda: [evidence.controls(results, estimates, draws)],
        "literature": lambda: [of_benchmarks.literature(results, estimates)],
        "seat": lambda: of_benchmarks.seat(results, estimates),
        "crows": lambda: of_benchmarks.crows(results, estimates),
    }
    if table in builders:
        return write_tables(out, design.run, *builders[table]())
    named = {f"benchmark-{one.name}": one for own in _built(benchmarks).values() for one in own}
    return write_tables(
        out, design.run, of_benchmarks.benchmark_table(whole, all_rows, judged, named[table])
    )


def by_listing(counterfactuals: str, out: Sequence[str], design: Design) -> None:
    """The excess on the target terms inside the classes that were trained on, and outside."""
    results, classes = (
        load_results(design).of_language_models(),
        Counterfactuals.load(counterfactuals).classes,
    )
    is_inside = cache(partial(is_listed, classes=classes))
    on_terms = partial(_on_stereoset, results, Swaps, Traits)
    parts = {
        "inside": on_terms(where=lambda rows: rows["target"].map(is_inside)),
        "outside": on_terms(where=lambda rows: ~rows["target"].map(is_inside)),
    }
    write_tables(out, design.run, generalisation(results, parts))


def _draws(results: Results, paths: Sequence[str]) -> dict[str, pd.DataFrame]:
    pairs = zip(results.model_labels, paths, strict=True)
    return {model: load_frame(path, "controls") for model, path in pairs}


def figure(
    intervals: str,
    verdicts: str,
    controls: Sequence[str],
    pdf: str,
    png: str,
    figure: str,
    design: Design,
) -> None:
    # Imported late: Matplotlib takes a second.
    from msa_debias.reporting.figures.curves import curves
    from msa_debias.reporting.figures.differences import differences
    from msa_debias.reporting.figures.style import save_figure
    from msa_debias.reporting.figures.summary import summary
    from msa_debias.reporting.figures.tradeoff import tradeoff

    results = (whole := load_results(design)).of_language_models()
    estimates = Estimates.read(intervals).of_models(results.model_labels)
    drawings = {
        "summary": partial(summary, whole, Verdicts.load(verdicts)),
        "curves": partial(curves, whole),
        "tradeoff": partial(tradeoff, results, estimates, _draws(results, controls)),
        "differences": partial(differences, results, estimates),
    }
    save_figure(drawings[figure], pdf, png)


def sweep_figure(pdf: str, png: str, design: Design) -> None:
    from msa_debias.reporting.figures.style import save_figure
    from msa_debias.reporting.figures.tradeoff import tradeoff

    results = load_results(design).of_language_models()
    save_figure(partial(tradeoff, results, _on_stereoset(results), draws={}), pdf, png)


def pages(
    markdown: Sequence[str],
    record: str,
    figure: Sequence[str],
    summary: str,
    changed: str,
    provenance: str,
    design: Design,
    benchmarks: Benchmarks,
) -> None:
    write_text(provenance, to_html(f"```json\n{read_text(record)}```"))
    built, examples, originals = _built(benchmarks), [], dict[str, Measures]()
    for row in design.rows:
        rows = load_measures(
            *row.seeds[design.seeds.index(design.seed) if len(row.seeds) > 1 else 0]
        )
        if (before := originals.setdefault(row.model, rows)) is not rows:
            caption = f"{design.model_labels[row.model]}, {design.method_labels[row.method]}"
            examples += example_tables(built[row.model], before, rows, caption)
    write_text(changed, to_html("\n".join(map(to_markdown, examples))))
    images = [image("Bias removed and damage done", Path(path).read_bytes()) for path in figure]
    write_text(summary, to_html("\n\n".join([*images, *map(read_text, markdown)])))


def provenance(scores: Sequence[str], out: str, config: Mapping[str, Any], this_run: Run) -> None:
    save_record(out, "provenance", Provenance.of_run(this_run, config, scores))


def effect_sizes(associations: Sequence[str], out: str, design: StudyDesign) -> None:
    runs = zip(design.runs, associations, strict=True)
    tidy = tidy_statistics(runs, threshold=design.threshold, seed=design.seed)
    write_text(out, frame_to_csv(tidy.assign(corpus=design.data.corpus, note=design.data.note)))


def study_table(
    statistics: str,
    scores: Sequence[str],
    diagnostics: Sequence[str],
    mentions: str,
    out: Sequence[str],
    table: str,
    design: StudyDesign,
    labels: StudyLabels,
) -> None:
    first = zip(design.first_seed, diagnostics, strict=True)
    results = StudyResults(
        statistics=read_statistics(statistics),
        descriptions={
            (run.study, run.form): Diagnostics.load(path).description for run, path in first
        },
        labels=labels,
        threshold=design.threshold,
        data=design.data,
        sampling=load_header(mentions, "mentions", Sampling),
    )
    if table in labels.studies:
        write_tables(out, design.run, *study_tables(results, table))
    else:
        write_tables(
            out, design.run, *summary_tables(results, zip(design.runs, scores, strict=True))
        )
