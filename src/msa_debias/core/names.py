"""Names that have one meaning in every stage."""

from typing import Literal

BLANK = "BLANK"
"""Marks the word to fill in."""
ORIGINAL = "original"
"""The row of a model as it came."""
OVERALL = "overall"
"""The domain that holds all examples."""
CONTROL = "random"
"""The method that fitted erasers are held against."""
MASKED = "masked"
"""The family of language models that fill in blanks."""
CAUSAL = "causal"
"""The family of those that predict the next token."""
CHAT = "chat"
"""The kind of a causal model with a chat template. Each other built-in kind is a whole family."""


CORE_SUITE = "core"
PUBLIC_SUITE = "judges"
LITERATURE_SUITE = "literature"
"""The folders in which the workflow keeps the rows of a protocol's three groups of benchmarks."""

Key = tuple[str, str]
"""A model and a row's name, which paths and tables call its method."""

QueryProtocol = Literal["exact", "published"]
EXACT: QueryProtocol = "exact"
"""A query has the tokens that its whole sentence has."""
PUBLISHED: QueryProtocol = "published"
"""A query is built as the StereoSet authors build it, for comparison with printed values."""


Dtype = Literal["float32", "bfloat16"]
"""Of a model's weights."""

CLASSIFIER, EMBEDDER, RERANKER = "classifier", "embedder", "reranker"
"""The families of task models, which give one output for a text."""
FUNCTION = "function"
"""The family of a user's Python function from texts to numbers."""


Input = str | tuple[str, str]
"""Of such a model: a text or, for a classifier or a reranker, a pair of them."""


def is_of_language(family: str | None) -> bool:
    """A model whose family is not known yet is taken for a language model."""
    return family in (None, MASKED, CAUSAL)
