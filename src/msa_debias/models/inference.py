"""Run a model without gradients, as quickly as the processor can in full precision."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager, nullcontext
from typing import Any

import torch
from torch.nn.functional import linear
from torch.overrides import TorchFunctionMode

IS_AMD = hasattr(torch.cpu, "get_capabilities") and "AMD" in str(
    torch.cpu.get_capabilities().get("cpu_name")
)


def gains_from_onednn() -> bool:
    """torch multiplies with Intel's MKL, which is slower only on an AMD processor with AVX-512."""
    has_avx512 = torch.backends.cpu.get_cpu_capability() == "AVX512"
    return bool(IS_AMD and has_avx512 and torch.backends.mkldnn.is_available())


@contextmanager
def inference(device: torch.device) -> Iterator[None]:
    gains = device.type == "cpu" and gains_from_onednn()
    with torch.inference_mode(), ProductsByOneDnn() if gains else nullcontext():
        yield


class ProductsByOneDnn(TorchFunctionMode):
    def __torch_function__(
        self,
        func: Callable[..., Any],
        types: Any,
        args: Sequence[Any] = (),
        kwargs: Mapping[str, Any] | None = None,
    ) -> Any:
        # GPT-2's layers are `addmm`, with their weights transposed.
        if func is torch.addmm and not kwargs and args[0].shape == args[2].shape[1:]:
            func, args = linear, (args[1], args[2].T, args[0])
        if func is linear and not kwargs and _suits(args[0]):
            return linear(args[0].to_mkldnn(), *args[1:]).to_dense()
        return func(*args, **kwargs or {})


def _suits(rows: torch.Tensor) -> bool:
    is_float32 = rows.dtype == torch.float32 and not torch.is_autocast_enabled("cpu")
    return is_float32 and rows.is_cpu and rows.dim() > 1 and rows.numel() > 0
