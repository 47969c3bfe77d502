from job import snakemake_job

from msa_debias.evidence.held_out import held_out_sentences
from msa_debias.storage import save_frame

with snakemake_job() as job:
    save_frame(
        job.output[0], "held-out", held_out_sentences(job.input.corpus, job.params.sentences)
    )
