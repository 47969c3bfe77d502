from job import load_model, snakemake_job

from msa_debias.association.encoding import associations
from msa_debias.storage import load_frame, save_frame

with snakemake_job() as job:
    model = load_model(job)
    stimuli = load_frame(job.input.stimuli, "stimuli")
    save_frame(job.output[0], "associations", associations(model, stimuli, job.params.encodings))
