"""Benchmarks of what a language model knows and can do, which debiasing must keep."""
