"""A rule's one param: the function that its job calls, with the arguments that the plan gives."""

import pickle
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Any

from msa_debias.core.plugin import PACKAGE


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
