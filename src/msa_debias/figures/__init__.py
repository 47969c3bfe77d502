"""Figures, from the same stored results as the tables."""
