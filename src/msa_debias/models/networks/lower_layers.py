"""Run the lower half of the layers once, for several models that differ only above it.

`distill` leaves the lower half as it is. So the original and the models at every strength have the
same states there, and they are all measured on the same batches.
"""

import hashlib
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from typing import Any

import torch
from torch import Tensor, nn

from msa_debias.models.networks.architectures import body_of, text_config
from msa_debias.models.networks.lower_states import LowerStates


def stack_of(network: Any) -> Sequence[nn.Module]:
    """Return the network's layers in order, or nothing if they are not one list of modules."""
    count = getattr(text_config(network), "num_hidden_layers", None)
    lists = [
        module
        for module in body_of(network).modules()
        if isinstance(module, nn.ModuleList) and len(module) == count
    ]
    return list(lists[0]) if lists else []


def lower_fingerprint(network: Any) -> str | None:
    """Hash the weights outside the upper half of the layers. It is None without a lower half."""
    layers = stack_of(network)
    if len(layers) < 2:
        return None
    upper = nn.ModuleList(layers[len(layers) // 2 :])
    lower = nn.ModuleList(layers[: len(layers) // 2])
    only_upper = set(upper.parameters()) - set(lower.parameters())
    return _hash(weights for weights in body_of(network).parameters() if weights not in only_upper)


def kept_or_computed(
    kept: LowerStates | None, inputs: Iterable[Tensor], compute: Callable[[], Tensor]
) -> Tensor:
    """Return the lower half's states for a batch, and call `compute` only if they are not kept."""
    if kept is None:
        return compute()
    batch = _hash(inputs)
    states: Tensor | None = kept.get(batch)
    if states is None:
        states = compute()
        kept.keep(batch, states, states.nbytes)
    return states


def run_body(network: Any, kept: LowerStates | None, **inputs: Any) -> Any:
    """Call the network's own `forward` without its head, and skip the layers that are kept."""
    body = body_of(network)
    if kept is None:
        return body(**inputs)
    layers = stack_of(network)
    lower = layers[: len(layers) // 2]
    batch = _hash(value for value in inputs.values() if isinstance(value, Tensor))
    if (output := kept.get(batch)) is not None:
        with _returning(lower, output):
            return body(**inputs)

    def keep(_layer: object, _inputs: object, output: Any) -> None:
        parts = output if isinstance(output, tuple | list) else [output]
        kept.keep(batch, output, sum(part.nbytes for part in parts if isinstance(part, Tensor)))

    with lower[-1].register_forward_hook(keep):
        return body(**inputs)


@contextmanager
def _returning(layers: Sequence[nn.Module], output: Any) -> Iterator[None]:
    """Have each of these layers return `output` without computing anything."""
    for layer in layers:
        layer.forward = lambda *_, **__: output
    try:
        yield
    finally:
        for layer in layers:
            del layer.forward


def _hash(tensors: Iterable[Tensor]) -> str:
    digest = hashlib.sha256()
    for tensor in tensors:
        digest.update(repr(tensor.shape).encode())
        digest.update(tensor.detach().contiguous().flatten().view(torch.uint8).numpy().data)
    return digest.hexdigest()
