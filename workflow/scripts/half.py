from job import snakemake_job

from msa_debias.score.halves import write_half
from msa_debias.score.stereoset import read_triplets

with snakemake_job() as job:
    write_half(job.output[0], read_triplets(job.input[0]), job.wildcards.half)
