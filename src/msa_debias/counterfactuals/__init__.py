"""Interchangeable terms, and sentences that differ only in which of them they use."""
