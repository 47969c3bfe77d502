from job import snakemake_job

from msa_debias.association.statistics import tidy_statistics
from msa_debias.csv_files import frame_to_csv
from msa_debias.files import write_text

with snakemake_job() as job:
    runs = zip(job.params.runs, job.input, strict=True)
    statistics = tidy_statistics(runs, threshold=job.params.threshold, seed=job.params.seed)
    origin = {key: job.params.data[key] for key in ("corpus", "note")}
    write_text(job.output[0], frame_to_csv(statistics.assign(**origin)))
