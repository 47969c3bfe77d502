from job import load_model, snakemake_job

from msa_debias.debias.eraser import Eraser
from msa_debias.export import export
from msa_debias.tables.card import model_card
from msa_debias.tables.results import load_results

with snakemake_job() as job:
    results = load_results(job.input, **job.params.results)
    export(
        load_model(job),
        job.output[0],
        eraser=Eraser.load(job.input.eraser) if job.input.get("eraser") else None,
        card=model_card(results, job.wildcards.model, job.wildcards.method, job.params.checkpoint),
    )
