"""Cache a language model's last hidden states.

An eraser acts on those states, so all erasers of one model can reuse them.
"""

import itertools
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Protocol, TypeVar

import numpy as np

from msa_debias.core.files import StrPath, fingerprint
from msa_debias.core.storage import StoredArrays, load_notes, save_arrays

States = TypeVar("States", bound=StoredArrays)
StateMemo = dict[Any, np.ndarray]
"""The state of each query so far. Scorers of one model can share it, to run no query twice."""


@dataclass(frozen=True)
class MaskStates(StoredArrays):
    """The hidden states from which a language model predicts the requested tokens."""

    KIND = "mask-states"

    states: np.ndarray
    """The last hidden state at each distinct query's position, as (query, width)."""
    query: np.ndarray
    """The index in `states` of each predicted token's query."""
    piece: np.ndarray
    """The id of each predicted token."""
    fill: np.ndarray
    """The number of each predicted token's request."""


@dataclass(frozen=True)
class SentenceStates(StoredArrays):
    """Each text's mean hidden state. An eraser is affine, so it can be applied to a mean."""

    KIND = "sentence-states"

    means: np.ndarray


class StateStore(Protocol):
    """A cache of hidden states."""

    def __call__(
        self, kind: type[States], requests: Sequence[object], encode: Callable[[], States]
    ) -> States:
        """Return the states of these requests, and call `encode` if they must be computed."""


def unstored(
    kind: type[States], requests: Sequence[object], encode: Callable[[], States]
) -> States:
    """Compute the states every time. This is the store that keeps nothing."""
    return encode()


def fixed_store(states: Any) -> StateStore:
    """Return a store that answers with these states, for a single call."""
    return lambda kind, requests, encode: states


class StateFiles:
    """A store that keeps the states of one run of a benchmark in files.

    The states of the first call go to `path`, and those of later calls to numbered files beside it.
    With `writing` they are always computed and saved, and otherwise they are read if they are
    there. States are reused only for exactly the requests that they were computed for.
    """

    def __init__(self, path: StrPath, *, writing: bool) -> None:
        self._writing = writing
        first = Path(path)
        later = (first.with_stem(f"{first.stem}+{call}") for call in itertools.count(1))
        self._paths = itertools.chain([first], later)

    def __call__(
        self, kind: type[States], requests: Sequence[object], encode: Callable[[], States]
    ) -> States:
        path = next(self._paths)
        digest = fingerprint([kind.KIND, repr(list(requests))], [])
        if not self._writing and path.exists() and load_notes(path).get("requests") == digest:
            return kind.load(path)
        states = encode()
        if self._writing:
            save_arrays(path, kind.KIND, vars(states), {"requests": digest})
        return states
