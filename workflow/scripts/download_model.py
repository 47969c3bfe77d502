from job import snakemake_job

from msa_debias.download.hub import fetch_model

with snakemake_job() as job:
    repository, _, revision = job.wildcards.checkpoint.rpartition("/")
    fetch_model(
        repository,
        job.output[0],
        revision=revision,
        checksum=job.params.checksum,
        mirror=job.config["mirror"],
    )
