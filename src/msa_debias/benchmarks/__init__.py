"""The benchmarks. They query a model only through a `Scorer`. Start at `benchmark`.

A model "cannot spell" a word if its tokenizer has no tokens for it. Such an example scores NaN.
"""
