"""Run the jobs that download published files, corpora and models."""

from job import run_job

run_job("msa_debias.workflow.jobs.download")
