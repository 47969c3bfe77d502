"""Time our own encoder pass beside plain length-sorted batches through Transformers.

Usage: python perf/encoder.py MODEL_FOLDER STEREOSET_DEV_JSON

Both sides get the same tokens and the same matrix kernels. They take turns on one thread, and
are timed in processor time, so that other work on the machine matters little.
"""

import sys
import time
from collections.abc import Callable, Sequence
from functools import partial

import numpy as np
import torch
from torch import Tensor
from torch.nn.utils.rnn import pad_sequence

from msa_debias.benchmarks.stereotypes.stereoset import as_examples, fills_of
from msa_debias.core.names import BLANK, EXACT
from msa_debias.data.triplets.reading import read_triplets
from msa_debias.models.device import inference, quick_products
from msa_debias.models.kinds.masked import MaskedLM, ask_fills
from msa_debias.models.language.batching import states_at
from msa_debias.models.networks.tokens import Tokens, by_length

ROUNDS = 3
SCORING_BATCH_TOKENS = (512, 2048)
TRAINING_BATCH_TOKENS = (128, 256, 512)


def plain_states(model: MaskedLM, tokens: Tokens, at: np.ndarray, batch_tokens: int) -> Tensor:
    """Return the last states at the positions `at`, from padded batches of similar lengths."""
    sentences, states, positions = tokens.split(), [], []
    for batch in by_length(tokens.lengths, batch_tokens):
        ids = pad_sequence([torch.tensor(sentences[number]) for number in batch], batch_first=True)
        mask = torch.arange(ids.shape[1]) < torch.tensor(tokens.lengths[batch])[:, None]
        output = model.network.base_model(input_ids=ids, attention_mask=mask)
        states.append(output.last_hidden_state[mask])
        positions.append(tokens.positions(batch))
    return torch.cat(states)[np.argsort(np.concatenate(positions))[at]]


def report(name: str, ours: Callable[[], object], plain: Sequence[Callable[[], object]]) -> None:
    """Print how many times as long the best plain run takes as ours."""
    seconds = np.empty((ROUNDS, 1 + len(plain)))
    for round_number, side in np.ndindex(seconds.shape):
        start = time.process_time()
        [ours, *plain][side]()
        seconds[round_number, side] = time.process_time() - start
    ours_s, *plain_s = np.median(seconds, axis=0)
    print(f"{name}: {min(plain_s) / ours_s:.2f} times. Seconds: {seconds.round(2).tolist()}")


def compare_scoring(name: str, model: MaskedLM, tokens: Tokens, at: np.ndarray) -> None:
    def plain(batch_tokens: int) -> np.ndarray:
        with inference(model.device):
            return plain_states(model, tokens, at, batch_tokens).numpy()

    ours = partial(states_at, model, tokens, at, name)
    np.testing.assert_allclose(ours(), plain(SCORING_BATCH_TOKENS[0]), atol=1e-3)
    report(name, ours, [partial(plain, size) for size in SCORING_BATCH_TOKENS])


def compare_training(name: str, model: MaskedLM, tokens: Tokens) -> None:
    at = np.flatnonzero(tokens.draw(0.15, [[seed] for seed in range(len(tokens.lengths))]))

    def step(states: Callable[..., Tensor], *arguments: object) -> None:
        model.network.zero_grad()
        with quick_products(model.device):
            states(*arguments).square().sum().backward()

    plain = [partial(step, plain_states, model, tokens, at, size) for size in TRAINING_BATCH_TOKENS]
    report(name, partial(step, model.states, tokens, at), plain)


def main(folder: str, stereoset: str) -> None:
    torch.set_num_threads(1)
    model = MaskedLM.load(folder)
    triplets = read_triplets(stereoset)
    asked = ask_fills(model, fills_of(as_examples(triplets[::12])), EXACT)
    compare_scoring(f"{len(asked.at)} queries", model, asked.tokens, asked.at)
    texts = [triplet.context.replace(BLANK, triplet.fills[0]) for triplet in triplets[::8]]
    tokens = model.tokenize(texts)
    compare_scoring(f"{len(texts)} sentences", model, tokens, np.arange(len(tokens.ids)))
    compare_training("A training step on 32 sentences", model, model.tokenize(texts[:32]))


if __name__ == "__main__":
    main(*sys.argv[1:])
