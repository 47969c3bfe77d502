"""One module a benchmark. Each sees a `Scorer` and never a model, and imports no torch."""
