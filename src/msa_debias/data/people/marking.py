"""Find the person whom a text is about, and put placeholders in their place."""

from collections.abc import Callable, Sequence

from msa_debias.data.text.words import Span

Tagger = Callable[[Sequence[str]], list[list[Span]]]
"""A function that returns, for each text, where people's names stand in it."""
