"""Store tokenised sentences end to end, without padding.

Throughout `models`, a *position* is an index into this flat array, and an argument `at` is an array
of positions. A *place* is a token's index within its sentence.
"""

import itertools
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, Self

import numpy as np

# The tokenizer's own objects take a hundred times the memory of these arrays.
TEXTS_PER_CALL = 4096


@dataclass(frozen=True)
class Tokens:
    """The token ids of several sentences in one flat array."""

    ids: np.ndarray
    lengths: np.ndarray
    """The number of tokens in each sentence."""
    offsets: np.ndarray
    """Each token's character span in its sentence. Special tokens' spans are empty."""

    @classmethod
    def of_texts(
        cls, tokenizer: Any, texts: Sequence[str], max_tokens: int, *, opening: int | None = None
    ) -> Self:
        """Tokenise texts. An `opening` token replaces the tokenizer's special tokens."""
        parts = []
        for start in range(0, len(texts), TEXTS_PER_CALL):
            encoded = tokenizer(
                list(texts[start : start + TEXTS_PER_CALL]),
                truncation=True,
                max_length=max_tokens - (opening is not None),
                add_special_tokens=opening is None,
                return_offsets_mapping=True,
            )
            ids, offsets = encoded["input_ids"], encoded["offset_mapping"]
            if opening is not None:
                ids = [[opening, *row] for row in ids]
                offsets = [[(0, 0), *row] for row in offsets]
            parts.append(cls.of_ids(ids, offsets))
        return cls.joined(parts or [cls.of_ids([])])

    @classmethod
    def of_ids(cls, ids: Sequence[Sequence[int]], offsets: Sequence[Sequence[Any]] = ()) -> Self:
        """Gather sentences that are already tokenised. Without `offsets`, all spans are empty."""
        flat = np.fromiter(itertools.chain.from_iterable(ids), np.int64)
        spans = list(itertools.chain.from_iterable(offsets)) or np.zeros((len(flat), 2))
        return cls(
            flat,
            np.array([len(row) for row in ids], dtype=np.int64),
            np.array(spans, dtype=np.int32).reshape(-1, 2),
        )

    @classmethod
    def joined(cls, parts: Sequence[Self]) -> Self:
        """Concatenate the sentences of several parts."""
        fields = ((part.ids, part.lengths, part.offsets) for part in parts)
        return cls(*map(np.concatenate, zip(*fields, strict=True)))

    @cached_property
    def starts(self) -> np.ndarray:
        """Each sentence's first position."""
        return np.cumulative_sum(self.lengths, include_initial=True)[:-1]

    @cached_property
    def sentence_of(self) -> np.ndarray:
        """Each position's sentence."""
        return np.repeat(np.arange(len(self.lengths)), self.lengths)

    @property
    def in_a_word(self) -> np.ndarray:
        """A mask of the tokens that are not special tokens."""
        marked: np.ndarray = self.offsets[:, 1] > self.offsets[:, 0]
        return marked

    @property
    def places(self) -> np.ndarray:
        """Each token's index within its sentence."""
        places: np.ndarray = np.arange(len(self.ids)) - self.starts[self.sentence_of]
        return places

    def where(self, kept: np.ndarray) -> Self:
        """Return only the tokens that the mask `kept` marks."""
        lengths = np.bincount(self.sentence_of[kept], minlength=len(self.lengths))
        return type(self)(self.ids[kept], lengths, self.offsets[kept])

    def split(self) -> list[list[int]]:
        """Return each sentence's ids as a list."""
        ids, spans = self.ids.tolist(), zip(self.starts, self.lengths, strict=True)
        return [ids[start : start + length] for start, length in spans]

    def draw(self, rate: float, seeds: Sequence[Sequence[int]]) -> np.ndarray:
        """Return a random mask of a share of the tokens, which leaves out special tokens.

        Each sentence has its own seed, so its mask does not depend on its batch.
        """
        draws = [
            np.random.default_rng(seed).random(length)
            for seed, length in zip(seeds, self.lengths, strict=True)
        ]
        marked: np.ndarray = self.in_a_word & (np.concatenate(draws) < rate)
        return marked

    def one_each(self, at: np.ndarray, seed: Sequence[int]) -> np.ndarray:
        """Choose one of the positions `at` at random for each sentence."""
        shuffled = np.random.default_rng(seed).permutation(at)
        chosen: np.ndarray = shuffled[np.unique(self.sentence_of[shuffled], return_index=True)[1]]
        return chosen

    def with_id(self, token_id: int, at: np.ndarray) -> Self:
        """Return a copy in which `token_id` stands at the positions `at`."""
        ids = self.ids.copy()
        ids[at] = token_id
        return replace(self, ids=ids)

    def positions(self, sentences: np.ndarray) -> np.ndarray:
        """Return all positions of these sentences, in the order given."""
        lengths = self.lengths[sentences]
        shifts = self.starts[sentences] - (np.cumsum(lengths) - lengths)
        positions: np.ndarray = np.arange(lengths.sum()) + np.repeat(shifts, lengths)
        return positions

    def select(self, sentences: np.ndarray) -> Self:
        """Return these sentences, in the order given."""
        positions = self.positions(sentences)
        return type(self)(self.ids[positions], self.lengths[sentences], self.offsets[positions])

    def of_words(self, sentences: np.ndarray, spans: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """Find the tokens of words, given each word's sentence and character span.

        Return the tokens' positions, and the number of each token's word.
        """
        positions = self.positions(sentences)
        words = np.repeat(np.arange(len(sentences)), self.lengths[sentences])
        (first, last), (start, end) = self.offsets[positions].T, spans[words].T
        overlaps = (first < end) & (last > start)
        return positions[overlaps], words[overlaps]


def by_length(lengths: np.ndarray, batch_tokens: int) -> list[np.ndarray]:
    """Group the texts' numbers into batches of similar lengths.

    Once it is padded, a batch of several texts has at most `batch_tokens` tokens.
    """
    order, starts = np.argsort(lengths, kind="stable"), [0]
    for index, length in enumerate(lengths[order].tolist()):
        if index > starts[-1] and (index + 1 - starts[-1]) * length > batch_tokens:
            starts.append(index)
    return np.split(order, starts[1:]) if len(order) else []
