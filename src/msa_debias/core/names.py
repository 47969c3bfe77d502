"""Constants and type aliases that all packages share.

A model's *family* decides which requests it can answer. Its *kind* decides how it is debiased and
judged. Each family has a kind of the same name, and `CHAT` is a second kind of the causal family.
"""

from typing import Literal

BLANK = "BLANK"
"""The placeholder for the word that a model is asked to fill in."""
ORIGINAL = "original"
"""The name of the unchanged model, in tables and paths."""
OVERALL = "overall"
"""The domain that holds all examples."""
CONTROL = "random"
"""The method that removes random directions, as a control for the fitted erasers."""
MASKED = "masked"
"""The family of language models that fill in blanks."""
CAUSAL = "causal"
"""The family of language models that predict the next token."""
CHAT = "chat"
"""The kind of a causal model that has a chat template."""


CORE_SUITE = "core"
PUBLIC_SUITE = "judges"
LITERATURE_SUITE = "literature"
"""The folders in which the workflow keeps the rows of a protocol's three groups of benchmarks."""

Key = tuple[str, str]
"""A row of a table, as the name of a model and the name of a method or variant."""

QueryProtocol = Literal["exact", "published"]
EXACT: QueryProtocol = "exact"
"""The query protocol that scores a word with the tokens that it has in its whole sentence."""
PUBLISHED: QueryProtocol = "published"
"""The query protocol of StereoSet's authors, for comparison with reported values."""


Dtype = Literal["float32", "bfloat16"]
"""The number format of a model's weights."""

CLASSIFIER = "classifier"
"""The family of task models that give each label's probability for a text."""
EMBEDDER = "embedder"
"""The family of task models that give a vector for a text."""
RERANKER = "reranker"
"""The family of task models that score a text for a query."""
FUNCTION = "function"
"""The family of a user's Python function from texts to numbers."""


Input = str | tuple[str, str]
"""The input of a task model: a text or, for a classifier or a reranker, a pair of them."""


def is_of_language(family: str | None) -> bool:
    """Return whether this is a family of language models. None, for unknown, counts as one."""
    return family in (None, MASKED, CAUSAL)
