"""Make an eraser part of a model's weights."""

import copy
from contextlib import ExitStack
from dataclasses import replace
from typing import TypeVar

import torch
from torch import Tensor

from msa_debias.core.eraser import Eraser
from msa_debias.core.errors import InputError
from msa_debias.models.language_model import LanguageModel

Model = TypeVar("Model", bound=LanguageModel)


@torch.no_grad()
def with_eraser(model: Model, eraser: Eraser) -> Model:
    """A copy whose head's first linear layer erases its input: W becomes W − W·write·readᵀ.

    Its bias takes up W·shift. The encoder is unchanged, so its own output still needs the eraser.
    """
    model.require_own(eraser)
    folded = replace(model, network=copy.deepcopy(model.network))
    width = model.width
    states = torch.randn(8, width, generator=torch.Generator().manual_seed(0))
    expected = model.head(torch.tensor(eraser(states.numpy()), device=model.device))
    states = states.to(model.device)

    for layer in _readers(folded, states):
        if layer.weight is folded.network.get_input_embeddings().weight:
            folded.network.config.tie_word_embeddings = False
        if eraser.shift.any():
            _shift_input(layer, torch.tensor(eraser.shift).to(layer.weight), model)
        erased = Eraser(read=eraser.write, write=eraser.read)(layer.weight.double().cpu().numpy())
        layer.weight = torch.nn.Parameter(torch.tensor(erased).to(layer.weight))
    if not torch.allclose(folded.head(states), expected, atol=1e-3 * expected.abs().max().item()):
        raise InputError(
            f"The head of {model.network.name_or_path} does not begin with a linear layer, so the "
            "eraser cannot be folded into it. Apply the eraser to the last hidden state yourself."
        )
    return folded


def _shift_input(layer: torch.nn.Linear, shift: Tensor, model: LanguageModel) -> None:
    if layer.bias is None:
        raise InputError(
            f"The head of {model.network.name_or_path} has no bias to take the eraser's shift. "
            "Apply the eraser to the last hidden state yourself."
        )
    layer.bias.add_(layer.weight @ shift)


def _readers(model: LanguageModel, states: Tensor) -> list[torch.nn.Linear]:
    """The linear layers that the head hands `states` to. Each architecture names them its way."""
    readers = []

    def note(layer: torch.nn.Linear, inputs: tuple[Tensor, ...]) -> None:
        if torch.equal(inputs[0].flatten(), states.flatten()):
            readers.append(layer)

    with ExitStack() as hooks:
        for layer in model.network.modules():
            if isinstance(layer, torch.nn.Linear):
                hooks.enter_context(layer.register_forward_pre_hook(note))
        model.head(states)
    return readers
