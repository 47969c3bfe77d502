from job import load_model, snakemake_job

from msa_debias.debias.eraser import Eraser
from msa_debias.score.likelihood import MaskStates, score_triplets
from msa_debias.score.stereoset import read_triplets
from msa_debias.storage import save_frame

with snakemake_job() as job:
    scores = score_triplets(
        load_model(job),
        read_triplets(job.input.triplets),
        encoded=MaskStates.load(job.input.states),
        eraser=Eraser.load(job.input.eraser),
    )
    save_frame(job.output.scores, "scores", scores)
