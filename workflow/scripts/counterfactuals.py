from job import snakemake_job

from msa_debias.counterfactuals.classes import build_class
from msa_debias.counterfactuals.frames import Frames
from msa_debias.counterfactuals.sample import sample_counterfactuals

with snakemake_job() as job:
    classes = [build_class(name, recipe, job.params.paths) for name, recipe in job.params.recipes]
    frames = Frames.read(job.input.frames, classes)
    sample_counterfactuals(
        job.input.corpus, classes, frames, seed=int(job.wildcards.seed), **job.params.limits
    ).save(job.output[0])
