"""Where a job computes."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager

import joblib
import torch

from msa_debias.core.errors import InputError

log = logging.getLogger(__name__)


def choose_device(*, gpu_granted: bool, threads: int | None = None) -> torch.device:
    """CUDA if it is both granted and present, otherwise the CPU."""
    if threads is not None:
        # `--cores 8` on a smaller machine would otherwise make the threads fight for cores.
        torch.set_num_threads(min(threads, joblib.cpu_count()))
    device = torch.device("cuda" if gpu_granted and torch.cuda.is_available() else "cpu")
    log.info("Computing on %s, with %d CPU threads.", device.type, torch.get_num_threads())
    return device


def has_fast_bfloat16(device: torch.device) -> bool:
    return device.type == "cuda" and torch.cuda.is_bf16_supported(including_emulation=False)


@contextmanager
def memory_limited_by(setting: str, value: int) -> Iterator[None]:
    try:
        yield
    except torch.OutOfMemoryError:
        raise InputError(
            f"The GPU ran out of memory. Lower `{setting}` from {value:,}, which changes the "
            "results only by rounding. If jobs share the GPU, pass `--resources gpu=1`."
        ) from None
