"""Score each fill by the mean probability of its pieces, unmasked from left to right."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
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
    """and its fill, counted through all triplets."""


def queries(tokenizer: Any, context: str, fill: str) -> Iterator[tuple[str, int]]:
    """For each piece of the fill, the text that asks for it and its token id."""
    if tokenizer.mask_token in context:
        raise InputError(
            f"The context {context!r} contains {tokenizer.mask_token}. Use {BLANK} alone."
        )
    # Byte-level tokenizers spell a word differently after a space. The others ignore the space.
    space = " " if context.partition(BLANK)[0].endswith(" ") else ""
    pieces = tokenizer.encode(space + fill, add_special_tokens=False)
    if not pieces:
        raise InputError(f"The fill {fill!r} of {context!r} has no word pieces. Use a real word.")
    for count, piece in enumerate(pieces):
        known = tokenizer.decode(pieces[:count]).lstrip()
        yield context.replace(BLANK, known + tokenizer.mask_token), piece


def encode_triplets(model: MaskedLM, triplets: Sequence[Triplet]) -> MaskStates:
    fills = [(triplet.context, fill) for triplet in triplets for fill in triplet.fills]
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
    return MaskStates(states, *np.array(reads).T)


@torch.inference_mode()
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
    states = encoded.states if eraser is None else eraser(encoded.states)
    probabilities = np.empty(len(encoded.piece))
    for start in range(0, len(states), STATES_PER_HEAD_PASS):
        chunk = torch.tensor(states[start : start + STATES_PER_HEAD_PASS], device=model.device)
        reads = (encoded.query >= start) & (encoded.query < start + len(chunk))
        log_p = model.head(chunk).log_softmax(dim=-1)
        chosen = log_p[encoded.query[reads] - start, encoded.piece[reads]]
        probabilities[reads] = chosen.double().exp().cpu().numpy()
    if not np.isfinite(probabilities).all():
        raise InputError(
            f"{model.network.name_or_path} gives NaN probabilities. "
            "Its weights or its eraser are damaged: replace them."
        )
    means = np.bincount(encoded.fill, probabilities) / np.bincount(encoded.fill)
    scores = pd.DataFrame(
        [(triplet.id, triplet.domain, triplet.target) for triplet in triplets],
        columns=["id", "domain", "target"],
    )
    scores[list(KINDS)] = means.reshape(len(triplets), len(KINDS))
    return scores
