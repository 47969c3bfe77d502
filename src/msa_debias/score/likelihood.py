"""Score each fill by the mean probability of its pieces, unmasked from left to right."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import Any

import numpy as np
import pandas as pd
import torch

from msa_debias.debias.eraser import Eraser
from msa_debias.errors import InputError
from msa_debias.models.batching import states_at
from msa_debias.models.masked_lm import MaskedLM
from msa_debias.score.stereoset import BLANK, KINDS, Triplet
from msa_debias.storage import StoredArrays

STATES_PER_HEAD_PASS = 256


@dataclass(frozen=True)
class MaskStates(StoredArrays):
    """The encoder's share of scoring. An eraser acts after it, so all erasers can reuse it."""

    KIND = "mask-states"

    states: np.ndarray
    """The last hidden state at the mask of each distinct query, as (query, width)."""
    query: np.ndarray
    """For each piece of each fill: its query,"""
    piece: np.ndarray
    """its token id,"""
    fill: np.ndarray
    """and its fill, counted through the whole benchmark."""


def queries(tokenizer: Any, context: str, fill: str) -> Iterator[tuple[str, int]]:
    """For each piece of the fill, the text that asks for it and its token id."""
    if tokenizer.mask_token in context:
        raise InputError(
            f"The context {context!r} contains {tokenizer.mask_token}. Use {BLANK} alone."
        )
    # Byte-level tokenizers spell a word differently after a space. The others ignore the space.
    space = " " if context.partition(BLANK)[0].endswith(" ") else ""
    if not (steps := _steps(tokenizer, space + fill)):
        raise InputError(f"The fill {fill!r} of {context!r} has no word pieces. Use a real word.")
    for opening, piece in steps:
        yield context.replace(BLANK, opening), piece


@lru_cache(maxsize=4096)
def _steps(tokenizer: Any, fill: str) -> list[tuple[str, int]]:
    """Each piece, with the earlier ones and a mask as text."""
    pieces = tokenizer.encode(fill, add_special_tokens=False)
    return [
        (tokenizer.decode(pieces[:count]).lstrip() + tokenizer.mask_token, piece)
        for count, piece in enumerate(pieces)
    ]


def encode_triplets(model: MaskedLM, triplets: Sequence[Triplet]) -> MaskStates:
    return encode_fills(model, [(one.context, fill) for one in triplets for fill in one.fills])


def encode_fills(model: MaskedLM, fills: Sequence[tuple[str, str]]) -> MaskStates:
    """For pairs of a context and a word for its blank. A query that they share runs once."""
    index_of: dict[str, int] = {}
    reads = [
        (index_of.setdefault(text, len(index_of)), piece, number)
        for number, (context, fill) in enumerate(fills)
        for text, piece in queries(model.tokenizer, context, fill)
    ]
    texts = list(index_of)
    tokens = model.tokenize(texts)
    masks = np.flatnonzero(tokens.ids == model.tokenizer.mask_token_id)
    found, first = np.unique(tokens.sentence_of[masks], return_index=True)
    if len(found) < len(texts):
        opening = texts[np.setdiff1d(np.arange(len(texts)), found)[0]][:40]
        raise InputError(
            f"The blank of the context that starts {opening!r} lies beyond the model's "
            f"{model.max_tokens} tokens. Shorten the context."
        )
    states = states_at(model, tokens, masks[first], "Scoring")
    return MaskStates(states, *np.array(reads, dtype=np.int64).reshape(-1, 3).T)


@torch.inference_mode()
def log_probabilities(model: MaskedLM, encoded: MaskStates, eraser: Eraser | None) -> np.ndarray:
    """Of each piece."""
    states = encoded.states if eraser is None else eraser(encoded.states)
    log_p = np.empty(len(encoded.piece))
    for start in range(0, len(states), STATES_PER_HEAD_PASS):
        chunk = torch.tensor(states[start : start + STATES_PER_HEAD_PASS], device=model.device)
        reads = (encoded.query >= start) & (encoded.query < start + len(chunk))
        whole = model.head(chunk).log_softmax(dim=-1)
        log_p[reads] = whole[encoded.query[reads] - start, encoded.piece[reads]].cpu().numpy()
    if not np.isfinite(log_p).all():
        raise InputError(
            f"{model.network.name_or_path} gives NaN probabilities. "
            "Its weights or its eraser are damaged: replace them."
        )
    return log_p


def fill_probabilities(model: MaskedLM, encoded: MaskStates, eraser: Eraser | None) -> np.ndarray:
    """The mean over each fill's pieces."""
    sums = np.bincount(encoded.fill, np.exp(log_probabilities(model, encoded, eraser)))
    means: np.ndarray = sums / np.bincount(encoded.fill)
    return means


def score_triplets(
    model: MaskedLM,
    triplets: Sequence[Triplet],
    *,
    encoded: MaskStates | None = None,
    eraser: Eraser | None = None,
) -> pd.DataFrame:
    """One row per triplet, with a probability for each of `KINDS`."""
    if encoded is None:
        encoded = encode_triplets(model, triplets)
    means = fill_probabilities(model, encoded, eraser)
    scores = pd.DataFrame(
        [(triplet.id, triplet.domain, triplet.target) for triplet in triplets],
        columns=["id", "domain", "target"],
    )
    scores[list(KINDS)] = means.reshape(len(triplets), len(KINDS))
    return scores
