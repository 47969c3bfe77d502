"""Find, for each linear layer ("map"), the directions of its input that tell groups apart.

An adapter that reads only these directions hardly changes ordinary text, and has few weights with
which to fit noise.
"""

from collections import Counter, defaultdict
from collections.abc import Callable, Mapping, Sequence
from contextlib import ExitStack
from functools import partial
from statistics import fmean
from typing import Any

import torch
from torch import Tensor, nn
from torch.nn.utils.rnn import pad_sequence

from msa_debias.core.errors import InputError
from msa_debias.models.networks.architectures import body_of, width_of

TokenIds = Sequence[int]
Observer = Callable[[str, Tensor, Tensor, Tensor], None]
"""Takes a map's name, its inputs and outputs as (sentence, token, width), and a mask of tokens."""

RANK = 128
"""The default rank of the adapters."""
SENTENCES_PER_PASS = 64
DAMPING = 0.5
"""The share of the median variance that is added in every direction of ordinary text.

Without it, a direction that a small sample happens to lack would seem free to change.
"""
GAIN = 0.75
"""The directions' scale, relative to the median standard deviation of the map's outputs."""


@torch.no_grad()
def directions(
    network: Any,
    maps: Mapping[str, nn.Module],
    pairs: Sequence[Sequence[TokenIds]],
    ordinary: Sequence[TokenIds],
    rank: int,
    separator: int | None = None,
) -> dict[str, Tensor]:
    """Return (rank, width) directions for each of the linear layers `maps` that reads a state.

    Along these directions, the layer's input differs most between the two sentences of each of the
    `pairs`, and varies least in the `ordinary` sentences. A pair's sentences differ only in their
    group, and a pair of unequal length is skipped. Tokens after a `separator` get the second token
    type.
    """
    aligned = [pair for pair in pairs if len({len(token_ids) for token_ids in pair}) == 1]
    aligned.sort(key=lambda pair: len(pair[0]))
    contrast = _SecondMoments()
    usual = _SecondMoments()
    spreads: dict[str, list[float]] = defaultdict(list)

    def add_pairs(name: str, inputs: Tensor, _outputs: Tensor, counted: Tensor) -> None:
        contrast.add(name, (inputs[::2] - inputs[1::2])[counted[::2]])

    def add_ordinary(name: str, inputs: Tensor, outputs: Tensor, counted: Tensor) -> None:
        usual.add(name, inputs[counted])
        spreads[name].append(outputs[counted].std(dim=0, correction=0).median().item())

    _observe_maps(network, maps, [ids for pair in aligned for ids in pair], separator, add_pairs)
    _observe_maps(network, maps, sorted(ordinary, key=len), separator, add_ordinary)
    if not contrast.sums:
        raise InputError(
            f"{network.name_or_path} has no linear layer to adapt, or no two terms of a class have "
            "equally many tokens in it. Use another method, or more terms."
        )
    found = {}
    for name in contrast.sums:
        # This scale lets one learning rate suit every map and every model.
        scale = GAIN * fmean(spreads[name])
        found[name] = scale * leading_directions(contrast.mean(name), usual.mean(name), rank)
    return found


def leading_directions(contrast: Tensor, usual: Tensor, rank: int) -> Tensor:
    """Return the `rank` rows a with the largest aᵀ·contrast·a, given aᵀ·(usual + damping)·a = 1."""
    variances, axes = torch.linalg.eigh(usual)
    variances = variances.clamp(min=1e-8 * variances.max())
    whitening = axes * (variances + DAMPING * variances.median()).rsqrt()
    _, eigenvectors = torch.linalg.eigh(whitening.T @ contrast @ whitening)
    rows: Tensor = (whitening @ eigenvectors[:, -rank:]).T
    return rows


class _SecondMoments:
    """The running mean of xxᵀ over each map's inputs x, kept on the CPU."""

    def __init__(self) -> None:
        self.sums: dict[str, Tensor] = {}
        self._counts = Counter[str]()

    def add(self, name: str, rows: Tensor) -> None:
        self.sums[name] = (rows.T @ rows).cpu() + self.sums.get(name, 0)
        self._counts[name] += len(rows)

    def mean(self, name: str) -> Tensor:
        return self.sums[name] / self._counts[name]


def _observe_maps(
    network: Any,
    maps: Mapping[str, nn.Module],
    sentences: Sequence[TokenIds],
    separator: int | None,
    observer: Observer,
) -> None:
    """Run the sentences through the network, and call the observer each time a map has run.

    Nothing is kept, because a whole pass's inputs and outputs can be larger than the model.
    """
    width = width_of(network)

    def hook(name: str, counted: Tensor, _module: object, inputs: Any, outputs: Any) -> None:
        reads_a_state = inputs[0].shape in ((*counted.shape, width), (counted.numel(), width))
        # In a mixture of experts, the router may be a linear layer that returns a tuple.
        if reads_a_state and torch.is_tensor(outputs):
            read = inputs[0].float().reshape(*counted.shape, -1)
            written = outputs.float().reshape(*counted.shape, -1)
            observer(name, read, written, counted.to(read.device))

    for start in range(0, len(sentences), SENTENCES_PER_PASS):
        rows = [torch.tensor(ids) for ids in sentences[start : start + SENTENCES_PER_PASS]]
        ids = pad_sequence(rows, batch_first=True).to(network.device)
        ones = [torch.ones_like(row) for row in rows]
        mask = pad_sequence(ones, batch_first=True).to(network.device)
        inputs = {"input_ids": ids, "attention_mask": mask, "use_cache": False}
        if separator is not None:
            ends = (ids == separator).long()
            inputs["token_type_ids"] = (ends.cumsum(dim=1) - ends).clamp(max=1)
        counted = mask.bool()
        # In a decoder, the first token's state is so large that it would dominate the moments.
        # Counting it once in each pass is enough for the directions to avoid it.
        counted[1:, 0] = False
        with ExitStack() as hooks:
            for name, module in maps.items():
                hooks.enter_context(module.register_forward_hook(partial(hook, name, counted)))
            body_of(network)(**inputs)
