"""Embedding association tests (Tan & Celis 2019): stimuli, per-example scores, statistics."""
