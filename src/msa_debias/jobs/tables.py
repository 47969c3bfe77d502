"""Write each table as Markdown, LaTeX and CSV."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import cache, partial
from typing import Any

from msa_debias.core.names import MASKED
from msa_debias.core.storage import load_attrs
from msa_debias.evidence.goals import GoalSettings
from msa_debias.evidence.stored import Runs, load_controls, read_estimates
from msa_debias.evidence.verdict import ToleranceSettings
from msa_debias.jobs.reporting import Fields, judged, judges_in, loaded, metrics_in, over_seeds
from msa_debias.sentences.classes import is_listed
from msa_debias.sentences.counterfactuals import Counterfactuals
from msa_debias.tables import erasers, evidence, generalisation, literature, printed, thesis
from msa_debias.tables.further import benchmark_table
from msa_debias.tables.goals import goals_table, outside_goals
from msa_debias.tables.intervals import Estimates, seeds_table, sweep_table
from msa_debias.tables.render import Table, write_tables
from msa_debias.tables.results import averaged
from msa_debias.tables.settings import settings
from msa_debias.tables.verdicts import reasons_tables, summaries

OF_SCORES = {
    **thesis.TABLES,
    "comparison": printed.comparison,
    "comparison_domains": printed.comparison_domains,
    "erasers": erasers.erasers,
    "settings": settings,
}


def of_scores(
    out: Sequence[str],
    table: str,
    results: Fields,
    intervals: Sequence[str],
    verdicts: Fields,
    runs: Runs,
    **files: Any,
) -> None:
    """`intervals` has one file if the run has evidence, and `verdicts` how that is judged."""
    run = loaded(results, files)
    if run.seeds and table in thesis.TABLES:
        repeats = {
            (model, method): [scores for scores, *_ in seeds]
            for model, methods in runs.items()
            for method, seeds in methods.items()
        }
        run = averaged(run, repeats)
    else:
        run = replace(run, seeds=())
    for path in intervals:
        run = replace(run, damaged=judged(Estimates(read_estimates(path)), **verdicts).damaged)
    _write(out, [OF_SCORES[table](run)])


def of_seeds(out: Sequence[str], table: str, results: Fields, runs: Runs, **files: Any) -> None:
    run, build = loaded(results, files), {"seeds": seeds_table, "sweep": sweep_table}[table]
    _write(out, [build(run, over_seeds(run, runs))])


def of_evidence(
    intervals: str,
    controls: Sequence[str],
    swapped: str,
    out: Sequence[str],
    table: str,
    results: Fields,
    limits: Fields,
    further: Fields,
    **files: Any,
) -> None:
    ungrouped = load_attrs(swapped, "swapped-triplets").get("ungrouped", [])
    run = replace(loaded(results, files), ungrouped=ungrouped)
    estimates = Estimates(read_estimates(intervals))
    draws = load_controls(run.model_labels, controls)
    tolerance, goals = ToleranceSettings(**limits["tolerance"]), GoalSettings(**limits["goals"])
    metrics, judges = metrics_in(further), judges_in(further)
    found = judged(estimates, limits, further)
    families = {
        model: load_attrs(path, "scores").get("family", MASKED)
        for (model, _), path in zip(results["scored"], files["scores"], strict=True)
    }

    def of_further(name: str) -> list[Table]:
        label, unit = further[name]["label"], further[name]["unit"]
        return [benchmark_table(run, estimates, metrics[name], name=table, label=label, unit=unit)]

    builders: dict[str, Callable[[], list[Table]]] = {
        "evidence": lambda: [
            evidence.evidence(run, estimates, tolerance, judges),
            *reasons_tables(run, found),
        ],
        "summary": lambda: summaries(run, found),
        "controls": lambda: [evidence.controls(run, estimates, draws)],
        "goals": lambda: [
            goals_table(run, estimates, draws, goals),
            *outside_goals(run, estimates, judges, families, goals),
        ],
        "literature": lambda: [literature.literature(run, estimates)],
        "seat": lambda: literature.seat(run, estimates),
        "crows": lambda: literature.crows(run, estimates),
        **{f"benchmark-{name}": partial(of_further, name) for name in further},
    }
    _write(out, builders[table]())


def by_listing(
    counterfactuals: str, out: Sequence[str], results: Fields, runs: Runs, **files: Any
) -> None:
    run, classes = loaded(results, files), Counterfactuals.load(counterfactuals).classes
    estimates = generalisation.estimates_by_listing(
        runs, cache(partial(is_listed, classes=classes)), average_over=run.data["average_over"]
    )
    _write(out, [generalisation.generalisation(run, estimates)])


def _write(paths: Sequence[str], tables: Sequence[Table]) -> None:
    for path in paths:
        write_tables(path, tables)
