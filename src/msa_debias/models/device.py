"""Choose a job's device, and the fastest kernels for it."""

import logging
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import AbstractContextManager, ExitStack, contextmanager, nullcontext
from typing import Any

import joblib
import torch
from torch.nn.attention import SDPBackend, sdpa_kernel
from torch.nn.functional import linear, scaled_dot_product_attention
from torch.overrides import TorchFunctionMode

from msa_debias.core.errors import InputError
from msa_debias.core.gpus import require_usable_gpu

log = logging.getLogger(__name__)

TOKENS_PER_BATCH = {"cpu": 2048, "cuda": 32768}


def choose_device(
    *, gpu_granted: bool, threads: int | None = None, expects_gpu: bool = False
) -> torch.device:
    """Return the GPU if one is both granted and present, and otherwise the CPU."""
    if gpu_granted:
        require_usable_gpu(expected=expects_gpu)
    if threads is not None:
        # `--cores 8` on a smaller machine would otherwise make the threads fight for cores.
        torch.set_num_threads(min(threads, joblib.cpu_count()))
    device = torch.device("cuda" if gpu_granted and torch.cuda.is_available() else "cpu")
    log.info("Computing on %s, with %d CPU threads.", device.type, torch.get_num_threads())
    return device


def has_fast_bfloat16(device: torch.device) -> bool:
    """Tell whether the device is a GPU with native bfloat16."""
    return device.type == "cuda" and torch.cuda.is_bf16_supported(including_emulation=False)


def gains_from_bfloat16(device: torch.device) -> bool:
    """Tell whether the device, a GPU or a CPU, multiplies faster in bfloat16 than in float32."""
    return has_fast_bfloat16(device) or (
        device.type == "cpu" and torch.cpu._is_avx512_bf16_supported()
    )


def attention_for_any_shape() -> AbstractContextManager[None]:
    """Return a context in which attention avoids cuDNN's kernel.

    That kernel plans anew for each shape, and no two batches here have the same shape.
    """
    kernels = [SDPBackend.FLASH_ATTENTION, SDPBackend.EFFICIENT_ATTENTION, SDPBackend.MATH]
    context: AbstractContextManager[None] = sdpa_kernel(kernels)
    return context


@contextmanager
def forward_pass(device: torch.device, *, bfloat16: bool) -> Iterator[None]:
    """Run a network with the fastest attention and, if asked, multiply in bfloat16."""
    with ExitStack() as contexts:
        contexts.enter_context(attention_for_any_shape())
        if bfloat16:
            contexts.enter_context(torch.autocast(device.type, torch.bfloat16))
        if bfloat16 and device.type == "cpu":
            contexts.enter_context(AttentionInFloat32())
        yield


class AttentionInFloat32(TorchFunctionMode):
    """A torch mode for the CPU, whose attention has a very slow gradient in bfloat16."""

    def __torch_function__(
        self,
        func: Callable[..., Any],
        types: Any,
        args: Sequence[Any] = (),
        kwargs: Mapping[str, Any] | None = None,
    ) -> Any:
        if func is not scaled_dot_product_attention:
            return func(*args, **kwargs or {})
        with torch.autocast("cpu", enabled=False):
            options = {name: _widened(value) for name, value in (kwargs or {}).items()}
            return func(*map(_widened, args), **options)


def _widened(value: Any) -> Any:
    return value.float() if getattr(value, "dtype", None) == torch.bfloat16 else value


@contextmanager
def memory_limited_by(setting: str, value: int, *, is_harmless: bool = True) -> Iterator[None]:
    """Turn running out of GPU memory into an error that names the setting to lower.

    `is_harmless` says that the setting only splits the same work into smaller batches.
    """
    try:
        yield
    except torch.OutOfMemoryError:
        effect = "the results only by rounding" if is_harmless else "what each step learns from"
        raise InputError(
            f"The GPU ran out of memory. Lower `{setting}` from {value:,}, which changes {effect}. "
            "If jobs share the GPU, pass `--resources gpu=1`."
        ) from None


IS_AMD = hasattr(torch.cpu, "get_capabilities") and "AMD" in str(
    torch.cpu.get_capabilities().get("cpu_name")
)


def gains_from_onednn() -> bool:
    """Tell whether oneDNN multiplies matrices faster here than torch's default, Intel's MKL.

    That is so only on AMD processors with AVX-512.
    """
    has_avx512 = torch.backends.cpu.get_cpu_capability() == "AVX512"
    return bool(IS_AMD and has_avx512 and torch.backends.mkldnn.is_available())


def quick_products(device: torch.device) -> AbstractContextManager[Any]:
    """Return a context in which linear layers and their gradients use the fastest library."""
    return ProductsByOneDnn() if device.type == "cpu" and gains_from_onednn() else nullcontext()


@contextmanager
def inference(device: torch.device) -> Iterator[None]:
    """Compute without gradients, and with the fastest matrix products."""
    with torch.inference_mode(), quick_products(device):
        yield


class ProductsByOneDnn(TorchFunctionMode):
    """A torch mode that sends float32 linear layers through oneDNN."""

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
        if func is linear and not kwargs and _suits_onednn(args[0]):
            return linear(args[0].to_mkldnn(), *args[1:]).to_dense()
        return func(*args, **kwargs or {})


def _suits_onednn(rows: torch.Tensor) -> bool:
    is_float32 = rows.dtype == torch.float32 and not torch.is_autocast_enabled("cpu")
    is_plain = rows.is_cpu and not rows.is_mkldnn
    return is_float32 and is_plain and rows.dim() > 1 and rows.numel() > 0
