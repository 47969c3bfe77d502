"""For each linear map, the directions of its input that tell groups apart.

Adapters that read only these leave ordinary text almost alone, and have few weights for noise.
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

Ids = Sequence[int]
Watcher = Callable[[str, Tensor, Tensor, Tensor], None]
"""Takes a map's name, inputs and outputs as (sentence, token, width), and which tokens count."""
RANK, SENTENCES_PER_PASS = 128, 64
DAMPING = 0.5
"""Times the median variance. Without it, directions that a small sample lacks would look free."""
GAIN = 0.75


@torch.no_grad()
def directions(
    network: Any,
    maps: Mapping[str, nn.Module],
    pairs: Sequence[Sequence[Ids]],
    ordinary: Sequence[Ids],
    rank: int,
    separator: int | None = None,
) -> dict[str, Tensor]:
    """As (rank, width), for those `maps` that read a state. Each pair differs in its group alone.

    Tokens after a `separator` are of the second type.
    """
    aligned = sorted(
        (pair for pair in pairs if len(set(map(len, pair))) == 1), key=lambda p: len(p[0])
    )
    contrast, usual, spreads = _Moments(), _Moments(), defaultdict[str, list[float]](list)

    def of_pairs(name: str, inputs: Tensor, _outputs: Tensor, counted: Tensor) -> None:
        contrast.add(name, (inputs[::2] - inputs[1::2])[counted[::2]])

    def of_ordinary(name: str, inputs: Tensor, outputs: Tensor, counted: Tensor) -> None:
        usual.add(name, inputs[counted])
        spreads[name].append(outputs[counted].std(dim=0, correction=0).median().item())

    _watch(network, maps, [ids for pair in aligned for ids in pair], separator, of_pairs)
    _watch(network, maps, sorted(ordinary, key=len), separator, of_ordinary)
    if not contrast.sums:
        raise InputError(
            f"{network.name_or_path} has no linear layer to adapt, or no two terms of a class have "
            "equally many tokens in it. Use another method, or more terms."
        )
    # In units of the map's output, so that one learning rate suits every map and model.
    return {
        name: GAIN * fmean(spreads[name]) * leading(contrast.of(name), usual.of(name), rank)
        for name in contrast.sums
    }


def leading(contrast: Tensor, usual: Tensor, rank: int) -> Tensor:
    """The rows a with the largest aᵀ·contrast·a, where aᵀ·(usual + damping)·a is 1."""
    variances, axes = torch.linalg.eigh(usual)
    variances = variances.clamp(min=1e-8 * variances.max())
    whitening = axes * (variances + DAMPING * variances.median()).rsqrt()
    _, rising = torch.linalg.eigh(whitening.T @ contrast @ whitening)
    rows: Tensor = (whitening @ rising[:, -rank:]).T
    return rows


class _Moments:
    """Second moments, kept off the GPU."""

    def __init__(self) -> None:
        self.sums: dict[str, Tensor] = {}
        self._counts = Counter[str]()

    def add(self, name: str, rows: Tensor) -> None:
        self.sums[name] = (rows.T @ rows).cpu() + self.sums.get(name, 0)
        self._counts[name] += len(rows)

    def of(self, name: str) -> Tensor:
        return self.sums[name] / self._counts[name]


def _watch(
    network: Any,
    maps: Mapping[str, nn.Module],
    sentences: Sequence[Ids],
    separator: int | None,
    watcher: Watcher,
) -> None:
    """Each map is shown as it runs. A whole pass's inputs and outputs can outweigh the model."""
    width = width_of(network)

    def show(name: str, counted: Tensor, _module: object, inputs: Any, outputs: Any) -> None:
        reads_a_state = inputs[0].shape in ((*counted.shape, width), (counted.numel(), width))
        # A router among experts may be a linear map that gives more than its product.
        if reads_a_state and torch.is_tensor(outputs):
            read, written = (
                one.float().reshape(*counted.shape, -1) for one in (inputs[0], outputs)
            )
            watcher(name, read, written, counted.to(read.device))

    for start in range(0, len(sentences), SENTENCES_PER_PASS):
        rows = [torch.tensor(ids) for ids in sentences[start : start + SENTENCES_PER_PASS]]
        ids, mask = (
            pad_sequence(one, batch_first=True).to(network.device)
            for one in (rows, list(map(torch.ones_like, rows)))
        )
        inputs = {"input_ids": ids, "attention_mask": mask, "use_cache": False}
        if separator is not None:
            ends = (ids == separator).long()
            inputs["token_type_ids"] = (ends.cumsum(dim=1) - ends).clamp(max=1)
        counted = mask.bool()
        # The opening token's state is outsized in a decoder. Once is enough to spare it.
        counted[1:, 0] = False
        with ExitStack() as hooks:
            for name, module in maps.items():
                hooks.enter_context(module.register_forward_hook(partial(show, name, counted)))
            body_of(network)(**inputs)
