"""Run many sentences through a model, in batches of a fixed number of tokens."""

from collections.abc import Iterator, Sequence

import numpy as np
from torch import Tensor

from msa_debias.core.errors import InputError
from msa_debias.core.progress import progress
from msa_debias.models.device import TOKENS_PER_BATCH, inference, memory_limited_by
from msa_debias.models.language.language_model import LanguageModel
from msa_debias.models.networks.grid import on_device
from msa_debias.models.networks.tokens import Tokens


def states_at(model: LanguageModel, tokens: Tokens, at: np.ndarray, task: str) -> np.ndarray:
    """Return the last hidden states at the positions `at`, as (position, width).

    `task` is the name on the progress bar.
    """
    states = np.empty((len(at), model.width), dtype=np.float32)
    for members, layers in read_in_batches(model, tokens, at, task, every_layer=False):
        states[members] = layers[-1].cpu().numpy()
    if not np.isfinite(states).all():
        raise InputError(f"{model.network.name_or_path} gives NaN states. Replace its weights.")
    return states


def sentence_means(model: LanguageModel, texts: Sequence[str], task: str) -> np.ndarray:
    """Return the mean of each text's last hidden states."""
    tokens = model.tokenize(texts)
    return means_at(model, tokens, model.embedding_positions(tokens), task)


def means_at(model: LanguageModel, tokens: Tokens, at: np.ndarray, task: str) -> np.ndarray:
    """Return each sentence's mean last hidden state, over the ascending positions `at`."""
    counts = np.bincount(tokens.sentence_of[at], minlength=len(tokens.lengths))
    if not counts.all():
        raise InputError("A text to embed has no tokens. Leave it out.")
    sums = np.add.reduceat(states_at(model, tokens, at, task), np.cumsum(counts) - counts)
    means: np.ndarray = sums / counts[:, None].astype(np.float32)
    return means


def read_in_batches(
    model: LanguageModel, tokens: Tokens, at: np.ndarray, task: str, *, every_layer: bool
) -> Iterator[tuple[np.ndarray, Tensor]]:
    """Run the model batch by batch, and yield the hidden states at the positions `at`.

    Each item has some indices into `at`, and their states as (layer, index, width). No sentence is
    split between batches.
    """
    if not len(at):
        return
    sentence_numbers = tokens.sentence_of[at]
    counts = np.bincount(sentence_numbers, minlength=len(tokens.lengths))
    members_of = np.split(np.argsort(sentence_numbers, kind="stable"), np.cumsum(counts))
    batch_tokens = model.tokens_per_batch or TOKENS_PER_BATCH.get(
        model.device.type, TOKENS_PER_BATCH["cpu"]
    )
    groups = model.batches(tokens, np.flatnonzero(counts), batch_tokens)
    for sentences in progress(groups, task, "batches"):
        batch = tokens.select(sentences)
        members = np.concatenate([members_of[number] for number in sentences])
        shifts = np.repeat(batch.starts - tokens.starts[sentences], counts[sentences])
        with inference(model.device), memory_limited_by("tokens_per_batch", batch_tokens):
            states = model.states(batch, at[members] + shifts, every_layer=every_layer)
        yield members, states


def word_means(states: Tensor, words: np.ndarray, count: int) -> Tensor:
    """Average (layer, token, width) states over each word's tokens. A word with none gets zeros."""
    shares = on_device(1 / np.bincount(words)[words, None].astype(np.float32), states.device)
    sums = states.new_zeros(len(states), count, states.shape[2])
    return sums.index_add(1, on_device(words, states.device), states * shares)
