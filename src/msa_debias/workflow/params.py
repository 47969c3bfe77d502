"""A rule's one param: the function that its job calls, with the arguments that the plan gives."""

import inspect
import pickle
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any

from msa_debias.core.files import fingerprint
from msa_debias.core.plugin import PACKAGE, Described, Plugin, reference_to
from msa_debias.workflow.dependencies import code_digest, function_digest, module_files

# Scoring imports these, and their edits cannot change its rows.
_SUMMARIES = ("msa_debias.benchmarks.bootstrap", "msa_debias.benchmarks.proportions")


@dataclass(frozen=True)
class Call:
    function: Callable[..., None]
    arguments: Mapping[str, Any]
    results: str
    """The run's folder."""
    checksums: Mapping[str, str]
    """Of the pinned inputs."""
    code: str
    """A hash of all the code that the function uses."""


class Param(dict[str, Any]):
    """Snakemake reruns a job if the `repr` of a param of a built-in type changes, and prints it.

    It watches a script but not its imports, so the `repr` has a hash of the code too.
    """

    def __init__(self, call: Call) -> None:
        super().__init__()
        self.call = call

    def __repr__(self) -> str:
        hashes = [
            f"{name} {fingerprint(repr(one), [])[:10]}" for name, one in self.call.arguments.items()
        ]
        return ", ".join([f"code of {self.call.function.__name__} {self.call.code}", *hashes])

    def __reduce__(self) -> tuple[type, tuple[Any, ...]]:
        """A job in a conda environment must find the library before it can read the call."""
        return dict, ({"library": str(PACKAGE.parent), "call": pickle.dumps(self.call)},)


def described(
    kind: type[Plugin], settings: Mapping[str, Any], *, summarises: bool = False
) -> Described:
    return Described(reference_to(kind), dict(settings), _digest(kind, summarises))


@cache
def code_of(function: Callable[..., None]) -> str:
    is_scoring = function.__module__.endswith(".models")
    return function_digest(function, without=_idle() if is_scoring else ())


@cache
def _digest(kind: type[Plugin], summarises: bool) -> str:
    return code_digest(Path(inspect.getfile(kind)), without=() if summarises else _idle())


def _idle() -> list[Path]:
    return [file for module in _SUMMARIES for file in module_files(module)]
