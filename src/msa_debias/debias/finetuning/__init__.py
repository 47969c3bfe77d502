"""Shared code of the methods that fine-tune a model's weights."""
