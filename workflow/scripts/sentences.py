"""Run the jobs that sample sentences from the corpus, or rewrite a benchmark's texts."""

from job import run_job

run_job("msa_debias.workflow.jobs.sentences")
