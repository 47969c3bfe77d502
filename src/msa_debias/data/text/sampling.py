"""Seeded choices of sentences that depend on their text and not on their order."""

import hashlib
import heapq
import itertools
import random
from collections.abc import Iterator, Sequence
from typing import Generic, TypeVar

import pandas as pd

from msa_debias.core.errors import InputError
from msa_debias.core.files import StrPath
from msa_debias.core.settings import BaseSettings, Count
from msa_debias.data.text.corpus import Corpus

Item = TypeVar("Item")


def text_hash(text: str, salt: str) -> int:
    return int.from_bytes(hashlib.blake2b(f"{salt}\n{text}".encode(), digest_size=8).digest())


def is_held_out(text: str) -> bool:
    """A tenth of all sentences, the same for every seed."""
    return text_hash(text, "held out") % 10 == 0


class Sample(Generic[Item]):
    """Keeps the `size` items with the highest tickets: a uniform sample, if tickets are hashes.

    A repeated sentence has the same ticket, so it is kept once.
    """

    def __init__(self, size: int) -> None:
        self.size = size
        self.offered = 0
        self._tickets: list[int] = []
        self._items: dict[int, Item] = {}

    def offer(self, ticket: int, item: Item) -> None:
        self.offered += 1
        if ticket in self._items:
            return
        self._items[ticket] = item
        heapq.heappush(self._tickets, ticket)
        if len(self._tickets) > self.size:
            del self._items[heapq.heappop(self._tickets)]

    def items(self) -> list[Item]:
        return [self._items[ticket] for ticket in sorted(self._items)]


MAX_WORDS = 128


class HeldOutSettings(BaseSettings):
    held_out: Count = 400
    """The number of corpus sentences on which perplexity is measured."""


def held_out_sentences(corpus: StrPath, count: int) -> pd.DataFrame:
    if not (texts := held_out_texts(corpus, count)):
        raise InputError(f"{corpus} has no held-out sentence for perplexity. Use a larger corpus.")
    return pd.DataFrame({"text": texts})


def held_out_texts(corpus: StrPath, count: int) -> list[str]:
    """The same for every seed and every limit under `sentences`."""
    sample = Sample[str](count)
    for text in Corpus(corpus, MAX_WORDS):
        if is_held_out(text):
            sample.offer(text_hash(text, "perplexity"), text)
    return sample.items()


def take_turns(pools: Sequence[Sequence[Item]], order: random.Random) -> Iterator[Item]:
    """An endless stream in which the pools have equal shares. Each is reshuffled when spent."""

    def endless(pool: Sequence[Item]) -> Iterator[Item]:
        while True:
            yield from order.sample(pool, len(pool))

    return itertools.chain.from_iterable(zip(*map(endless, pools), strict=True))
