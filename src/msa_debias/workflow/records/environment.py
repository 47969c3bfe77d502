"""Describe the software and the machine that a job runs on."""

import json
import platform
import re
import subprocess
import sys
from importlib import metadata
from pathlib import Path
from typing import Self

from pydantic import BaseModel

from msa_debias.core.version import code_version

DISTRIBUTION = "msa-debias"


class Environment(BaseModel):
    """The software and the machine that made an output.

    A change to them outdates no result, so that a study can move between machines.
    """

    commit: str | None
    """The commit of the study's folder. It ends in -dirty if a tracked file has changed."""
    library_commit: str | None
    """The commit that pip took, if the package was installed from a git URL."""
    packages: dict[str, str]
    python: str
    platform: str
    processor: str
    gpu: str | None

    @classmethod
    def current(cls) -> Self:
        """Describe this process. Call it after the job's work, to learn whether a GPU was used."""
        packages = {name: metadata.version(name) for name in _dependencies()}
        return cls(
            commit=commit(),
            library_commit=_installed_commit(),
            packages={DISTRIBUTION: code_version(), **packages},
            python=platform.python_version(),
            platform=f"{platform.system()} {platform.machine()}",
            processor=_processor(),
            gpu=_gpu_in_use(),
        )


def commit() -> str | None:
    """Return the working directory's commit, or None outside a git repository."""
    command = ["git", "describe", "--always", "--dirty", "--abbrev=40", "--exclude=*"]
    try:
        return subprocess.check_output(command, text=True, stderr=subprocess.DEVNULL).strip()
    except (OSError, subprocess.CalledProcessError):
        return None


def _installed_commit() -> str | None:
    origin = json.loads(metadata.distribution(DISTRIBUTION).read_text("direct_url.json") or "{}")
    commit: str | None = origin.get("vcs_info", {}).get("commit_id")
    return commit


def _dependencies() -> list[str]:
    """Name the packages that the library requires, leaving out its extras."""
    required = [line for line in metadata.requires(DISTRIBUTION) or [] if "extra ==" not in line]
    return sorted(["tokenizers", *(re.split(r"[^\w.-]", line)[0] for line in required)])


def _processor() -> str:
    # On Linux, `platform.processor` gives no more than the architecture.
    cpuinfo = Path("/proc/cpuinfo")
    model = cpuinfo.exists() and re.search(r"^model name\s*: (.*)", cpuinfo.read_text(), re.M)
    return model[1] if model else platform.processor()


def _gpu_in_use() -> str | None:
    torch = sys.modules.get("torch")
    return torch.cuda.get_device_name() if torch and torch.cuda.is_initialized() else None
