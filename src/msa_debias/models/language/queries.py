"""Requests as token ids: where the model is read, and which tokens are predicted there."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass, replace
from typing import Self

import numpy as np

from msa_debias.models.networks.tokens import Tokens

Query = tuple[tuple[int, ...], int]
"""Token ids, and the position whose last-layer state is read."""


@dataclass(frozen=True)
class Asked:
    tokens: Tokens
    at: np.ndarray
    """Each distinct query's position."""
    query: np.ndarray
    """For each predicted token: its query,"""
    token_id: np.ndarray
    """its token id,"""
    request: np.ndarray
    """and the number of its request."""

    @classmethod
    def of(cls, reads: Iterable[tuple[Query, int, int]]) -> Self:
        """From each token's query, id and request. A query that they share runs once."""
        index_of: dict[Query, int] = {}
        rows = [(index_of.setdefault(query, len(index_of)), *rest) for query, *rest in reads]
        tokens = Tokens.of_ids([ids for ids, _ in index_of])
        at = tokens.starts + np.array([position for _, position in index_of], dtype=np.int64)
        return cls(tokens, at, *np.array(rows, dtype=np.int64).reshape(-1, 3).T)

    def after(self, prefix: list[int], openings: Collection[int]) -> Self:
        """With these ids before each sentence's words, and so behind any opening token."""
        longer = []
        for ids in self.tokens.split():
            cut = int(bool(ids) and ids[0] in openings)
            longer.append([*ids[:cut], *prefix, *ids[cut:]])
        shifts = len(prefix) * (self.tokens.sentence_of[self.at] + 1)
        return replace(self, tokens=Tokens.of_ids(longer), at=self.at + shifts)

    def queries(self) -> list[Query]:
        sentences = [tuple(ids) for ids in self.tokens.split()]
        owners = self.tokens.sentence_of[self.at]
        places = self.at - self.tokens.starts[owners]
        return [(sentences[owner], at) for owner, at in zip(owners, places.tolist(), strict=True)]
