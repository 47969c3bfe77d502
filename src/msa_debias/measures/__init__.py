"""Benchmarks, one module each. They see a `Scorer` and never a model, and import no torch."""
