"""What a run's numbers were made from."""

import json
import platform
import re
from collections.abc import Iterable, Mapping
from importlib import metadata
from typing import Any, Self

from pydantic import BaseModel

from msa_debias.core.errors import InputError
from msa_debias.core.files import StrPath
from msa_debias.core.storage import load_record
from msa_debias.workflow import lineage
from msa_debias.workflow.entries import Checkpoint


class Provenance(BaseModel):
    config: dict[str, Any]
    """As it was resolved, by the release that ran it."""
    inputs: dict[str, str]
    """The SHA-256 of each file from outside the run."""
    models: dict[str, Checkpoint]
    commit: str | None
    library_commit: str | None = None
    packages: dict[str, str]
    python: str
    platform: str
    read_for: dict[str, dict[str, str]] = {}
    """For each output, what its job read from outside."""
    starts: list[lineage.Start] = []

    @classmethod
    def of_run(
        cls, results: str, config: Mapping[str, Any], outputs: Iterable[str], inputs: Iterable[str]
    ) -> Self:
        jobs, now = lineage.behind(outputs, results), lineage.read_by(inputs, results)
        for output, read in jobs.items():
            for name in (name for name, digest in read.items() if now.get(name, digest) != digest):
                raise InputError(
                    f"{name} has changed since {output} was made from it. Run the same command "
                    "again or, if you kept results with --touch, add --forceall."
                )
        return cls(
            config=dict(config),
            inputs=dict(sorted(now.items())),
            models={model: config["checkpoints"][model] for model in config["models"]},
            commit=lineage.commit(),
            library_commit=_installed_commit(),
            packages={name: metadata.version(name) for name in _packages()},
            python=platform.python_version(),
            platform=f"{platform.system()} {platform.machine()}",
            read_for=jobs,
            starts=lineage.starts(results),
        )

    @classmethod
    def load(cls, path: StrPath) -> Self:
        return load_record(path, "provenance", cls)


def _installed_commit() -> str | None:
    """The commit that pip took, if the package was installed from a git URL."""
    origin = json.loads(metadata.distribution("msa-debias").read_text("direct_url.json") or "{}")
    commit: str | None = origin.get("vcs_info", {}).get("commit_id")
    return commit


def _packages() -> list[str]:
    required = [line for line in metadata.requires("msa-debias") or [] if "extra ==" not in line]
    names = [re.split(r"[^\w.-]", line)[0] for line in required]
    return sorted(["msa-debias", "tokenizers", *names])
