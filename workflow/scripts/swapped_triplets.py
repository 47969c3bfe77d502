from job import snakemake_job

from msa_debias.evidence.swapping import swapped_triplets
from msa_debias.files import read_yaml
from msa_debias.score.stereoset import read_triplets
from msa_debias.storage import save_frame

with snakemake_job() as job:
    triplets, lexicon = read_triplets(job.input.triplets), read_yaml(job.input.terms)
    swapped = swapped_triplets(triplets, lexicon, swaps=job.params.swaps)
    save_frame(job.output[0], "swapped-triplets", swapped)
