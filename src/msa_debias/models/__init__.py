"""Load, run and save every kind of model, each behind the same `Scorer`.

Start with `model` for what a model offers, `scorer` for what a benchmark sees, and `loading` for
how a folder becomes a model. Each module of `kinds` adds one kind, and builds on `language` (masked
and causal models) or `tasks` (classifiers, embedders and rerankers). `networks` runs batches of
tokens through Transformers' classes, and `checkpoints` reads and writes folders.
"""
