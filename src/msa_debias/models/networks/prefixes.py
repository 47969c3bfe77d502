"""Sentences as a tree of their beginnings, so that a causal model reads each beginning once.

The tree is laid out in lines, depth first. Each token keeps its position in its sentence, and a
mask lets it attend to its ancestors alone.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Self

import numpy as np

LONGEST_LINE = 256
"""Attention costs more in longer ones, and some models attend no further back than this."""


def in_order(sentences: Sequence[list[int]]) -> Iterator[tuple[int, int]]:
    """Each sentence's number, depth first, and how many tokens it shares with the one before."""
    earlier: list[int] = []
    for number in sorted(range(len(sentences)), key=sentences.__getitem__):
        shared = 0
        for ours, theirs in zip(sentences[number], earlier, strict=False):
            if ours != theirs:
                break
            shared += 1
        yield number, shared
        earlier = sentences[number]


def nodes_of(sentences: Sequence[list[int]]) -> np.ndarray:
    """A number for each token, which it shares with those that end the same beginning."""
    return Lines.of(sentences, width=sum(map(len, sentences))).cells


@dataclass(frozen=True)
class Lines:
    ids: np.ndarray
    """As (line, cell). Padding is a sentence of one token."""
    places: np.ndarray
    """Each cell's position in its sentences."""
    cells: np.ndarray
    """For the sentences' tokens in turn, each one's cell, counted through all lines."""

    @classmethod
    def of(cls, sentences: Sequence[list[int]], *, width: int | None = None) -> Self:
        order = list(in_order(sentences))
        if width is None:
            nodes = sum(len(sentences[number]) - shared for number, shared in order)
            longest = max(map(len, sentences))
            width = nodes if nodes <= LONGEST_LINE else max(LONGEST_LINE // 2, longest)
        ids: list[int] = []
        places: list[int] = []
        paths: dict[int, list[int]] = {}
        path: list[int] = []
        end = width
        for number, shared in order:
            sentence = sentences[number]
            if len(ids) + len(sentence) - shared > end:
                padding = [0] * (end - len(ids))
                ids, places, end, shared = ids + padding, places + padding, end + width, 0
            paths[number] = path = [
                *path[:shared],
                *range(len(ids), len(ids) + len(sentence) - shared),
            ]
            ids += sentence[shared:]
            places += range(shared, len(sentence))
        grids = (np.pad(values, (0, end - len(ids))).reshape(-1, width) for values in (ids, places))
        cells = [cell for number in range(len(sentences)) for cell in paths[number]]
        return cls(next(grids), next(grids), np.array(cells, dtype=np.int64))

    def visible(self) -> np.ndarray:
        """As (line, reader, cell). A cell's descendants last until one that is no deeper."""
        reader, cell = np.indices((self.ids.shape[1],) * 2, sparse=True)
        ends = (reader > cell) & (self.places[:, :, None] <= self.places[:, None, :])
        visible: np.ndarray = (reader >= cell) & ~np.logical_or.accumulate(ends, axis=1)
        return visible
