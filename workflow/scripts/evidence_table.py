from collections.abc import Callable

from job import snakemake_job

from msa_debias.evidence.goals import Goals
from msa_debias.evidence.stored import load_controls, read_estimates
from msa_debias.evidence.verdict import Tolerance
from msa_debias.tables.evidence import controls, evidence
from msa_debias.tables.goals import goals_table
from msa_debias.tables.intervals import Estimates
from msa_debias.tables.literature import crows, literature, seat
from msa_debias.tables.render import Table, write_tables
from msa_debias.tables.results import load_results

with snakemake_job() as job:
    results = load_results(job.input, **job.params.results)
    estimates = Estimates(read_estimates(job.input.intervals))
    draws = load_controls(results.model_labels, job.input.controls)
    builders: dict[str, Callable[[], list[Table]]] = {
        "evidence": lambda: [evidence(results, estimates, Tolerance(**job.params.tolerance))],
        "controls": lambda: [controls(results, estimates, draws)],
        "goals": lambda: [goals_table(results, estimates, draws, Goals(**job.params.goals))],
        "literature": lambda: [literature(results, estimates)],
        "seat": lambda: seat(results, estimates),
        "crows": lambda: crows(results, estimates),
    }
    tables = builders[job.wildcards.table]()
    for path in job.output:
        write_tables(path, tables)
