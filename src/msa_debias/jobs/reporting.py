"""What the jobs that write tables, figures and cards load."""

from collections.abc import Mapping
from types import SimpleNamespace
from typing import Any

from msa_debias.evidence.stored import Runs, tidy_estimates
from msa_debias.evidence.verdict import ToleranceSettings
from msa_debias.measures.benchmark import Metric
from msa_debias.tables.intervals import Estimates
from msa_debias.tables.printed import read_printed
from msa_debias.tables.results import Results, load_results
from msa_debias.tables.verdicts import Judged

Fields = Mapping[str, Any]


def loaded(results: Fields, files: Fields) -> Results:
    """From the planner's `Reports.results` and `Reports.files`."""
    return load_results(SimpleNamespace(**files), printed=read_printed(files["printed"]), **results)


def over_seeds(results: Results, runs: Runs) -> Estimates:
    return Estimates(tidy_estimates(runs, average_over=results.data["average_over"]))


def metrics_in(further: Fields) -> dict[str, dict[str, Metric]]:
    """Of each benchmark, from the planner's `Evidence.metrics`."""
    return {
        name: {key: Metric(**fields) for key, fields in benchmark["metrics"].items()}
        for name, benchmark in further.items()
    }


def judges_in(further: Fields) -> dict[str, Metric]:
    return {key: metric for own in metrics_in(further).values() for key, metric in own.items()}


def judged(estimates: Estimates, limits: Fields, further: Fields) -> Judged:
    return Judged(estimates, ToleranceSettings(**limits["tolerance"]), judges_in(further))
