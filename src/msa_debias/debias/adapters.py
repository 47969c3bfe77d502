"""Low-rank adapters (LoRA), through peft."""

import warnings
from collections.abc import Mapping
from typing import Any

import torch
from torch import Tensor, nn

from msa_debias.models.architectures import linear_maps
from msa_debias.models.rounding import rounded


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


def with_aimed_adapters(network: Any, directions: Mapping[str, Tensor]) -> Any:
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
