"""What each job really read, kept beside the run's results for its provenance."""

import json
import subprocess
from collections.abc import Iterable, Sequence
from dataclasses import asdict, dataclass
from pathlib import Path

from msa_debias.core.files import write_text
from msa_debias.core.reading import read_json
from msa_debias.workflow.contents import hashes_of, is_outside


@dataclass(frozen=True)
class Start:
    commit: str | None
    touched: bool


@dataclass(frozen=True)
class Reads:
    """One job's inputs."""

    read: dict[str, str]
    """The hashes of those from outside the run."""
    made: list[str]
    """Those that other jobs made."""


def commit() -> str | None:
    """The working directory's, which ends in -dirty if a tracked file has changed."""
    command = ["git", "describe", "--always", "--dirty", "--abbrev=40", "--exclude=*"]
    try:
        return subprocess.check_output(command, text=True, stderr=subprocess.DEVNULL).strip()
    except (OSError, subprocess.CalledProcessError):
        return None


def starts(results: str) -> list[Start]:
    """The distinct ways in which the workflow was started on these results."""
    path = _place(f"{results}/starts", results)
    return [Start(**one) for one in read_json(path)] if path.exists() else []


def record_start(results: str, *, touched: bool) -> None:
    if (start := Start(commit=commit(), touched=touched)) not in (earlier := starts(results)):
        write_text(
            _place(f"{results}/starts", results), json.dumps(list(map(asdict, [*earlier, start])))
        )


def read_by(inputs: Iterable[str], results: str) -> dict[str, str]:
    """The hashes of a job's inputs from outside the run."""
    outside = (path for path in inputs if is_outside(path, results))
    return {name: digest for path in outside for name, digest in hashes_of(path).items()}


def record(
    outputs: Iterable[str], inputs: Sequence[str], read: dict[str, str], results: str
) -> None:
    made = [path for path in inputs if Path(path).is_relative_to(results)]
    for output in outputs:
        if Path(output).is_relative_to(results):
            write_text(_place(output, results), json.dumps(asdict(Reads(read, made))))


def behind(outputs: Iterable[str], results: str) -> dict[str, dict[str, str]]:
    """For these outputs and all that they were made from, what their jobs read from outside."""
    found: dict[str, dict[str, str]] = {}
    waiting = [path for path in outputs if Path(path).is_relative_to(results)]
    while waiting:
        if (output := waiting.pop()) not in found and _place(output, results).exists():
            noted = Reads(**read_json(_place(output, results)))
            found[output] = noted.read
            waiting += noted.made
    return dict(sorted(found.items()))


def _place(output: str, results: str) -> Path:
    return Path(results, ".lineage", f"{Path(output).relative_to(results)}.json")
