"""Decide from the records whether a job's outputs are outdated, or exist under another name."""

import shutil
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import Any

from msa_debias.core.files import atomic
from msa_debias.workflow.records.file_hashes import Hashes, hashes_of
from msa_debias.workflow.records.job import Job
from msa_debias.workflow.records.store import Input, Recipe, Records

MOST_ARGUMENTS_SHOWN = 3
LONGEST_ARGUMENT_SHOWN = 80


@dataclass(frozen=True)
class Changes:
    """How a job differs from the one that made its outputs. It is falsy if nothing differs."""

    code: bool = False
    old_arguments: list[str] = field(default_factory=list)
    new_arguments: list[str] = field(default_factory=list)
    inputs: list[str] = field(default_factory=list)
    """The paths of the inputs whose content differs."""

    def __bool__(self) -> bool:
        return any(vars(self).values())


def changes_of(job: Job, records: Records) -> Changes:
    """Compare a job with the records of its outputs. A job that never ran has no changes."""
    outputs = [path for path in job.output_files.values() if records.holds(path)]
    if any(Path(path).exists() and records.of(path) is None for path in outputs):
        return Changes(old_arguments=["not recorded"])
    recorded = [record.recipe for path in outputs if (record := records.of(path))]
    if not recorded:
        return Changes()
    recipe = job.recipe(records)
    job.verify_checksums(recipe)
    differences = (_difference(old, recipe, records) for old in recorded)
    return next(filter(None, differences), Changes())


def _difference(old: Recipe, new: Recipe, records: Records) -> Changes:
    """Compare a recorded recipe with the present one."""
    old_arguments = _argument_lines(old)
    new_arguments = _argument_lines(new)
    # A different number of inputs is reported as a changed argument.
    pairs = zip(old.inputs, new.inputs, strict=True) if len(old.inputs) == len(new.inputs) else []
    changed_inputs = [
        records.located(now.path) for before, now in pairs if not _is_same(before, now, records)
    ]
    return Changes(
        code=(old.function, old.code) != (new.function, new.code),
        old_arguments=_differing_lines(old_arguments, new_arguments),
        new_arguments=_differing_lines(new_arguments, old_arguments),
        inputs=changed_inputs,
    )


def _is_same(old: Input, new: Input, records: Records) -> bool:
    """Return whether an input still has its recorded content."""
    if new.hashes is None:
        # A download can be deleted, or left behind when a study is copied.
        return old.path == new.path and not records.holds(records.located(new.path))
    return (old.name, old.hashes) == (new.name, new.hashes)


def _argument_lines(recipe: Recipe) -> list[str]:
    return list(_as_lines({**recipe.arguments, "number of inputs": len(recipe.inputs)}, ""))


def _as_lines(value: Any, place: str) -> Iterator[str]:
    """Yield nested data as lines such as `method.settings.alpha=0.2`."""
    if not value or not isinstance(value, dict | list):
        yield f"{place}={value!r}"
        return
    items = value.items() if isinstance(value, dict) else enumerate(value)
    for key, inner in items:
        yield from _as_lines(inner, f"{place}.{key}".removeprefix("."))


def _differing_lines(lines: list[str], others: list[str]) -> list[str]:
    """Return the first few lines that `others` lacks, or that it has in another order."""
    known = set(others)
    lacking = [line for line in lines if line not in known]
    if known == set(lines):
        lacking = [line for line, other in zip(lines, others, strict=False) if line != other]
    return [line[:LONGEST_ARGUMENT_SHOWN] for line in lacking[:MOST_ARGUMENTS_SHOWN]]


class Reuse:
    """Copy outputs that another job made from the same recipe.

    A row's name is in its paths. It changes when a setting becomes a sweep, or when a variant or
    a model is renamed, and none of these is a reason to train again.
    """

    def __init__(self, records: Records) -> None:
        self._records = records

    @cached_property
    def _outputs(self) -> dict[tuple[str, str], str]:
        """The path of an output, by its recipe's fingerprint and its name in the rule."""
        return {
            (record.recipe.fingerprint, record.name): path
            for path, record in self._records
            if Path(path).exists()
        }

    @cached_property
    def _downloads(self) -> dict[str, Hashes | None]:
        """What the recorded jobs found in each download, which may have been deleted since."""
        files = (file for _, record in self._records for file in record.recipe.inputs)
        return {file.path: file.hashes for file in files if file.path.startswith("downloads/")}

    def copy_outputs(self, job: Job) -> bool:
        """Give the job its outputs, if all of them exist elsewhere. Return whether they did."""
        records = self._records
        if not self._outputs:
            return False
        recipe = job.recipe(records)
        for file in recipe.inputs:
            file.hashes = file.hashes or self._downloads.get(file.path)
        copies = []
        for name, destination in job.output_files.items():
            source = self._outputs.get((recipe.fingerprint, name), destination)
            record = None if source == destination else records.of(source)
            # An earlier copy may have replaced the source, or a user may have edited it.
            if record is None or record.recipe.fingerprint != recipe.fingerprint:
                return False
            if record.hashes != hashes_of(source):
                return False
            copies.append((source, destination, record))
        records.delete(job.output_files.values())
        for source, destination, record in copies:
            if not records.is_dry_run:
                _copy(source, destination)
            records.save(destination, record.model_copy(update={"recipe": recipe}))
        return True


def _copy(source: str, destination: str) -> None:
    with atomic(destination) as draft:
        if Path(source).is_dir():
            shutil.copytree(source, draft)
            shutil.rmtree(destination, ignore_errors=True)
        else:
            shutil.copyfile(source, draft)
