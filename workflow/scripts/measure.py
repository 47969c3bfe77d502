from job import load_model, snakemake_job

from msa_debias.debias.eraser import Eraser
from msa_debias.evidence.measuring import measure_eraser, measure_model

with snakemake_job() as job:
    model, suite = load_model(job), job.params.suite
    if job.input.get("eraser"):
        eraser = Eraser.load(job.input.eraser)
        measure_eraser(model, eraser, suite, job.output.scores, job.input.states)
    else:
        measure_model(model, suite, job.output.scores, job.output.get("states"))
