from job import snakemake_job

from msa_debias.download.published import fetch_file

with snakemake_job() as job:
    fetch_file(
        job.wildcards.source,
        job.output[0],
        url=job.config["sources"][job.wildcards.source]["url"],
        checksum=job.config["sources"][job.wildcards.source]["sha256"],
        mirror=job.config["mirror"],
    )
