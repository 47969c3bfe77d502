from functools import cache

from job import snakemake_job

from msa_debias.counterfactuals.classes import is_listed
from msa_debias.counterfactuals.sample import Counterfactuals
from msa_debias.tables.generalisation import estimates_by_listing, generalisation
from msa_debias.tables.render import write_tables
from msa_debias.tables.results import load_results

with snakemake_job() as job:
    results = load_results(job.input, **job.params.results)
    classes = Counterfactuals.load(job.input.counterfactuals).classes
    estimates = estimates_by_listing(
        job.params.runs,
        cache(lambda target: is_listed(target, classes)),
        average_over=results.data["average_over"],
    )
    for path in job.output:
        write_tables(path, [generalisation(results, estimates)])
