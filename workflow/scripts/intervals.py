from job import snakemake_job

from msa_debias.csv_files import frame_to_csv
from msa_debias.evidence.stored import tidy_estimates
from msa_debias.files import write_text

with snakemake_job() as job:
    estimates = tidy_estimates(job.params.runs, average_over=job.params.data["average_over"])
    write_text(job.output[0], frame_to_csv(estimates.assign(**job.params.data)))
