"""Collect what a run's numbers were made from, out of the records of its outputs."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from typing import Any, Self

from pydantic import BaseModel

from msa_debias.core.errors import InputError
from msa_debias.core.files import StrPath
from msa_debias.core.storage import load_record
from msa_debias.workflow.call import Run
from msa_debias.workflow.config.entries import Checkpoint
from msa_debias.workflow.records.environment import Environment
from msa_debias.workflow.records.file_hashes import by_full_path, hashes_of
from msa_debias.workflow.records.store import Record, Records


@dataclass(frozen=True)
class Start:
    """A commit at which some outputs were made, or were marked as up to date by `--touch`."""

    commit: str | None
    touched: bool


class OutputOrigin(BaseModel):
    """How one output was made."""

    function: str
    arguments: dict[str, Any]
    touched: bool
    """Whether `--touch` marked it as up to date. Its job may then have had other arguments."""
    threads: int
    environment: int
    """The index of the job's environment in `Provenance.environments`."""


class Provenance(BaseModel):
    """The content of `provenance.json`: a run's config, inputs, software and machines."""

    config: dict[str, Any]
    """The run's config, with all defaults filled in."""
    inputs: dict[str, str]
    """The SHA-256 of each file from outside the run."""
    models: dict[str, Checkpoint]
    commit: str | None
    """This and the next five fields are those of the environment that made the most outputs."""
    library_commit: str | None = None
    packages: dict[str, str]
    python: str
    platform: str
    processor: str | None = None
    environments: list[Environment] = []
    made_by: dict[str, OutputOrigin] = {}
    read_for: dict[str, dict[str, str]] = {}
    """For each output, the SHA-256 of each file that its job read from outside the run."""
    starts: list[Start] = []
    kept: list[str] = []
    """The outdated outputs that a flag such as `--rerun-triggers` kept from being remade."""

    @classmethod
    def of_run(cls, run: Run, config: Mapping[str, Any], outputs: Iterable[str]) -> Self:
        """Describe the given outputs and all that they were made from."""
        records = Records(run.results)
        recorded = dict(sorted(_with_ancestors(outputs, records)))
        read_for = {output: _outside_inputs(record, records) for output, record in recorded.items()}
        inputs = {path: digest for read in read_for.values() for path, digest in read.items()}
        for plugin in config["plugins"]:
            if plugin.endswith(".py"):
                inputs |= by_full_path(plugin, hashes_of(plugin))

        counts = Counter(record.environment.model_dump_json() for record in recorded.values())
        environments = [Environment.model_validate_json(text) for text, _ in counts.most_common()]
        usual = environments[0] if environments else Environment.current()
        starts = (Start(record.environment.commit, record.touched) for record in recorded.values())
        return cls(
            config=dict(config),
            inputs=dict(sorted(inputs.items())),
            models={model: config["checkpoints"][model] for model in config["models"]},
            **usual.model_dump(exclude={"gpu"}),
            environments=environments,
            made_by={
                output: OutputOrigin(
                    function=record.recipe.function,
                    arguments=record.recipe.arguments,
                    touched=record.touched,
                    threads=record.threads,
                    environment=environments.index(record.environment),
                )
                for output, record in recorded.items()
            },
            read_for=read_for,
            starts=list(dict.fromkeys(starts)),
            kept=sorted(run.kept),
        )

    @classmethod
    def load(cls, path: StrPath) -> Self:
        return load_record(path, "provenance", cls)


def _outside_inputs(record: Record, records: Records) -> dict[str, str]:
    """Return the SHA-256 of each file that an output's job read from outside the run."""
    hashes: dict[str, str] = {}
    for file in record.recipe.inputs:
        if not records.holds(records.located(file.path)):
            hashes |= by_full_path(file.path, file.hashes or {})
    return hashes


def _with_ancestors(outputs: Iterable[str], records: Records) -> Iterator[tuple[str, Record]]:
    """Yield these outputs and all that they were made from, each with its record.

    Raise an `InputError` if a file differs from its record.
    """
    waiting = {output: hashes_of(output) for output in outputs}
    seen = set()
    while waiting:
        output, hashes = waiting.popitem()
        seen.add(output)
        record = records.of(output)
        if record is None:
            continue
        if record.hashes != hashes:
            raise InputError(
                f"{output} is not what its job wrote. Delete it and run the same command, which "
                "makes it again."
            )
        yield output, record
        for file in record.recipe.inputs:
            path = records.located(file.path)
            if records.holds(path) and path not in seen:
                waiting[path] = file.hashes or {}
