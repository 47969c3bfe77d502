from job import snakemake_job

from msa_debias.association.statistics import read_statistics
from msa_debias.storage import load_attrs, load_record
from msa_debias.tables.poster import study_tables
from msa_debias.tables.render import write_tables
from msa_debias.tables.study_results import StudyResults
from msa_debias.tables.study_summary import summary_tables

with snakemake_job() as job:
    budgets = {
        (run["study"], run["form"]): load_record(path, "diagnostics")["budget"]
        for run, path in zip(job.params.first_seed, job.input.diagnostics, strict=True)
    }
    results = StudyResults(
        statistics=read_statistics(job.input.statistics),
        budgets=budgets,
        labels=job.params.labels,
        threshold=job.params.threshold,
        data=job.params.data,
        sampling=load_attrs(job.input.mentions, "mentions"),
    )
    if job.wildcards.table in job.params.labels["studies"]:
        tables = study_tables(results, job.wildcards.table)
    else:
        tables = summary_tables(results, zip(job.params.runs, job.input.scores, strict=True))
    for path in job.output:
        write_tables(path, tables)
