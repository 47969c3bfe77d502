"""Run the job that embeds the sampled words with the pretrained model."""

from job import run_job

run_job("msa_debias.workflow.jobs.embeddings")
