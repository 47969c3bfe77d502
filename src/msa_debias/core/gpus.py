"""Give concurrent jobs on one machine different GPUs. Snakemake only counts them."""

import itertools
import logging
import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from urllib.parse import quote

import filelock

from msa_debias.core.files import StrPath

log = logging.getLogger(__name__)

VISIBLE = "CUDA_VISIBLE_DEVICES"


@contextmanager
def claim_gpu(locks: StrPath) -> Iterator[None]:
    """Hide all GPUs but the least used one. It must come before the first use of CUDA.

    A claim is a lock on a file in `locks`, which the system releases if the job is killed.
    """
    devices = _visible_devices()
    # A cluster's scheduler has already chosen, and may call every job's GPU "0".
    if len(devices) < 2:
        yield
        return
    for share, device in ((share, device) for share in itertools.count() for device in devices):
        lock = filelock.FileLock(Path(locks, f"{quote(device, safe='')}.{share}"), blocking=False)
        try:
            lock.acquire()
        except filelock.Timeout:
            continue
        break
    os.environ[VISIBLE] = device
    log.info("Claimed GPU %s%s.", device, ", which another job is using too" if share else "")
    try:
        yield
    finally:
        lock.release()


def has_gpu(*, quickly: bool) -> bool:
    """`quickly` trusts the driver's presence, as importing torch takes seconds."""
    if shutil.which("nvidia-smi") is None:
        return False
    if quickly:
        return True
    import torch

    return torch.cuda.is_available()


def _visible_devices() -> list[str]:
    if VISIBLE in os.environ:
        return [name.strip() for name in os.environ[VISIBLE].split(",") if name.strip()]
    import torch

    return [str(index) for index in range(torch.cuda.device_count())]
