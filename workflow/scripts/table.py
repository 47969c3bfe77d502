from job import snakemake_job

from msa_debias.tables.erasers import erasers
from msa_debias.tables.printed import comparison, comparison_domains, read_printed
from msa_debias.tables.render import write_tables
from msa_debias.tables.results import load_results
from msa_debias.tables.thesis import table1, table2

BUILDERS = {
    build.__name__: build for build in (table1, table2, comparison, comparison_domains, erasers)
}

with snakemake_job() as job:
    printed = read_printed(job.input.printed)
    results = load_results(job.input, printed=printed, **job.params.results)
    table = BUILDERS[job.wildcards.table](results)
    for path in job.output:
        write_tables(path, [table])
