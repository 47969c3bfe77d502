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
    """A model that is loaded for training, either in full or through LoRA adapters.

    Train `trainee.model.network`, as with `fine_tune`, and return `trainee.finished()` as the
    product of the method's `Outcome`. Dropout is off unless you call the network's `train()`.

    Args:
        material: Says which model to load, onto which device, and the adapters' seed.
        lora_rank: The rank of the adapters on the linear layers below the head. None trains the
            weights themselves, in float32.
        only_attention: Whether to train only the linear layers of the attention.
        config: Values that replace those in the model's config.json.

    Attributes:
        model: The language model. Only the parameters to be trained require gradients.

    Raises:
        InputError: If the model cannot be loaded, or has none of the layers to be trained.
    """

    def __init__(
        self,
        material: Material,
        lora_rank: int | None,
        *,
        only_attention: bool = False,
        config: Mapping[str, Any] = {},
    ) -> None:
        # In bfloat16, most of a step's change would be rounded away.
        loading = {} if lora_rank else {"dtype": "float32"}
        model = material.load_model(config=config, **loading)
        find_maps = adaptable_maps if lora_rank else linear_maps
        maps = find_maps(model.network, of_attention=only_attention)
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
        # A new object has no cached references to the layers that the adapters have replaced.
        self.model = replace(model, bfloat16=is_mixed and has_fast_bfloat16(model.device))

    def finished(self) -> LanguageModel:
        """Return the trained model in evaluation mode, with any adapters merged into it."""
        network = self.model.network if self._adapted is None else merged(self._adapted)
        return replace(self.model, network=network.requires_grad_(True).eval(), bfloat16=False)


class Teacher(Protocol):
    """The calls of `LanguageModel` that a loss needs from the original model."""

    def states(self, tokens: Tokens, at: np.ndarray, *, every_layer: bool = False) -> Tensor: ...

    def head(self, states: Tensor) -> Tensor: ...


def teacher_of(model: LanguageModel) -> Teacher:
    """Return the model as it is before training. With adapters, that needs no second copy."""
    adapters = _adapter_layers(model.network)
    if adapters:
        return _WithoutAdapters(model, adapters)
    return replace(model, network=copy.deepcopy(model.network).requires_grad_(False))


def _adapter_layers(network: nn.Module) -> list[Any]:
    return [module for module in network.modules() if hasattr(module, "lora_A")]


class _WithoutAdapters:
    """A teacher that runs the student's own network, with its adapters switched off."""

    def __init__(self, model: LanguageModel, adapters: list[Any]) -> None:
        self._model = model
        self._adapters = adapters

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
    """Return the linear maps below the head on which peft allows an adapter, by their names.

    It refuses some in Mamba, for example, whose kernels would bypass them.
    """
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
    """Add a LoRA adapter to each named map, in place, and return peft's wrapper of the network."""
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
    """Add adapters whose input side is frozen at the given (rank, width) directions of each map."""
    (rank,) = {len(rows) for rows in directions.values()}
    adapted = with_adapters(network, list(directions), rank, seed=0)
    for name, rows in directions.items():
        layer = network.get_submodule(name)
        layer.lora_A["default"].weight.requires_grad_(False).copy_(rows / layer.scaling["default"])
    return adapted


@torch.no_grad()
def merged(adapted: Any) -> Any:
    """Add the adapters to the weights, and return the network without them.

    peft's own merge would round a small change away if the weights are in bfloat16.
    """
    for layer in _adapter_layers(adapted):
        weights = layer.get_base_layer().weight
        weights.copy_(rounded(weights.float() + layer.get_delta_weight("default"), weights.dtype))
    return adapted.unload().requires_grad_(True)
