from pathlib import Path

from job import load_model, snakemake_job

from msa_debias.evidence.controls import random_controls
from msa_debias.score.likelihood import MaskStates
from msa_debias.score.stereoset import read_triplets
from msa_debias.storage import load_record, save_frame

with snakemake_job() as job:
    model = load_model(job)
    fitted = [load_record(path, "diagnostics")["rank"] for path in job.input.diagnostics]
    ladder = [round(share * model.network.config.hidden_size) for share in job.params.shares]
    draws = random_controls(
        model,
        read_triplets(job.input.triplets),
        MaskStates.load(job.input.stereoset),
        MaskStates.load(Path(job.input.states, "perplexity.safetensors")),
        ranks=[*fitted, *ladder],
        draws=job.params.draws,
        average_over=job.params.average_over,
    )
    save_frame(job.output[0], "controls", draws)
