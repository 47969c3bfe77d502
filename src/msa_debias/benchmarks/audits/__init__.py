"""Benchmarks of whether a model's decisions depend on who a text is about."""
