"""What the jobs that write tables, figures and cards load."""

from collections.abc import Mapping
from types import SimpleNamespace
from typing import Any

from msa_debias.evidence.stored import Runs, tidy_estimates
from msa_debias.tables.intervals import Estimates
from msa_debias.tables.printed import read_printed
from msa_debias.tables.results import Results, load_results

Fields = Mapping[str, Any]


def loaded(results: Fields, files: Fields) -> Results:
    """From the planner's `Reports.results` and `Reports.files`."""
    return load_results(SimpleNamespace(**files), printed=read_printed(files["printed"]), **results)


def over_seeds(results: Results, runs: Runs) -> Estimates:
    return Estimates(tidy_estimates(runs, average_over=results.data["average_over"]))
