"""A rule's one param: the function that its job calls, with the arguments that the plan gives."""

import inspect
import pickle
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path
from typing import Any

from msa_debias.core.plugin import PACKAGE, Described, Plugin, reference_to
from msa_debias.workflow.dependencies import code_digest, function_digest, module_files

# Scoring imports these, and their edits cannot change its rows.
_SUMMARIES = (
    "msa_debias.resampling.bootstrap",
    "msa_debias.resampling.effect_size",
    "msa_debias.resampling.interval",
    "msa_debias.resampling.proportions",
    "msa_debias.resampling.seeds",
)


@dataclass(frozen=True)
class Run:
    """What all jobs of a run share."""

    results: str
    """The run's folder."""
    checksums: Mapping[str, str]
    """Those of the pinned inputs, by their paths."""
    kept: list[str] = field(default_factory=list)
    """The outdated outputs that the command line keeps. It is filled before the first job."""


@dataclass(frozen=True)
class Call:
    function: Callable[..., None]
    arguments: Mapping[str, Any]
    code: str
    """A hash of all the code that the function uses."""
    run: Run


class Param:
    """A call as Snakemake hands it to the job's script."""

    def __init__(self, call: Call) -> None:
        self.call = call

    def __repr__(self) -> str:
        return self.call.function.__name__

    def __reduce__(self) -> tuple[type, tuple[Any, ...]]:
        """A job in a conda environment must find the library before it can read the call."""
        return dict, ({"library": str(PACKAGE.parent), "call": pickle.dumps(self.call)},)


def described(
    kind: type[Plugin], settings: Mapping[str, Any], *, summarises: bool = False
) -> Described:
    # Sorted, so that the order of a config's lines outdates nothing.
    ordered = dict(sorted(settings.items()))
    return Described(
        reference_to(kind), ordered, _digest(kind, summarises), kind.Settings.incidental()
    )


@cache
def code_of(function: Callable[..., None]) -> str:
    is_scoring = not function.__module__.endswith(".reports")
    return function_digest(function, without=_idle() if is_scoring else ())


@cache
def _digest(kind: type[Plugin], summarises: bool) -> str:
    return code_digest(Path(inspect.getfile(kind)), without=() if summarises else _idle())


def _idle() -> list[Path]:
    return [file for module in _SUMMARIES for file in module_files(module)]
