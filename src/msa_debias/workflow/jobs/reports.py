"""The jobs that make intervals, verdicts, tables, figures and pages from stored rows."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cache, partial
from itertools import chain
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
from msa_debias.reporting.examples import example_tables
from msa_debias.reporting.pages import image, to_html
from msa_debias.reporting.render import to_markdown
from msa_debias.reporting.results import (
    Data,
    Design,
    Results,
    StoredRow,
    load_results,
    tidy_metrics,
)
from msa_debias.reporting.table import Table
from msa_debias.reporting.table_files import write_tables
from msa_debias.reporting.tables import evidence, methods, sweeps, thesis
from msa_debias.reporting.tables.benchmarks import benchmark_table, crows, literature, seat
from msa_debias.reporting.tables.generalisation import generalisation
from msa_debias.reporting.tables.studies import (
    StudyLabels,
    StudyResults,
    study_tables,
    summary_tables,
)
from msa_debias.reporting.tables.wordlists import word_lists
from msa_debias.reporting.verdicts import reasons_tables, summaries
from msa_debias.workflow.call import Run
from msa_debias.workflow.jobs.sentences import SampleRecipe
from msa_debias.workflow.records.provenance import Provenance

Benchmarks = Mapping[str, Sequence[Described]]
"""The benchmarks of each model."""


@dataclass(frozen=True)
class StudyDesign:
    """What is known about a run's intersectional studies before any job starts."""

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
    """The attributes by the name of their study. The run's main attributes have an empty name."""
    treatments: Sequence[SampleRecipe]

    @property
    def files(self) -> list[str]:
        """The paths of the word lists."""
        located = [attributes.paths for attributes in self.attributes.values()]
        located += [treatment.paths for treatment in self.treatments]
        return sorted({path for paths in located for path in paths.values()})


def metrics(scores: Sequence[str], out: str, keys: Sequence[Key], data: Data) -> None:
    """Write `metrics.csv`, which has StereoSet's unrounded metrics for each row and seed."""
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
    """Compare every row with its original, and write `intervals.csv` and `verdicts.json`."""
    comparisons = _compared(rows, _built(benchmarks))
    write_text(intervals, frame_to_csv(data.added_to(Estimates.of_rows(comparisons).frame)))
    judged = []
    for (model, method), comparison in comparisons.items():
        verdict = pipeline.verdict(comparison, tolerances, kinds[model])
        judged.append(RowVerdict(model, method, comparison.metrics, verdict))
    Verdicts(judged).save(verdicts)


def _built(benchmarks: Benchmarks) -> dict[str, list[Benchmark]]:
    """Build each model's benchmarks from their descriptions."""
    return {
        model: [described.build() for described in listed] for model, listed in benchmarks.items()
    }


def _compared(
    rows: Iterable[StoredRow],
    benchmarks: Mapping[str, Sequence[Benchmark]],
    where: Where | None = None,
) -> dict[Key, Comparison]:
    """Compare each row with its model's first row, which is the original."""
    comparisons = {}
    originals: dict[str, Measures] = {}
    for row in rows:
        if row.model not in benchmarks:
            continue
        seeds = [load_measures(*paths) for paths in row.seeds]
        original = originals.setdefault(row.model, seeds[0])
        comparisons[row.key] = pipeline.intervals(benchmarks[row.model], original, seeds, where)
    return comparisons


def _on_stereoset(
    results: Results, *kinds: type[Benchmark], where: Where | None = None
) -> Estimates:
    """Estimate StereoSet's metrics, and those of any further benchmarks on the same triplets."""
    average_over = results.data.average_over
    kinds = (StereoSet, *kinds)
    benchmarks = [kind.configured(average_over=average_over) for kind in kinds]
    by_model = dict.fromkeys(results.model_labels, benchmarks)
    return Estimates.of_rows(_compared(results.rows, by_model, where))


def table(out: Sequence[str], table: str, design: Design, verdicts: Sequence[str]) -> None:
    """Write a table that needs only StereoSet's scores and the methods' diagnostics.

    `verdicts` has one file if damaged rows are to be marked, and is empty otherwise.
    """
    all_results = load_results(design)
    results = all_results.of_language_models()
    for path in verdicts:
        judged = Verdicts.load(path).debiased
        results = replace(
            results, damaged=[key for key in judged if judged[key].verdict == DAMAGED]
        )
    with_main_seed = replace(results, seeds=())
    builders: dict[str, Callable[[], Table]] = {
        "table1": lambda: thesis.table1(results, _on_stereoset(results)),
        "table2": lambda: thesis.table2(results, _on_stereoset(results)),
        "seeds": lambda: sweeps.seeds_table(results, _on_stereoset(results)),
        "sweep": lambda: sweeps.sweep_table(results, _on_stereoset(results)),
        "comparison": lambda: thesis.comparison(with_main_seed),
        "comparison_domains": lambda: thesis.comparison_domains(with_main_seed),
        "erasers": lambda: methods.erasers(with_main_seed),
        "settings": lambda: methods.settings(all_results),
    }
    write_tables(out, design.run, builders[table]())


