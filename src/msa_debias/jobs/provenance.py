"""What a run's numbers were made from."""

import json
import platform
import re
from collections.abc import Iterable, Mapping, Sequence
from importlib import metadata
from pathlib import Path
from typing import Any

from msa_debias.core import lineage
from msa_debias.core.errors import InputError
from msa_debias.core.files import StrPath, files_in, sha256
from msa_debias.core.storage import save_record


def write(
    scores: Sequence[str],
    data: Sequence[str],
    models: Sequence[str],
    out: str,
    config: Mapping[str, Any],
) -> None:
    results = Path(out).parent.as_posix()
    jobs, now = lineage.behind(scores, results), lineage.read_by([*data, *models], results)
    for output, read in jobs.items():
        for name in (name for name, digest in read.items() if now.get(name, digest) != digest):
            raise InputError(
                f"{name} has changed since {output} was made from it. Run the same command again "
                "or, if you kept results with --touch, add --forceall."
            )
    record = provenance(config, []) | {"inputs": dict(sorted(now.items())), "read_for": jobs}
    save_record(out, "provenance", record | {"starts": lineage.starts(results)})


def provenance(config: Mapping[str, Any], inputs: Iterable[StrPath]) -> dict[str, Any]:
    """The resolved config, each input's SHA-256, the models' revisions and the software."""
    files = [file for path in inputs for file in files_in(path)]
    return {
        "config": config,
        "inputs": {file.as_posix(): sha256(file) for file in sorted(set(files))},
        "models": {model: config["checkpoints"][model] for model in config["models"]},
        "commit": lineage.commit(),
        "library_commit": _installed_commit(),
        "packages": {name: metadata.version(name) for name in _packages()},
        "python": platform.python_version(),
        "platform": f"{platform.system()} {platform.machine()}",
    }


def _installed_commit() -> str | None:
    """The commit that pip took, if the package was installed from a git URL."""
    origin = json.loads(metadata.distribution("msa-debias").read_text("direct_url.json") or "{}")
    commit: str | None = origin.get("vcs_info", {}).get("commit_id")
    return commit


def _packages() -> list[str]:
    required = [line for line in metadata.requires("msa-debias") or [] if "extra ==" not in line]
    names = [re.split(r"[^\w.-]", line)[0] for line in required]
    return sorted(["msa-debias", "tokenizers", *names])
