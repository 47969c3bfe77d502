"""Embedding association tests (Tan & Celis 2019), for the `intersectional` target."""
