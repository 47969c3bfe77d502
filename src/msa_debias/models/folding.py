"""Make an eraser part of a model's weights."""

import copy
from collections.abc import Callable
from contextlib import ExitStack
from dataclasses import replace
from typing import Any, TypeVar

import numpy as np
import torch
from torch import Tensor, nn

from msa_debias.core.eraser import Eraser
from msa_debias.core.errors import InputError
from msa_debias.models.language_model import LanguageModel

Model = TypeVar("Model", bound=LanguageModel)
BY_HAND = "Apply the eraser to the last hidden state yourself."


@torch.no_grad()
def with_eraser(model: Model, eraser: Eraser) -> Model:
    """A copy with the eraser in a linear layer beside the last hidden state.

    Nearly all models normalise that state last, so only the head's first layer can take it. Their
    own output then still needs the eraser.
    """
    model.require_own(eraser)
    folded = replace(model, network=copy.deepcopy(model.network).float())
    tokens = folded.tokenize(["A few words give states to try the result on."])

    def states() -> Tensor:
        return folded.states(tokens, np.arange(len(tokens.ids)))[-1]

    plain = states()
    expected = folded.head(torch.tensor(eraser(plain.cpu().numpy()), device=model.device))
    writers = _modules(folded, states, lambda _, output: _same(output, plain))
    last = writers[0] if writers else None
    if isinstance(last, nn.Linear) and (last.bias is not None or not eraser.shift.any()):
        _into_output(last, eraser)
    else:
        called = _modules(folded, lambda: folded.head(plain), lambda given, _: _same(given, plain))
        for layer in (one for one in called if isinstance(one, nn.Linear)):
            if layer.weight is folded.network.get_input_embeddings().weight:
                folded.network.config.tie_word_embeddings = False
            _into_input(layer, eraser, last, model.network.name_or_path)
    if not folded.is_close(folded.head(states()), expected):
        raise InputError(
            f"The head of {model.network.name_or_path} does not begin with a linear layer that can "
            f"take the eraser. {BY_HAND}"
        )
    for weights in folded.network.parameters():
        weights.data = weights.data.to(model.network.dtype)
    return folded


def _into_output(layer: nn.Linear, eraser: Eraser) -> None:
    linear = Eraser(eraser.read, eraser.write)
    layer.weight = _parameter(linear(_array(layer.weight).T).T, layer.weight)
    if layer.bias is not None:
        layer.bias = _parameter(eraser(_array(layer.bias)), layer.bias)


def _into_input(layer: nn.Linear, eraser: Eraser, norm: nn.Module | None, name: str) -> None:
    """W becomes W − W·write·readᵀ, and its bias takes up W·shift."""
    weights = _array(layer.weight)
    erased = Eraser(read=eraser.write, write=eraser.read)(weights)
    moved = weights @ np.broadcast_to(eraser.shift, eraser.width)
    if layer.bias is not None:
        layer.bias.add_(torch.tensor(moved).to(layer.bias))
    elif moved.any():
        erased += np.outer(moved, _constant_direction(norm, name))
    layer.weight = _parameter(erased, layer.weight)


def _constant_direction(norm: Any, name: str) -> np.ndarray:
    """The u with u·h = 1 for every h = gain · n + bias of a layer norm, as n sums to zero."""
    if isinstance(norm, nn.LayerNorm) and norm.bias is not None and norm.weight.all():
        inverse = 1 / _array(norm.weight)
        if constant := float(inverse @ _array(norm.bias)):
            return np.asarray(inverse / constant)
    raise InputError(f"The head of {name} has no bias to take the eraser's shift. {BY_HAND}")


def _modules(
    model: LanguageModel, run: Callable[[], object], fits: Callable[[Any, Any], bool]
) -> list[nn.Module]:
    """Those whose first input and output fit during `run`. Architectures name them differently."""
    found = []

    def note(module: nn.Module, inputs: tuple[Any, ...], output: Any) -> None:
        if inputs and fits(inputs[0], output):
            found.append(module)

    with ExitStack() as hooks:
        for module in model.network.modules():
            hooks.enter_context(module.register_forward_hook(note))
        run()
    return found


def _same(values: Any, states: Tensor) -> bool:
    return isinstance(values, Tensor) and torch.equal(values.flatten(), states.flatten())


def _array(weights: Tensor) -> np.ndarray:
    return weights.double().cpu().numpy()


def _parameter(values: np.ndarray, like: Tensor) -> nn.Parameter:
    return nn.Parameter(torch.tensor(values).to(like).contiguous())
