from job import snakemake_job

from msa_debias.association.stimuli import build_stimuli, require_unseen_names
from msa_debias.sentences.wordlists import build_attributes
from msa_debias.storage import save_frame

with snakemake_job() as job:
    stimuli = build_stimuli(dict(job.params.tests), job.params.words["paths"])
    require_unseen_names(stimuli, build_attributes(**job.params.words))
    save_frame(job.output[0], "stimuli", stimuli)
