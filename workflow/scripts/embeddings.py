from job import load_model, snakemake_job

from msa_debias.embeddings import embed
from msa_debias.storage import load_frame

with snakemake_job() as job:
    embed(load_model(job), load_frame(job.input.mentions, "mentions")).save(job.output[0])
