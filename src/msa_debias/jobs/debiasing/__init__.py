"""One model in, and a debiased one out, outside the workflow."""
