from job import snakemake_job

from msa_debias.download.hub import fetch_model

with snakemake_job() as job:
    wanted = dict(job.wildcards.items())
    entries = [
        entry for entry in job.config["checkpoints"].values() if wanted.items() <= entry.items()
    ]
    fetch_model(
        job.wildcards.repository,
        job.output[0],
        revision=job.wildcards.revision,
        checksum=next(filter(None, (entry.get("sha256") for entry in entries)), None),
        mirror=job.config["mirror"],
    )
