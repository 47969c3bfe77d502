from job import snakemake_job

from msa_debias.csv_files import frame_to_csv
from msa_debias.files import write_text
from msa_debias.tables.results import tidy_metrics

with snakemake_job() as job:
    scores = dict(zip(job.params.scored, job.input.scores, strict=True))
    metrics = tidy_metrics(scores, average_over=job.params.data["average_over"])
    write_text(job.output[0], frame_to_csv(metrics.assign(**job.params.data)))
