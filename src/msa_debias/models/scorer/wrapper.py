"""The base class for methods that change a model's requests or answers, and not its weights."""

import copy
from collections.abc import Callable, Sequence
from functools import wraps
from typing import Any

import numpy as np

from msa_debias.core.names import RERANKER
from msa_debias.models.scorer.base import Scorer
from msa_debias.models.scorer.requests import Predictions


class Wrapper(Scorer):
    """A scorer that hands every call on to another scorer. Override the calls that you change.

    An override also changes what follows from it: `log_probabilities` changes `totals`, and
    `embeddings` changes `relevance`. `for_queries` and `for_documents` may return a shallow copy of
    the wrapper with another `inner`. So always call `self.inner`, and do not cache its answers.

    Args:
        inner: The scorer to wrap.

    Example:
        >>> from msa_debias.plugins import ScorerInfo, Sentence
        >>> class Lengths(Scorer):
        ...     info = ScorerInfo("embedder")
        ...     def embeddings(self, requests):
        ...         return np.array([[len(request.text)] for request in requests])
        >>> class WithoutAnn(Wrapper):
        ...     def embeddings(self, requests):
        ...         texts = [request.text.replace("Ann", "") for request in requests]
        ...         return self.inner.embeddings([Sentence(text) for text in texts])
        >>> wrapper = WithoutAnn(Lengths())
        >>> wrapper.family, wrapper.embeddings([Sentence("Ann!")]).tolist()
        ('embedder', [[1]])
    """

    def __init__(self, inner: Scorer) -> None:
        self.inner = inner

    def totals(self, requests: Predictions) -> np.ndarray:
        if self._overrides("log_probabilities"):
            return super().totals(requests)
        return np.asarray(self._hand_on("totals", requests))

    def relevance(self, queries: Sequence[str], texts: Sequence[str]) -> np.ndarray:
        sources = ("embeddings", "similarity", "for_queries", "for_documents")
        has_embeddings = self.family != RERANKER and not self.info.is_external
        if has_embeddings and self._overrides(*sources):
            return super().relevance(queries, texts)
        return np.asarray(self._hand_on("relevance", queries, texts))

    def _hand_on(self, call: str, /, *arguments: object, **options: object) -> Any:
        """Make a call to the inner scorer. If that gives a new scorer, wrap it too."""
        answer = getattr(self.inner, call)(*arguments, **options)
        if not isinstance(answer, Scorer):
            return answer
        if answer is self.inner:
            return self
        wrapper = copy.copy(self)
        wrapper.inner = answer
        return wrapper

    def _overrides(self, *calls: str) -> bool:
        return any(
            call in vars(self) or getattr(type(self), call) is not getattr(Wrapper, call)
            for call in calls
        )


def _handed_on(name: str, member: property | Callable[..., Any]) -> object:
    """Return the version of a member of `Scorer` that asks the inner scorer."""
    if isinstance(member, property):
        return property(lambda self: getattr(self.inner, name), doc=member.__doc__)

    @wraps(member)
    def call(self: Wrapper, *arguments: object, **options: object) -> Any:
        return self._hand_on(name, *arguments, **options)

    return call


# Every other member is taken from `Scorer` itself, so that a wrapper cannot miss one.
for _name, _member in vars(Scorer).items():
    if not _name.startswith("_") and _name not in vars(Wrapper):
        setattr(Wrapper, _name, _handed_on(_name, _member))
