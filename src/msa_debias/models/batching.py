"""Run many sentences through a model, in batches that fill a budget of tokens."""

from collections.abc import Iterable, Iterator, Sequence

import numpy as np
import torch
from torch import Tensor

from msa_debias.core.errors import InputError
from msa_debias.core.progress import progress
from msa_debias.models.device import memory_limited_by
from msa_debias.models.grid import on_device
from msa_debias.models.language_model import LanguageModel
from msa_debias.models.tokens import Tokens

TOKENS_PER_BATCH = {"cpu": 2048, "cuda": 32768}


def states_at(model: LanguageModel, tokens: Tokens, at: np.ndarray, task: str) -> np.ndarray:
    """The last layer at these positions, as (position, width)."""
    states = np.empty((len(at), model.width), dtype=np.float32)
    for members, layers in read_in_batches(model, tokens, at, task, every_layer=False):
        states[members] = layers[-1].cpu().numpy()
    if not np.isfinite(states).all():
        raise InputError(f"{model.network.name_or_path} gives NaN states. Replace its weights.")
    return states


def sentence_means(model: LanguageModel, texts: Sequence[str], task: str) -> np.ndarray:
    """The last layer's mean over all of each text's tokens."""
    tokens = model.tokenize(texts)
    sums = np.add.reduceat(
        states_at(model, tokens, np.arange(len(tokens.ids)), task), tokens.starts
    )
    means: np.ndarray = sums / tokens.lengths[:, None].astype(np.float32)
    return means


def read_in_batches(
    model: LanguageModel, tokens: Tokens, at: np.ndarray, task: str, *, every_layer: bool
) -> Iterator[tuple[np.ndarray, Tensor]]:
    """Indices into `at`, with their states as (layer, index, width). No sentence is split."""
    sentence_of = tokens.sentence_of[at]
    order = np.lexsort((sentence_of, tokens.lengths[sentence_of]))
    _, firsts = np.unique(sentence_of[order], return_index=True)
    firsts.sort()
    sentences, edges = sentence_of[order][firsts], [*firsts, len(at)]
    budget = model.tokens_per_batch or TOKENS_PER_BATCH.get(
        model.device.type, TOKENS_PER_BATCH["cpu"]
    )
    for start, stop in progress(_runs(tokens.lengths[sentences], budget), task, "batches"):
        batch = tokens.select(sentences[start:stop])
        members = order[edges[start] : edges[stop]]
        shifts = batch.starts - tokens.starts[sentences[start:stop]]
        positions = at[members] + np.repeat(shifts, np.diff(edges[start : stop + 1]))
        with torch.inference_mode(), memory_limited_by("tokens_per_batch", budget):
            states = model.states(batch, positions, every_layer=every_layer)
        yield members, states


def word_means(states: Tensor, words: np.ndarray, count: int) -> Tensor:
    """From (layer, piece, width) to the mean of each word's pieces. Zero for a word with none."""
    shares = on_device(1 / np.bincount(words)[words, None].astype(np.float32), states.device)
    sums = states.new_zeros(len(states), count, states.shape[2])
    return sums.index_add(1, on_device(words, states.device), states * shares)


def _runs(rising_lengths: np.ndarray, budget: int) -> Iterable[tuple[int, int]]:
    starts = [0]
    for index, length in enumerate(rising_lengths.tolist()):
        if index > starts[-1] and (index + 1 - starts[-1]) * length > budget:
            starts.append(index)
    stops = [*starts[1:], len(rising_lengths)]
    return [(start, stop) for start, stop in zip(starts, stops, strict=True) if stop > start]
