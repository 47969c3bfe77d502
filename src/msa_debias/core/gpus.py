"""Give concurrent jobs on one machine different GPUs. Snakemake only counts them."""

import itertools
import logging
import os
import shutil
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from urllib.parse import quote

import filelock

from msa_debias.core.files import StrPath

log = logging.getLogger(__name__)

VISIBLE = "CUDA_VISIBLE_DEVICES"


@contextmanager
def claim_gpu(locks: StrPath, count: int = 1) -> Iterator[None]:
    """Hide all GPUs but the `count` least used. It must come before the first use of CUDA.

    A claim is a lock on a file in `locks`, which the system releases if the job is killed.
    """
    devices = _visible_devices()
    # A cluster's scheduler has already chosen, and may call every job's GPU "0".
    if len(devices) <= count:
        yield
        return
    claimed: list[str] = []
    with ExitStack() as held:
        for share, device in ((share, one) for share in itertools.count() for one in devices):
            path = Path(locks, f"{quote(device, safe='')}.{share}")
            with suppress(filelock.Timeout):
                if device not in claimed:
                    held.enter_context(filelock.FileLock(path, blocking=False))
                    claimed.append(device)
            if len(claimed) == count:
                break
        os.environ[VISIBLE] = ",".join(claimed)
        shared = ", which another job is using too" if share else ""
        log.info("Claimed GPU %s%s.", os.environ[VISIBLE], shared)
        yield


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