def wordlist_table(out: Sequence[str], words: UsedWords, run: str, note: str | None) -> None:
    """Write the table of the word lists."""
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
    """Write a table of the `evidence` target, from the stored intervals and verdicts."""
    ungrouped = load_header(swapped, "swapped-triplets", SwapHeader).ungrouped
    all_results = replace(load_results(design), ungrouped=ungrouped)
    all_estimates = Estimates.read(intervals)
    all_verdicts = Verdicts.load(verdicts)
    # Most of these tables show only the language models.
    results = all_results.of_language_models()
    estimates = all_estimates.of_models(results.model_labels)
    judged = {
        (model, method): verdict
        for (model, method), verdict in all_verdicts.debiased.items()
        if model in results.model_labels
    }
    builders: dict[str, Callable[[], list[Table]]] = {
        "summary": lambda: summaries(all_results, all_verdicts),
        "evidence": lambda: [
            evidence.evidence(results, estimates, judged),
            *reasons_tables(results, judged),
        ],
        "controls": lambda: [
            evidence.controls(results, estimates, _random_erasers(results, controls))
        ],
        "literature": lambda: [literature(results, estimates)],
        "seat": lambda: seat(results, estimates),
        "crows": lambda: crows(results, estimates),
    }
    if table in builders:
        tables = builders[table]()
    else:
        by_table = {
            f"benchmark-{benchmark.name}": benchmark
            for benchmark in chain.from_iterable(_built(benchmarks).values())
        }
        tables = [benchmark_table(all_results, all_estimates, all_verdicts, by_table[table])]
    write_tables(out, design.run, *tables)


def generalisation_table(counterfactuals: str, out: Sequence[str], design: Design) -> None:
    """Write the table of excess stereotyping on terms inside and outside the training lists."""
    results = load_results(design).of_language_models()
    classes = Counterfactuals.load(counterfactuals).classes
    is_inside = cache(partial(is_listed, classes=classes))
    on_terms = partial(_on_stereoset, results, Swaps, Traits)
    parts = {
        "inside": on_terms(where=lambda rows: rows["target"].map(is_inside)),
        "outside": on_terms(where=lambda rows: ~rows["target"].map(is_inside)),
    }
    write_tables(out, design.run, generalisation(results, parts))


def _random_erasers(results: Results, paths: Sequence[str]) -> dict[str, pd.DataFrame]:
    """Load the scores of each model's random erasers."""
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
    """Draw one figure of the `evidence` target."""
    # Imported late: Matplotlib takes a second.
    from msa_debias.reporting.figures.curves import curves
    from msa_debias.reporting.figures.differences import differences
    from msa_debias.reporting.figures.strength import strengths
    from msa_debias.reporting.figures.style import save_figure
    from msa_debias.reporting.figures.summary import summary
    from msa_debias.reporting.figures.tradeoff import tradeoff

    all_results = load_results(design)
    results = all_results.of_language_models()
    estimates = Estimates.read(intervals).of_models(results.model_labels)
    choices = {
        f"{design.model_labels[model]}, {design.method_labels[method]}": choice
        for (model, method), choice in all_results.strength_choices.items()
        if choice.trials
    }
    drawings = {
        "strength": partial(strengths, choices, columns=6),
        "summary": partial(summary, all_results, Verdicts.load(verdicts)),
        "curves": partial(curves, all_results),
        "tradeoff": partial(tradeoff, results, estimates, _random_erasers(results, controls)),
        "differences": partial(differences, results, estimates),
    }
    save_figure(drawings[figure], pdf, png)


def sweep_figure(pdf: str, png: str, design: Design) -> None:
    """Draw LMS against SPS for the rows of a sweep."""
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
    """Write the pages of Snakemake's report: provenance, changed examples and the summary."""
    write_text(provenance, to_html(f"```json\n{read_text(record)}```"))
    built = _built(benchmarks)
    examples = []
    originals: dict[str, Measures] = {}
    for row in design.rows:
        main_seed = design.seeds.index(design.seed) if len(row.seeds) > 1 else 0
        rows = load_measures(*row.seeds[main_seed])
        before = originals.setdefault(row.model, rows)
        if before is not rows:
            caption = f"{design.model_labels[row.model]}, {design.method_labels[row.method]}"
            examples += example_tables(built[row.model], before, rows, caption)
    write_text(changed, to_html("\n".join(map(to_markdown, examples))))
    images = [image("Bias removed and damage done", Path(path).read_bytes()) for path in figure]
    write_text(summary, to_html("\n\n".join([*images, *map(read_text, markdown)])))


def provenance(scores: Sequence[str], out: str, config: Mapping[str, Any], this_run: Run) -> None:
    """Record the config, the inputs and the software that made these scores."""
    save_record(out, "provenance", Provenance.of_run(this_run, config, scores))


def effect_sizes(associations: Sequence[str], out: str, design: StudyDesign) -> None:
    """Write `association.csv`, which has the effect size and p-values of each association test."""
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
    """Write the table of one study, or the summary of all studies."""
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
