"""Run the jobs that make intervals, verdicts, tables, figures and pages."""

from job import run_job

run_job("msa_debias.workflow.jobs.reports")
