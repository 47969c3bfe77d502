"""One job of the workflow, and the recipe that describes what it makes its outputs from."""

import inspect
import json
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Self

from pydantic_core import to_json

from msa_debias.core.plugin import Described
from msa_debias.data.published.downloads import verify
from msa_debias.workflow.call import Call
from msa_debias.workflow.records.environment import Environment
from msa_debias.workflow.records.file_hashes import by_full_path, hashes_of
from msa_debias.workflow.records.store import RESULTS, Recipe, Record, Records

NamedFiles = Mapping[str, str | Sequence[str]]
"""A rule's inputs or outputs: a path or a list of paths for each name."""


@dataclass(frozen=True)
class Job:
    """A rule's call, with the wildcards and the files that Snakemake has filled in."""

    call: Call
    wildcards: Mapping[str, str]
    inputs: NamedFiles
    outputs: NamedFiles
    threads: int

    @classmethod
    def from_snakemake(cls, job: Any, call: Call) -> Self:
        """Convert a job of Snakemake's graph, or the object that Snakemake gives a script."""
        wildcards, inputs, outputs = (
            dict(named.items()) for named in (job.wildcards, job.input, job.output)
        )
        return cls(call, wildcards, inputs, outputs, job.threads)

    @property
    def input_files(self) -> list[tuple[str, str]]:
        """The name and the path of each input."""
        return _flattened(self.inputs)

    @property
    def output_files(self) -> dict[str, str]:
        """The path of each output, by its name in the rule followed by a running number."""
        files = _flattened(self.outputs)
        return {f"{name} {number}": path for number, (name, path) in enumerate(files)}

    def select_arguments(self, offered: Mapping[str, Any]) -> dict[str, Any]:
        """Return those of the offered values that the job's function has a parameter for."""
        parameters = inspect.signature(self.call.function).parameters
        return {name: value for name, value in offered.items() if name in parameters}

    def recipe(self, records: Records) -> Recipe:
        """Describe what the job would be made from now. This hashes its inputs."""
        files = {**self.inputs, **self.outputs}
        wildcards = {name: value for name, value in self.wildcards.items() if name not in files}
        arguments = self.select_arguments(wildcards) | {
            name: value.deciding() if isinstance(value, Described) else value
            for name, value in self.call.arguments.items()
        }
        # Paths do not name the run's folder, so that renaming the folder outdates nothing.
        text = to_json(arguments).decode().replace(f'"{records.results}/', f'"{RESULTS}/')
        return Recipe(
            function=self.call.function.__name__,
            code=self.call.code,
            arguments=json.loads(text, parse_float=_parse_number),
            inputs=[records.input(name, path) for name, path in self.input_files],
        )

    def verify_checksums(self, recipe: Recipe) -> None:
        """Stop if a pinned input differs from its checksum, as a file can change after download."""
        checksums = self.call.run.checksums
        for file in recipe.inputs:
            if file.path in checksums and file.hashes is not None:
                verify(file.path, checksums[file.path], known=by_full_path(file.path, file.hashes))

    def record(self, recipe: Recipe, records: Records, *, touched: bool = False) -> None:
        """Save a record of the recipe for each output that lies in the run's folder."""
        environment = Environment.current()
        for name, path in self.output_files.items():
            if records.holds(path):
                record = Record(
                    name=name,
                    hashes=hashes_of(path),
                    recipe=recipe,
                    environment=environment,
                    threads=self.threads,
                    touched=touched,
                )
                records.save(path, record)


def _parse_number(text: str) -> int | float:
    """Read 1.0 as 1, as a config may spell a setting either way."""
    return int(float(text)) if float(text).is_integer() else float(text)


def _flattened(files: NamedFiles) -> list[tuple[str, str]]:
    """List each path with its name in the rule, sorted by name."""
    return [
        (name, str(path))
        for name, paths in sorted(files.items())
        for path in ([paths] if isinstance(paths, str) else paths)
    ]
