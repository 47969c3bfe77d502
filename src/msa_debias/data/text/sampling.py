"""Sample sentences, and hold some out.

A sentence is chosen by a hash of its text, so the order of the corpus does not matter.
"""

import hashlib
import heapq
import itertools
import random
from collections.abc import Iterator, Sequence
from typing import Generic, TypeVar

import numpy as np
import pandas as pd

from msa_debias.core.errors import InputError
from msa_debias.core.files import StrPath
from msa_debias.core.settings import BaseSettings, Count
from msa_debias.data.text.corpus import Corpus

Item = TypeVar("Item")

MAX_WORDS = 128
"""The limit on a sentence's length where no setting gives one."""
TEXTS_PER_TURN = 20
"""A sample takes this many texts of a query at a time, so that it can rank them."""


def text_hash(text: str, salt: str) -> int:
    """Return a 64-bit hash that is the same on every machine. Each salt gives another."""
    return int.from_bytes(hashlib.blake2b(f"{salt}\n{text}".encode(), digest_size=8).digest())


def priority_of(text: str, seed: int) -> int:
    """Return a sentence's priority for a `Sample`. It looks random, and is fixed by the seed."""
    return text_hash(text, f"seed {seed}")


def is_held_out(text: str) -> bool:
    """Return whether a sentence is kept out of training. A tenth are, whatever the seed."""
    return text_hash(text, "held out") % 10 == 0


class Sample(Generic[Item]):
    """A sample of a stream, which keeps the `size` items with the highest priorities.

    It is uniform if the priorities are hashes. A repeated sentence has the same priority, so it is
    kept once. `offered` counts all offers, repeats included.
    """

    def __init__(self, size: int) -> None:
        self.size = size
        self.offered = 0
        self._priorities: list[int] = []
        self._items: dict[int, Item] = {}

    def offer(self, priority: int, item: Item) -> None:
        """Add an item, and drop the one with the lowest priority if the sample is too large."""
        self.offered += 1
        if priority in self._items:
            return
        self._items[priority] = item
        heapq.heappush(self._priorities, priority)
        if len(self._priorities) > self.size:
            del self._items[heapq.heappop(self._priorities)]

    def items(self) -> list[Item]:
        """Return the kept items, from the lowest priority to the highest."""
        return [self._items[priority] for priority in sorted(self._items)]


def turns_by_query(queries: pd.Series) -> pd.Series:
    """Put shuffled texts into the order of a sample that takes one query after another.

    A large query gives `TEXTS_PER_TURN` texts, and then waits until the others have had a turn.

    Returns:
        The number of each text's turn, in rising order and with the index of `queries`.
    """
    query = queries.factorize()[0].astype(np.int64)
    lap = queries.groupby(query).cumcount() // TEXTS_PER_TURN
    return (lap * len(queries) + query).sort_values(kind="stable")


class HeldOutSettings(BaseSettings):
    held_out: Count = 400
    """The number of corpus sentences on which perplexity is measured."""


def held_out_sentences(corpus: StrPath, count: int) -> pd.DataFrame:
    """Return `held_out_texts` as a table with the column `text`. There must be at least one."""
    texts = held_out_texts(corpus, count)
    if not texts:
        raise InputError(f"{corpus} has no held-out sentence for perplexity. Use a larger corpus.")
    return pd.DataFrame({"text": texts})


def held_out_texts(corpus: StrPath, count: int) -> list[str]:
    """Return up to `count` of the corpus's held-out sentences.

    They are the same for every seed, and for every limit in the config's `sentences`.
    """
    sample = Sample[str](count)
    for text in Corpus(corpus, MAX_WORDS):
        if is_held_out(text):
            sample.offer(text_hash(text, "perplexity"), text)
    return sample.items()


def take_turns(pools: Sequence[Sequence[Item]], rng: random.Random) -> Iterator[Item]:
    """Return an endless stream that takes an item from each pool in turn.

    A pool is gone through in random order, and is shuffled again when it is used up.
    """

    def endless(pool: Sequence[Item]) -> Iterator[Item]:
        while True:
            yield from rng.sample(pool, len(pool))

    return itertools.chain.from_iterable(zip(*map(endless, pools), strict=True))
