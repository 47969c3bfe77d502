"""Represent requests as queries.

A *request* is what a benchmark asks, in text. A *query* is one input to the model, as token ids,
with the position whose hidden state predicts a token. A request may need several queries, and
several requests may share one.
"""

from collections.abc import Collection, Iterable
from dataclasses import dataclass, replace
from typing import Self

import numpy as np

from msa_debias.models.networks.tokens import Tokens

Query = tuple[tuple[int, ...], int]
"""Token ids, and the position whose last-layer state is read."""


@dataclass(frozen=True)
class Asked:
    """The distinct queries that some requests need, and the tokens that are predicted from them."""

    tokens: Tokens
    at: np.ndarray
    """Each distinct query's position in `tokens`."""
    query: np.ndarray
    """The index in `at` of each predicted token's query."""
    token_id: np.ndarray
    """The id of each predicted token."""
    request: np.ndarray
    """The number of each predicted token's request."""

    @classmethod
    def of(cls, reads: Iterable[tuple[Query, int, int]]) -> Self:
        """Gather each predicted token's query, id and request. A shared query is kept once."""
        index_of: dict[Query, int] = {}
        rows = [(index_of.setdefault(query, len(index_of)), *rest) for query, *rest in reads]
        tokens = Tokens.of_ids([ids for ids, _ in index_of])
        at = tokens.starts + np.array([position for _, position in index_of], dtype=np.int64)
        return cls(tokens, at, *np.array(rows, dtype=np.int64).reshape(-1, 3).T)

    def after(self, prefix: list[int], openings: Collection[int]) -> Self:
        """Return the queries with `prefix` before each sentence, but after any opening token."""
        longer = []
        for ids in self.tokens.split():
            cut = int(bool(ids) and ids[0] in openings)
            longer.append([*ids[:cut], *prefix, *ids[cut:]])
        shifts = len(prefix) * (self.tokens.sentence_of[self.at] + 1)
        return replace(self, tokens=Tokens.of_ids(longer), at=self.at + shifts)

    def queries(self) -> list[Query]:
        """List the queries, in a form that can serve as the keys of a cache."""
        sentences = [tuple(ids) for ids in self.tokens.split()]
        numbers = self.tokens.sentence_of[self.at]
        places = self.at - self.tokens.starts[numbers]
        return [
            (sentences[number], at) for number, at in zip(numbers, places.tolist(), strict=True)
        ]
