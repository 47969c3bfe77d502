"""Lay tokens out in batches, and run them through the architectures of Transformers."""
