from functools import partial

from job import snakemake_job

from msa_debias.evidence.stored import load_controls, read_estimates
from msa_debias.figures.curves import curves
from msa_debias.figures.differences import differences
from msa_debias.figures.style import save_figure, styled
from msa_debias.figures.tradeoff import tradeoff
from msa_debias.tables.intervals import Estimates
from msa_debias.tables.printed import read_printed
from msa_debias.tables.results import load_results

with snakemake_job() as job, styled():
    results = load_results(job.input, printed=read_printed(job.input.printed), **job.params.results)
    estimates = Estimates(read_estimates(job.input.intervals))
    draws = load_controls(results.model_labels, job.input.controls)
    figure = {
        "tradeoff": partial(tradeoff, results, estimates, draws),
        "differences": partial(differences, results, estimates),
        "curves": partial(curves, results),
    }[job.wildcards.figure]()
    for path in job.output:
        save_figure(figure, path)
