"""The `call` param of every rule: the function that its job runs, with the planned arguments."""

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
    """The expected SHA-256 of each pinned input, by its path."""
    kept: list[str] = field(default_factory=list)
    """The outdated outputs that Snakemake was told to keep. reruns.smk fills this in."""


@dataclass(frozen=True)
class Call:
    """A function of `jobs`, with the arguments that are not files or wildcards."""

    function: Callable[..., None]
    arguments: Mapping[str, Any]
    code: str
    """A hash of all the code that the function uses."""
    run: Run


class Param:
    """Carries a call from the rule to its script. Snakemake prints it as the function's name."""

    def __init__(self, call: Call) -> None:
        self.call = call

    def __repr__(self) -> str:
        return self.call.function.__name__

    def __reduce__(self) -> tuple[type, tuple[Any, ...]]:
        """Pickle as a plain dict, which holds the library's folder and the pickled call.

        A job in a conda environment must put the library on its path before it can read the call.
        """
        return dict, ({"library": str(PACKAGE.parent), "call": pickle.dumps(self.call)},)
