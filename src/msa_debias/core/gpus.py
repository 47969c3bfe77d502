"""Whether torch can use this machine's GPUs, and which of them a job gets."""

import itertools
import logging
import os
import re
import shutil
import subprocess
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from urllib.parse import quote

import filelock

from msa_debias.core.errors import InputError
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


# Which builds there are differs between releases, so the advice always names this one.
RELEASE = "2.13.0"
# Each build's oldest driver, and the compute capabilities that it has code for.
BUILDS = {"cu130": (580, 7.5, 99.0), "cu126": (525, 5.0, 9.9)}
WITHOUT = "To do without the GPU, pass `--resources gpu=0` to Snakemake or `--cpu` to msa-debias."


def require_usable_gpu(*, expected: bool) -> None:
    """A GPU that torch would fail on is an error. So is one that it misses, if `expected`."""
    if os.environ.get("CUDA_VISIBLE_DEVICES") in ("", "-1") or not (card := _first_card()):
        return
    import torch

    name, capability, driver = card
    build = f"torch {torch.__version__}"
    if torch.cuda.is_available():
        major, minor = torch.cuda.get_device_capability()
        codes = [int(re.sub(r"\D", "", one)) for one in torch.cuda.get_arch_list()]
        if codes and not min(codes) <= 10 * major + minor < 10 * (max(codes) // 10 + 1):
            hint = _hint(major + minor / 10, driver)
            raise InputError(
                f"{build} has no code for the {torch.cuda.get_device_name()}, of compute "
                f"capability {major}.{minor}. {hint}\n{WITHOUT}"
            )
        return
    kind = f"is built for CUDA {torch.version.cuda}" if torch.version.cuda else "is a CPU build"
    hint = _hint(capability, driver)
    fault = f"{build} {kind}, and cannot use the {name} with driver {driver}. {hint}"
    if expected:
        raise InputError(f"{fault}\n{WITHOUT}")
    log.warning("%s\nUntil then, the CPU computes.", fault)


def _first_card() -> tuple[str, float, int] | None:
    """Its name, compute capability and driver, as the driver itself reports them."""
    if shutil.which("nvidia-smi") is None:
        return None
    query = ["nvidia-smi", "--query-gpu=name,compute_cap,driver_version", "--format=csv,noheader"]
    answer = subprocess.run(query, capture_output=True, text=True).stdout
    found = re.match(r"(.+), (\d+\.\d+), (\d+)", answer)
    return (found[1], float(found[2]), int(found[3])) if found else None


def _hint(capability: float, driver: int) -> str:
    fitting = {
        name: oldest for name, (oldest, low, high) in BUILDS.items() if low <= capability <= high
    }
    if not fitting:
        return "No build of this release supports so old a card."
    usable = [name for name, oldest in fitting.items() if oldest <= driver]
    name = usable[0] if usable else min(fitting, key=fitting.__getitem__)
    first = "Install" if usable else f"Update the driver to {fitting[name]} or later, and install"
    return (
        f"{first} the {name} build:\n    pip install --force-reinstall "
        f"torch=={RELEASE} --index-url https://download.pytorch.org/whl/{name}"
    )
