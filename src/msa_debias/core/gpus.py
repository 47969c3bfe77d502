"""Check that torch can use this machine's GPUs, and share them out among jobs."""

import itertools
import logging
import os
import re
import shutil
import subprocess
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from typing import NamedTuple
from urllib.parse import quote

import filelock

from msa_debias.core.errors import InputError
from msa_debias.core.files import StrPath

log = logging.getLogger(__name__)

VISIBLE = "CUDA_VISIBLE_DEVICES"
WITHOUT_GPU = (
    "To do without the GPU, pass `--resources gpu=0` to Snakemake or `--cpu` to msa-debias."
)


class _Build(NamedTuple):
    """A build of torch, with the drivers and the compute capabilities that it supports."""

    name: str
    oldest_driver: int
    lowest_capability: float
    highest_capability: float


class _Card(NamedTuple):
    name: str
    capability: float
    driver: int


# The builds differ between releases of torch, so the advice always names this release.
TORCH_RELEASE = "2.13.0"
_BUILDS = [_Build("cu130", 580, 7.5, 99.0), _Build("cu126", 525, 5.0, 9.9)]


@contextmanager
def claim_gpu(locks: StrPath, count: int = 1) -> Iterator[None]:
    """Hide all GPUs but the `count` least used. Enter this before the first use of CUDA.

    A claim is a lock on a file in the folder `locks`. The system releases it if the job is killed.
    """
    devices = _visible_devices()
    # A cluster's scheduler has already chosen, and may call every job's GPU "0".
    if len(devices) <= count:
        yield
        return
    claimed: list[str] = []
    with ExitStack() as held:
        # A GPU has a numbered lock for each job on it. Every GPU's lock 0 is tried before any 1.
        slots = ((slot, device) for slot in itertools.count() for device in devices)
        for slot, device in slots:
            path = Path(locks, f"{quote(device, safe='')}.{slot}")
            with suppress(filelock.Timeout):
                if device not in claimed:
                    held.enter_context(filelock.FileLock(path, blocking=False))
                    claimed.append(device)
            if len(claimed) == count:
                break
        os.environ[VISIBLE] = ",".join(claimed)
        shared = ", which another job is using too" if slot > 0 else ""
        log.info("Claimed GPU %s%s.", os.environ[VISIBLE], shared)
        yield


def has_gpu(*, quickly: bool) -> bool:
    """Return whether torch can use a GPU.

    With `quickly`, it is enough that the driver is installed, as importing torch takes seconds.
    """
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


def require_usable_gpu(*, expected: bool) -> None:
    """Raise an `InputError` if the installed torch would fail on this machine's GPU.

    If the driver reports a GPU that torch cannot see, that is an error only if a GPU is `expected`.
    Otherwise it is a warning. A machine without a GPU always passes.
    """
    if os.environ.get(VISIBLE) in ("", "-1"):
        return
    card = _first_card()
    if card is None:
        return
    import torch

    build = f"torch {torch.__version__}"
    if torch.cuda.is_available():
        major, minor = torch.cuda.get_device_capability()
        if not _has_code_for(major, minor, torch.cuda.get_arch_list()):
            advice = _installation_advice(major + minor / 10, card.driver)
            raise InputError(
                f"{build} has no code for the {torch.cuda.get_device_name()}, of compute "
                f"capability {major}.{minor}. {advice}\n{WITHOUT_GPU}"
            )
        return
    kind = f"is built for CUDA {torch.version.cuda}" if torch.version.cuda else "is a CPU build"
    advice = _installation_advice(card.capability, card.driver)
    fault = f"{build} {kind}, and cannot use the {card.name} with driver {card.driver}. {advice}"
    if expected:
        raise InputError(f"{fault}\n{WITHOUT_GPU}")
    log.warning("%s\nUntil then, the CPU computes.", fault)


def _has_code_for(major: int, minor: int, architectures: list[str]) -> bool:
    """Return whether a build for architectures such as "sm_80" runs on a compute capability."""
    if not architectures:
        return True
    codes = [int(re.sub(r"\D", "", name)) for name in architectures]
    return min(codes) <= 10 * major + minor and major <= max(codes) // 10


def _first_card() -> _Card | None:
    """Return the first GPU as its driver reports it, or None if there is none."""
    if shutil.which("nvidia-smi") is None:
        return None
    query = ["nvidia-smi", "--query-gpu=name,compute_cap,driver_version", "--format=csv,noheader"]
    answer = subprocess.run(query, capture_output=True, text=True).stdout
    found = re.match(r"(.+), (\d+\.\d+), (\d+)", answer)
    return _Card(found[1], float(found[2]), int(found[3])) if found else None


def _installation_advice(capability: float, driver: int) -> str:
    """Return the command that installs a build of torch for this card, and any driver it needs."""
    suitable = [
        build
        for build in _BUILDS
        if build.lowest_capability <= capability <= build.highest_capability
    ]
    if not suitable:
        return "No build of this release supports so old a card."
    usable = [build for build in suitable if build.oldest_driver <= driver]
    if usable:
        build = usable[0]
        action = "Install"
    else:
        build = min(suitable, key=lambda build: build.oldest_driver)
        action = f"Update the driver to {build.oldest_driver} or later, and install"
    return (
        f"{action} the {build.name} build:\n    pip install --force-reinstall "
        f"torch=={TORCH_RELEASE} --index-url https://download.pytorch.org/whl/{build.name}"
    )
