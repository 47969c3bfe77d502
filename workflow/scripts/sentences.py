from job import snakemake_job

from msa_debias.csv_files import frame_to_csv
from msa_debias.files import write_text
from msa_debias.sentences.extract import extract_mentions
from msa_debias.sentences.substitution import Substitution
from msa_debias.sentences.wordlists import build_attributes, listed_words
from msa_debias.storage import save_frame

with snakemake_job() as job:
    kinds = [
        listed_words(kind, job.params.words["paths"])
        for kind in job.params.get("kinds", {}).values()
    ]
    mentions, coverage = extract_mentions(
        job.input.corpus,
        build_attributes(**job.params.words),
        seed=job.params.seed,
        substitution=Substitution(kinds, job.params.get("min_per_word", 0)),
        **job.params.limits,
    )
    save_frame(job.output.mentions, "mentions", mentions)
    write_text(job.output.coverage, frame_to_csv(coverage))
