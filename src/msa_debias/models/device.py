"""Where a job computes."""

import logging
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager

import joblib
import torch
from torch.nn.attention import SDPBackend, sdpa_kernel

from msa_debias.core.cuda import require_usable_gpu
from msa_debias.core.errors import InputError

log = logging.getLogger(__name__)


def choose_device(
    *, gpu_granted: bool, threads: int | None = None, expects_gpu: bool = False
) -> torch.device:
    """CUDA if it is both granted and present, otherwise the CPU."""
    if gpu_granted:
        require_usable_gpu(expected=expects_gpu)
    if threads is not None:
        # `--cores 8` on a smaller machine would otherwise make the threads fight for cores.
        torch.set_num_threads(min(threads, joblib.cpu_count()))
    device = torch.device("cuda" if gpu_granted and torch.cuda.is_available() else "cpu")
    log.info("Computing on %s, with %d CPU threads.", device.type, torch.get_num_threads())
    return device


def has_fast_bfloat16(device: torch.device) -> bool:
    return device.type == "cuda" and torch.cuda.is_bf16_supported(including_emulation=False)


def gains_from_bfloat16(device: torch.device) -> bool:
    """Also a processor with instructions for it, which double its rate."""
    return has_fast_bfloat16(device) or (
        device.type == "cpu" and torch.cpu._is_avx512_bf16_supported()
    )


def attention_for_any_shape(*, plain: bool = False) -> AbstractContextManager[None]:
    """Without cuDNN's, which plans anew for each shape. No two batches here have the same.

    `plain` is for bfloat16 on a processor, where the fused kernel is slow on short sentences.
    """
    fused = [] if plain else [SDPBackend.FLASH_ATTENTION, SDPBackend.EFFICIENT_ATTENTION]
    context: AbstractContextManager[None] = sdpa_kernel([*fused, SDPBackend.MATH])
    return context


@contextmanager
def memory_limited_by(setting: str, value: int, *, is_harmless: bool = True) -> Iterator[None]:
    """A setting `is_harmless` if it only divides the same work."""
    try:
        yield
    except torch.OutOfMemoryError:
        effect = "the results only by rounding" if is_harmless else "what each step learns from"
        raise InputError(
            f"The GPU ran out of memory. Lower `{setting}` from {value:,}, which changes {effect}. "
            "If jobs share the GPU, pass `--resources gpu=1`."
        ) from None
