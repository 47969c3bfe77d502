"""Read and write the records that say what each output was made from.

The output `results/<name>/<path>` has its record in `results/<name>/records/<path>.json`. The
records decide what runs again, and the provenance is read from them.
"""

from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any

from pydantic import BaseModel

from msa_debias.core.errors import InputError
from msa_debias.core.files import fingerprint
from msa_debias.core.storage import load_record, save_record
from msa_debias.workflow.records.environment import Environment
from msa_debias.workflow.records.file_hashes import Hashes, hashes_of

RESULTS = "<results>"
"""The placeholder for the run's folder in a record's paths, so that the folder can be renamed."""


class Input(BaseModel):
    """One file or folder that a job read."""

    name: str
    """Its name in the rule."""
    path: str
    hashes: Hashes | None
    """The hashes of its content, or None if it is absent and has no record."""


class Recipe(BaseModel):
    """Everything that decides the outputs of a job."""

    function: str
    code: str
    """A hash of the source that the function uses."""
    arguments: dict[str, Any]
    inputs: list[Input]

    @property
    def fingerprint(self) -> str:
        """A hash that two jobs share if they compute the same, wherever their files lie."""
        contents = [(file.name, file.hashes) for file in self.inputs]
        # As text, the arguments keep the order of their keys.
        return fingerprint([self.function, self.code, repr(self.arguments), contents], [])


class Record(BaseModel):
    """One output: its content, and how and where it was made."""

    name: str
    """The output's name in the rule."""
    hashes: Hashes
    recipe: Recipe
    environment: Environment
    threads: int
    touched: bool = False
    """Whether `--touch` declared that the output follows from the recipe."""


class Records:
    """The records of one run. A dry run keeps its changes in memory."""

    def __init__(self, results: str, *, is_dry_run: bool = False) -> None:
        self.results = results
        self.is_dry_run = is_dry_run
        self._known: dict[str, Record | None] = {}
        self._unwritten: set[str] = set()
        """The outputs that a dry run only pretends to have copied."""

    def of(self, output: str) -> Record | None:
        """Return an output's record. One that cannot be read counts as absent."""
        if output not in self._known:
            try:
                self._known[output] = load_record(self._path(output), "record", Record)
            except InputError:
                self._known[output] = None
        return self._known[output]

    def __iter__(self) -> Iterator[tuple[str, Record]]:
        """Yield each output that has a record, with that record."""
        folder = Path(self.results, "records")
        for path in sorted(folder.rglob("*.json")):
            output = f"{self.results}/{path.relative_to(folder).with_suffix('').as_posix()}"
            if record := self.of(output):
                yield output, record

    def save(self, output: str, record: Record) -> None:
        self._known[output] = record
        if self.is_dry_run:
            self._unwritten.add(output)
        else:
            save_record(self._path(output), "record", record)

    def delete(self, outputs: Iterable[str]) -> None:
        """Delete the records of these outputs."""
        for output in filter(self.holds, outputs):
            self._known[output] = None
            if not self.is_dry_run:
                self._path(output).unlink(missing_ok=True)

    def holds(self, path: str) -> bool:
        """Return whether a file lies in the run's folder. Only such files have records."""
        return path.startswith(f"{self.results}/")

    def input(self, name: str, path: str) -> Input:
        """Describe a job's input. If another job's output was deleted, its record stands in."""
        if Path(path).exists() and path not in self._unwritten:
            hashes: Hashes | None = hashes_of(path)
        else:
            record = self.of(path) if self.holds(path) else None
            hashes = record.hashes if record else None
        return Input(name=name, path=self.portable(path), hashes=hashes)

    def portable(self, path: str) -> str:
        """Replace the run's folder in a path by the placeholder."""
        return RESULTS + path.removeprefix(self.results) if self.holds(path) else path

    def located(self, path: str) -> str:
        """Replace the placeholder in a path by the run's folder."""
        return self.results + path.removeprefix(RESULTS) if path.startswith(RESULTS) else path

    def _path(self, output: str) -> Path:
        return Path(self.results, "records", f"{Path(output).relative_to(self.results)}.json")
