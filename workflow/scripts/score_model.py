from job import load_model, snakemake_job

from msa_debias.score.likelihood import encode_triplets, score_triplets
from msa_debias.score.stereoset import read_triplets
from msa_debias.storage import save_frame

with snakemake_job() as job:
    triplets = read_triplets(job.input.triplets)
    model = load_model(job)
    encoded = encode_triplets(model, triplets)
    encoded.save(job.output.states)
    save_frame(job.output.scores, "scores", score_triplets(model, triplets, encoded=encoded))
