"""Run the job that writes a row's model as a folder that Transformers loads."""

from job import run_job

run_job("msa_debias.workflow.jobs.export")
