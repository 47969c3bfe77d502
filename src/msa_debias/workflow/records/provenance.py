"""What a run's numbers were made from, as the records of its outputs say."""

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
    commit: str | None
    touched: bool


class Making(BaseModel):
    """How one output was made."""

    function: str
    arguments: dict[str, Any]
    touched: bool
    """Whether `--touch` stood in for the job, so that the arguments may not be the true ones."""
    threads: int
    environment: int
    """Its position in `environments`."""


class Provenance(BaseModel):
    config: dict[str, Any]
    """As it was resolved, by the release that ran it."""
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
    made_by: dict[str, Making] = {}
    read_for: dict[str, dict[str, str]] = {}
    """For each output, what its job read from outside."""
    starts: list[Start] = []
    """Each commit that made some output, and whether `--touch` stood in for the job."""
    kept: list[str] = []
    """The outputs that do not follow from `config`, and that the command line kept."""

    @classmethod
    def of_run(cls, run: Run, config: Mapping[str, Any], outputs: Iterable[str]) -> Self:
        """Describe the given outputs and all that they were made from."""
        records = Records(run.results)
        recorded = dict(sorted(_with_ancestors(outputs, records, run.kept)))
        read_for = {
            output: {
                path: digest
                for file in record.recipe.inputs
                if not records.holds(records.located(file.path))
                for path, digest in by_full_path(file.path, file.hashes or {}).items()
            }
            for output, record in recorded.items()
        }
        inputs = {path: digest for read in read_for.values() for path, digest in read.items()}
        for plugin in config["plugins"]:
            inputs |= by_full_path(plugin, hashes_of(plugin)) if plugin.endswith(".py") else {}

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
                output: Making(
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


def _with_ancestors(
    outputs: Iterable[str], records: Records, kept: list[str]
) -> Iterator[tuple[str, Record]]:
    """Yield the records of the outputs and of all that went into them, if they hold together."""
    waiting = {output: hashes_of(output) for output in outputs}
    seen = set()
    while waiting:
        output, hashes = waiting.popitem()
        seen.add(output)
        if (record := records.of(output)) is None:
            continue
        if record.hashes != hashes and not kept:
            raise InputError(
                f"{output} is not what its job wrote. Delete it and run the same command, which "
                "makes it again."
            )
        yield output, record
        for file in record.recipe.inputs:
            if records.holds(path := records.located(file.path)) and path not in seen:
                waiting[path] = file.hashes or {}
