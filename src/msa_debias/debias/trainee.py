"""The model that a method trains: in full, or through low-rank adapters (LoRA)."""

import copy
import warnings
from collections.abc import Mapping
from dataclasses import replace
from typing import Any, Protocol, TypeVar

import numpy as np
import torch
from torch import Tensor, nn

from msa_debias.core.errors import InputError
from msa_debias.debias.method import Material
from msa_debias.models.checkpoints.saving import rounded
from msa_debias.models.device import has_fast_bfloat16
from msa_debias.models.language.language_model import LanguageModel
from msa_debias.models.networks.architectures import linear_maps
from msa_debias.models.networks.tokens import Tokens

Module = TypeVar("Module", bound=nn.Module)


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
        is_mixed = not lora_rank and material.loading.dtype == "bfloat16"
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


def adaptable_maps(network: Any, *, of_attention: bool = False) -> dict[str, nn.Module]:
    """The linear maps that peft allows. Mamba's kernels, for one, would pass some adapters by."""
    from peft import LoraConfig, inject_adapter_in_model

    def is_allowed(name: str) -> bool:
        trial = nn.ModuleDict({name: nn.Linear(1, 1, device="meta")})
        trial.config = network.config
        try:
            inject_adapter_in_model(LoraConfig(r=1, target_modules=[name]), trial)
        except ValueError:
            return False
        return True

    maps = linear_maps(network, of_attention=of_attention)
    with torch.random.fork_rng(), warnings.catch_warnings(action="ignore"):
        allowed = set(filter(is_allowed, {name.rpartition(".")[2] for name in maps}))
    return {name: module for name, module in maps.items() if name.rpartition(".")[2] in allowed}


def with_adapters(network: Any, names: list[str], rank: int, seed: int) -> Any:
    from peft import LoraConfig, get_peft_model

    with torch.random.fork_rng(), warnings.catch_warnings():
        # peft says that it transposes for GPT-2's layers.
        warnings.filterwarnings("ignore", "fan_in_fan_out")
        torch.manual_seed(seed)
        adapted = get_peft_model(
            network, LoraConfig(r=rank, lora_alpha=2 * rank, target_modules=names)
        )
    return adapted.eval()


def with_directed_adapters(network: Any, directions: Mapping[str, Tensor]) -> Any:
    """Each map's adapter reads its directions, and only what it writes is trained."""
    (rank,) = {len(rows) for rows in directions.values()}
    adapted = with_adapters(network, list(directions), rank, seed=0)
    for name, rows in directions.items():
        layer = network.get_submodule(name)
        layer.lora_A["default"].weight.requires_grad_(False).copy_(rows / layer.scaling["default"])
    return adapted


@torch.no_grad()
def merged(adapted: Any) -> Any:
    """The plain network. peft's own merge would round a small change to bfloat16 weights away."""
    for layer in (one for one in adapted.modules() if hasattr(one, "lora_A")):
        weights = layer.get_base_layer().weight
        weights.copy_(rounded(weights.float() + layer.get_delta_weight("default"), weights.dtype))
    return adapted.unload().requires_grad_(True)


class WeightChange:
    """Of a network's trainable weights, from what they are now."""

    def __init__(self, network: torch.nn.Module) -> None:
        self._weights = [one for one in network.parameters() if one.requires_grad]
        self._before = [one.detach().clone() for one in self._weights]

    @torch.no_grad()
    def scale(self, factor: float) -> None:
        for weights, before in zip(self._weights, self._before, strict=True):
            weights.lerp_(before, 1 - factor)


def sharing_weights(module: Module) -> Module:
    """A copy that keeps its layers as they are when the module gets adapters, and takes no room."""
    return copy.deepcopy(module, {id(weights): weights for weights in module.parameters()})
