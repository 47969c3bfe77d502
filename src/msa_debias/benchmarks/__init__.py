"""The benchmarks, one in each module. They see a `Scorer` and never a model."""
