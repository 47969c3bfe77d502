"""Write each table as Markdown, LaTeX and CSV."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import cache, partial
from typing import Any

from msa_debias.core.storage import load_attrs
from msa_debias.evidence.goals import GoalSettings
from msa_debias.evidence.stored import Runs, load_controls, read_estimates
from msa_debias.evidence.verdict import ToleranceSettings
from msa_debias.jobs.reporting import Fields, loaded, over_seeds
from msa_debias.measures.benchmark import Metric
from msa_debias.sentences.classes import is_listed
from msa_debias.sentences.counterfactuals import Counterfactuals
from msa_debias.tables import erasers, evidence, generalisation, literature, printed, thesis
from msa_debias.tables.further import benchmark_table
from msa_debias.tables.goals import goals_table
from msa_debias.tables.intervals import Estimates, seeds_table, sweep_table
from msa_debias.tables.render import Table, write_tables

OF_SCORES = {
    "table1": thesis.table1,
    "table2": thesis.table2,
    "comparison": printed.comparison,
    "comparison_domains": printed.comparison_domains,
    "erasers": erasers.erasers,
}


def of_scores(out: Sequence[str], table: str, results: Fields, **files: Any) -> None:
    _write(out, [OF_SCORES[table](loaded(results, files))])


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
    metrics = {
        name: {key: Metric(**fields) for key, fields in benchmark["metrics"].items()}
        for name, benchmark in further.items()
    }
    judges = {key: metric for own in metrics.values() for key, metric in own.items()}

    def of_further(name: str) -> list[Table]:
        label, unit = further[name]["label"], further[name]["unit"]
        return [benchmark_table(run, estimates, metrics[name], name=table, label=label, unit=unit)]

    builders: dict[str, Callable[[], list[Table]]] = {
        "evidence": lambda: [evidence.evidence(run, estimates, tolerance, judges)],
        "controls": lambda: [evidence.controls(run, estimates, draws)],
        "goals": lambda: [goals_table(run, estimates, draws, goals)],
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
