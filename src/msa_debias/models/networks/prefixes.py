"""Arrange sentences as a prefix tree, so that a causal model reads each shared prefix once.

The tree's tokens are written depth first into lines, which are the rows of a batch. A cell is one
position in a line. Each token keeps its position in its sentence, and a mask lets it attend only to
its ancestors.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Self

import numpy as np

LONGEST_LINE = 256
"""The most tokens in a line. Longer lines cost more, and some models attend no further back."""


def depth_first(sentences: Sequence[list[int]]) -> Iterator[tuple[int, int]]:
    """Yield each sentence's number, and how many first tokens it shares with the previous one."""
    earlier: list[int] = []
    for number in sorted(range(len(sentences)), key=sentences.__getitem__):
        shared = 0
        for token, earlier_token in zip(sentences[number], earlier, strict=False):
            if token != earlier_token:
                break
            shared += 1
        yield number, shared
        earlier = sentences[number]


def nodes_of(sentences: Sequence[list[int]]) -> np.ndarray:
    """Return each token's node in the tree. Tokens that end the same prefix have the same node."""
    return Lines.of(sentences, width=sum(map(len, sentences))).cells


@dataclass(frozen=True)
class Lines:
    """A prefix tree, laid out as the rows of a batch."""

    ids: np.ndarray
    """The token ids, as (line, cell). Each cell of padding counts as a sentence of one token."""
    places: np.ndarray
    """Each cell's position in its sentences."""
    cells: np.ndarray
    """The cell of each token of each sentence, counted through all lines."""

    @classmethod
    def of(cls, sentences: Sequence[list[int]], *, width: int | None = None) -> Self:
        """Lay out the sentences in lines of `width` cells. A new line repeats the prefix."""
        order = list(depth_first(sentences))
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
                ids += padding
                places += padding
                end += width
                shared = 0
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
        """Return the attention mask, as (line, reader, cell).

        A cell is visible to its descendants, which last until the next cell that is no deeper.
        """
        reader, cell = np.indices((self.ids.shape[1],) * 2, sparse=True)
        ends = (reader > cell) & (self.places[:, :, None] <= self.places[:, None, :])
        visible: np.ndarray = (reader >= cell) & ~np.logical_or.accumulate(ends, axis=1)
        return visible
