"""The (attribute words, target words) pairs that the weighted loss is taken over."""

import itertools
import random
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import TypeVar

import torch

from msa_debias.core.errors import InputError
from msa_debias.debias.method import Material
from msa_debias.debias.objective import TargetSentence

Sentence = TypeVar("Sentence")


@dataclass(frozen=True)
class Pair:
    """The sentences of one pair, without the held-out ones."""

    targets: list[TargetSentence]
    """T_c, for L_bias."""
    attributes: list[str]
    """A_c, for L_reg and L_MLM."""


def pair_of(material: Material, *attributes: str) -> Pair:
    """One attribute's pair, or several attributes' words pooled into one.

    In a pool, a word counts once, and one that has both roles is an attribute word.
    """
    owners = material.mentions.loc[material.embeddings.nu_rows].reset_index(drop=True)
    owners = owners[owners["attribute"].isin(attributes)].drop_duplicates("word")
    nu = thin_factor(torch.tensor(material.embeddings.nu[owners.index])).to(material.device)

    rows = material.mentions
    rows = rows[rows["attribute"].isin(attributes) & ~rows["held_out"]]
    targets = rows[(rows["role"] == "target") & ~rows["word"].isin(owners["word"])]
    if targets.empty:
        raise InputError(
            f"Every target word of {' and '.join(attributes)} is also an attribute word. "
            "Give them other targets."
        )
    spans: dict[str, list[tuple[int, int]]] = {}
    distinct = targets.drop_duplicates(["word", "text"])[["text", "start", "end"]]
    for text, start, end in distinct.itertuples(index=False):
        spans.setdefault(text, []).append((start, end))
    return Pair(
        [TargetSentence(text, places, nu) for text, places in spans.items()],
        list(rows.loc[rows["role"] == "attribute", "text"].unique()),
    )


def thin_factor(nu: torch.Tensor) -> torch.Tensor:
    """From (word, layer, width), at most `width` vectors a layer with the same Σ_a (ν_aᵀh)²."""
    by_layer = nu.transpose(0, 1)
    if by_layer.shape[1] > by_layer.shape[2]:
        by_layer = torch.linalg.qr(by_layer.double(), mode="r").R.float()
    return by_layer.contiguous()


def take_turns(pools: Sequence[Sequence[Sentence]], order: random.Random) -> Iterator[Sentence]:
    """An endless stream in which the pools have equal shares. Each is reshuffled when spent."""

    def endless(pool: Sequence[Sentence]) -> Iterator[Sentence]:
        while True:
            yield from order.sample(pool, len(pool))

    return itertools.chain.from_iterable(zip(*map(endless, pools), strict=True))
