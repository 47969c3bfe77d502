"""Counterfactual distillation. docs/methods.md explains it."""
