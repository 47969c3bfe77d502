"""Shared code of the methods that fit a linear eraser."""
