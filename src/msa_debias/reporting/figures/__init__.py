"""Figures, from the same results as the tables."""
