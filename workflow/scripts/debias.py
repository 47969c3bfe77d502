"""Run the jobs that train new weights, choose their strength, or fit an eraser."""

from job import run_job

run_job("msa_debias.workflow.jobs.debias")
