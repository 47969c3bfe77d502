from job import snakemake_job

from msa_debias.evidence.stored import tidy_estimates
from msa_debias.tables.intervals import Estimates, seeds_table, sweep_table
from msa_debias.tables.printed import read_printed
from msa_debias.tables.render import write_tables
from msa_debias.tables.results import load_results

with snakemake_job() as job:
    results = load_results(job.input, printed=read_printed(job.input.printed), **job.params.results)
    estimates = tidy_estimates(job.params.runs, average_over=results.data["average_over"])
    build = {"seeds": seeds_table, "sweep": sweep_table}[job.wildcards.table]
    table = build(results, Estimates(estimates))
    for path in job.output:
        write_tables(path, [table])
