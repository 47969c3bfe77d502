"""The model that a method trains: in full, or through low-rank adapters (LoRA)."""

import copy
from collections.abc import Mapping
from dataclasses import replace
from typing import Any, Protocol

import numpy as np
import torch
from torch import Tensor

from msa_debias.core.errors import InputError
from msa_debias.debias.adapters import adaptable_maps, merged, with_adapters
from msa_debias.debias.method import Material
from msa_debias.models.architectures import linear_maps
from msa_debias.models.device import has_fast_bfloat16
from msa_debias.models.language_model import LanguageModel
from msa_debias.models.tokens import Tokens


class Trainee:
    """`model` is trained, and `finished` then gives it as a plain one."""

    def __init__(
        self,
        material: Material,
        lora_rank: int | None,
        *,
        only_attention: bool = False,
        config: Mapping[str, Any] = {},
    ) -> None:
        # In bfloat16, most of a step's change would be rounded away.
        precise = {} if lora_rank else {"dtype": "float32"}
        model = material.load_model(config=config, **precise)
        find = adaptable_maps if lora_rank else linear_maps
        maps = find(model.network, of_attention=only_attention)
        if not maps and (only_attention or lora_rank):
            raise InputError(
                f"Found no {'attention' if only_attention else 'linear'} layers in "
                f"{material.checkpoint}. Use another method."
            )
        self._adapted = None
        if lora_rank:
            self._adapted = with_adapters(model.network, list(maps), lora_rank, material.seed)
        elif only_attention:
            model.network.requires_grad_(False)
            torch.nn.ModuleList(maps.values()).requires_grad_(True)
        is_mixed = not lora_rank and material.loading.get("dtype") == "bfloat16"
        # A new object forgets which layers it had found.
        self.model = replace(model, bfloat16=is_mixed and has_fast_bfloat16(model.device))

    def finished(self) -> LanguageModel:
        network = self.model.network if self._adapted is None else merged(self._adapted)
        return replace(self.model, network=network.requires_grad_(True).eval(), bfloat16=False)


class Teacher(Protocol):
    def states(self, tokens: Tokens, at: np.ndarray, *, every_layer: bool = False) -> Tensor: ...

    def head(self, states: Tensor) -> Tensor: ...


def teacher_of(model: LanguageModel) -> Teacher:
    """The model as it is before training. With adapters, that needs no second copy."""
    if adapters := [one for one in model.network.modules() if hasattr(one, "lora_A")]:
        return _WithoutAdapters(model, adapters)
    return replace(model, network=copy.deepcopy(model.network).requires_grad_(False))


class _WithoutAdapters:
    def __init__(self, model: LanguageModel, adapters: list[Any]) -> None:
        self._model, self._adapters = model, adapters

    @torch.no_grad()
    def states(self, tokens: Tokens, at: np.ndarray, *, every_layer: bool = False) -> Tensor:
        self._enable(False)
        try:
            return self._model.states(tokens, at, every_layer=every_layer)
        finally:
            self._enable(True)

    def head(self, states: Tensor) -> Tensor:
        return self._model.head(states)

    def _enable(self, enabled: bool) -> None:
        for layer in self._adapters:
            layer.enable_adapters(enabled)
