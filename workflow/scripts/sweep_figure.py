from job import snakemake_job

from msa_debias.evidence.stored import tidy_estimates
from msa_debias.figures.style import save_figure, styled
from msa_debias.figures.tradeoff import tradeoff
from msa_debias.tables.intervals import Estimates
from msa_debias.tables.printed import read_printed
from msa_debias.tables.results import load_results

with snakemake_job() as job, styled():
    results = load_results(job.input, printed=read_printed(job.input.printed), **job.params.results)
    estimates = tidy_estimates(job.params.runs, average_over=results.data["average_over"])
    figure = tradeoff(results, Estimates(estimates), draws={})
    for path in job.output:
        save_figure(figure, path)
