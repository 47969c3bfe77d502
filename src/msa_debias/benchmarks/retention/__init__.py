"""Benchmarks of whether a classifier or a search model still does its task."""
