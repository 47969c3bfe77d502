"""Download published files, corpora and models."""
