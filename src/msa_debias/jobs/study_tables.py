"""Write a study's tables, or their summary."""

from collections.abc import Mapping, Sequence
from typing import Any

from msa_debias.core.storage import load_attrs, load_record
from msa_debias.measures.association.statistics import read_statistics
from msa_debias.tables.poster import study_tables
from msa_debias.tables.render import write_tables
from msa_debias.tables.study_results import StudyResults
from msa_debias.tables.study_summary import summary_tables


def write(
    statistics: str,
    scores: Sequence[str],
    diagnostics: Sequence[str],
    mentions: str,
    out: Sequence[str],
    table: str,
    design: Mapping[str, Any],
    labels: Mapping[str, Mapping[str, str]],
) -> None:
    results = StudyResults(
        statistics=read_statistics(statistics),
        budgets={
            (run["study"], run["form"]): load_record(path, "diagnostics")["budget"]
            for run, path in zip(design["first_seed"], diagnostics, strict=True)
        },
        labels=labels,
        threshold=design["threshold"],
        data=design["data"],
        sampling=load_attrs(mentions, "mentions"),
    )
    if table in labels["studies"]:
        tables = study_tables(results, table)
    else:
        tables = summary_tables(results, zip(design["runs"], scores, strict=True))
    for path in out:
        write_tables(path, tables)
