"""Counterfactual distillation within a budget for damage. docs/methods.md explains it."""
