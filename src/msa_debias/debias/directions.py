"""For each linear map, the directions of its input that tell groups apart.

Adapters that read only these leave ordinary text almost alone, and have few weights for noise.
"""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from contextlib import ExitStack
from functools import partial
from statistics import fmean
from typing import Any

import torch
from torch import Tensor, nn
from torch.nn.utils.rnn import pad_sequence

from msa_debias.core.errors import InputError
from msa_debias.models.architectures import body_of, width_of

Ids = Sequence[int]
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
    for name, inputs, _, mask in _traffic(
        network, maps, [ids for pair in aligned for ids in pair], separator
    ):
        contrast.add(name, (inputs[::2] - inputs[1::2])[mask[::2]])
    for name, inputs, outputs, mask in _traffic(
        network, maps, sorted(ordinary, key=len), separator
    ):
        usual.add(name, inputs[mask])
        spreads[name].append(outputs[mask].std(dim=0, correction=0).median().item())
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


def _traffic(
    network: Any, maps: Mapping[str, nn.Module], sentences: Sequence[Ids], separator: int | None
) -> Iterator[tuple[str, Tensor, Tensor, Tensor]]:
    """Each map's name, inputs and outputs as (sentence, token, width), and which tokens count."""
    seen: list[tuple[str, Tensor, Tensor]] = []
    width = width_of(network)

    def note(name: str, _module: object, inputs: tuple[Tensor, ...], outputs: Tensor) -> None:
        # A router among experts may be a linear map that gives more than its product.
        if torch.is_tensor(outputs):
            seen.append((name, inputs[0], outputs))

    with ExitStack() as hooks:
        for name, module in maps.items():
            hooks.enter_context(module.register_forward_hook(partial(note, name)))
        for start in range(0, len(sentences), SENTENCES_PER_PASS):
            rows = [torch.tensor(ids) for ids in sentences[start : start + SENTENCES_PER_PASS]]
            ids, mask = (
                pad_sequence(one, batch_first=True).to(network.device)
                for one in (rows, list(map(torch.ones_like, rows)))
            )
            seen.clear()
            inputs = {"input_ids": ids, "attention_mask": mask, "use_cache": False}
            if separator is not None:
                ends = (ids == separator).long()
                inputs["token_type_ids"] = (ends.cumsum(dim=1) - ends).clamp(max=1)
            body_of(network)(**inputs)
            # The opening token's state is outsized in a decoder. Once is enough to spare it.
            mask[1:, 0] = 0
            for name, *both in seen:
                if both[0].shape in ((*mask.shape, width), (mask.numel(), width)):
                    read, written = (one.float().reshape(*mask.shape, -1) for one in both)
                    yield name, read, written, mask.bool().to(read.device)
