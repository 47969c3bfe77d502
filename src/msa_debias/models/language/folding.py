"""Make an eraser part of a model's weights."""

import copy
from collections.abc import Callable, Sequence
from contextlib import ExitStack
from dataclasses import replace
from typing import Any, TypeVar

import numpy as np
import torch
from torch import Tensor, nn

from msa_debias.core.eraser import Eraser, compose_erasers
from msa_debias.core.errors import InputError
from msa_debias.core.names import CAUSAL
from msa_debias.models.checkpoints.guards import guard
from msa_debias.models.language.language_model import LanguageModel
from msa_debias.models.networks.architectures import text_config

Folded = TypeVar("Folded", bound=LanguageModel)
BY_HAND = "Apply the eraser to the last hidden state yourself."


@torch.no_grad()
def with_eraser(model: Folded, eraser: Eraser) -> Folded:
    """Return a copy of the model with the eraser folded into a linear layer.

    That layer writes or reads the last hidden state. Nearly all models end in a norm, so only the
    first layer of the head can take the eraser. The hidden states then still need it, and the copy
    keeps it as its `head_eraser`.

    Args:
        model: A masked or causal language model. It is not changed.
        eraser: An eraser that was fitted on this model.

    Returns:
        The copy, in the model's dtype. Up to rounding, its logits are those of the original with
        the eraser applied to the last hidden states. A head that was tied to the input embeddings
        is untied if it takes the eraser.

    Raises:
        InputError: If the eraser has another width or was fitted on another model, if it has a
            shift that no bias can take, or if the head does not begin with a linear layer.
    """
    model.require_matching(eraser)
    folded = replace(model, network=copy.deepcopy(model.network).float())
    last, readers = _last_state_modules(folded)
    expected = folded.head(
        torch.tensor(eraser(_sample_states(folded).cpu().numpy()), device=model.device)
    )
    if eraser.shift.any() and not _takes_a_shift(last, readers):
        raise InputError(
            f"The head of {model.network.name_or_path} has no bias to take the eraser's shift. "
            "Fit the eraser on this model again, which gives one without a shift."
        )
    if isinstance(last, nn.Linear) and (last.bias is not None or not eraser.shift.any()):
        _into_output(last, eraser)
    else:
        for layer in readers:
            if layer.weight is folded.network.get_input_embeddings().weight:
                _untie(folded.network)
            _into_input(layer, eraser, last)
        guard(folded.network.config)
        folded = replace(folded, head_eraser=compose_erasers(eraser, model.head_eraser))
    if not folded.is_close(folded.head(_sample_states(folded)), expected):
        raise InputError(
            f"The head of {model.network.name_or_path} does not begin with a linear layer that can "
            f"take the eraser. {BY_HAND}"
        )
    for weights in folded.network.parameters():
        weights.data = weights.data.to(model.network.dtype)
    return folded


def takes_a_shift(model: LanguageModel) -> bool:
    """Tell whether an eraser with a shift can be folded into this model's weights."""
    return _takes_a_shift(*_last_state_modules(model))


def _takes_a_shift(last: nn.Module | None, readers: Sequence[nn.Linear]) -> bool:
    if isinstance(last, nn.Linear) and last.bias is not None:
        return True
    return (
        all(reader.bias is not None for reader in readers) or _constant_direction(last) is not None
    )


@torch.no_grad()
def _last_state_modules(model: LanguageModel) -> tuple[nn.Module | None, list[nn.Linear]]:
    """Return the module that writes the last hidden state, and the linear layers that read it."""
    states = _sample_states(model)
    writers = _matching_modules(
        model, lambda: _sample_states(model), lambda _, output: _same(output, states)
    )
    readers = _matching_modules(
        model, lambda: model.head(states), lambda given, _: _same(given, states)
    )
    linear = [module for module in readers if isinstance(module, nn.Linear)]
    # In bfloat16, a causal model multiplies by its head's weights directly, so no hook fires.
    fallback = [model.network.get_output_embeddings()] if model.FAMILY == CAUSAL else []
    return writers[0] if writers else None, linear or [
        module for module in fallback if module is not None
    ]


def _sample_states(model: LanguageModel) -> Tensor:
    tokens = model.tokenize(["A few words give states to try the result on."])
    return model.states(tokens, np.arange(len(tokens.ids)))[-1]


def _untie(network: Any) -> None:
    for config in (network.config, text_config(network)):
        config.tie_word_embeddings = False


def _into_output(layer: nn.Linear, eraser: Eraser) -> None:
    """Make the layer erase its output."""
    linear = Eraser(eraser.read, eraser.write)
    layer.weight = _parameter(linear(_array(layer.weight).T).T, layer.weight)
    if layer.bias is not None:
        layer.bias = _parameter(eraser(_array(layer.bias)), layer.bias)


def _into_input(layer: nn.Linear, eraser: Eraser, norm: nn.Module | None) -> None:
    """Make the layer erase its input: W becomes W − W·write·readᵀ, and the bias gains W·shift."""
    weights = _array(layer.weight)
    erased = Eraser(read=eraser.write, write=eraser.read)(weights)
    moved = weights @ np.broadcast_to(eraser.shift, eraser.width)
    if layer.bias is not None:
        layer.bias.add_(torch.tensor(moved).to(layer.bias))
    elif (constant := _constant_direction(norm)) is not None:
        erased += np.outer(moved, constant)
    layer.weight = _parameter(erased, layer.weight)


def _constant_direction(norm: Any) -> np.ndarray | None:
    """Return the u with u·h = 1 for every output h of a layer norm, if there is one.

    It can stand in for a missing bias. It exists because h = gain · n + bias, where n sums to zero.
    """
    # A subclass may scale in its own way.
    if type(norm) is nn.LayerNorm and norm.bias is not None and norm.weight.all():
        inverse = 1 / _array(norm.weight)
        if constant := float(inverse @ _array(norm.bias)):
            return np.asarray(inverse / constant)
    return None


def _matching_modules(
    model: LanguageModel, run: Callable[[], object], fits: Callable[[Any, Any], bool]
) -> list[nn.Module]:
    """List the modules whose first input and output satisfy `fits` during `run`.

    They are found by running the model, because architectures name them differently.
    """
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
    return isinstance(values, Tensor) and torch.equal(values.flatten().float(), states.flatten())


def _array(weights: Tensor) -> np.ndarray:
    return weights.detach().double().cpu().numpy()


def _parameter(values: np.ndarray, like: Tensor) -> nn.Parameter:
    return nn.Parameter(torch.tensor(values).to(like).contiguous())
