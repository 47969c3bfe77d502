"""Benchmarks of the stereotypes in a language model's predictions and embeddings."""
