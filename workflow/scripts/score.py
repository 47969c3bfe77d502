"""Run the jobs that run benchmarks on the model of one row."""

from job import run_job

run_job("msa_debias.workflow.jobs.score")
