"""The encoder's share of scoring. An eraser acts after it, so all of a model's erasers reuse it."""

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
    KIND = "mask-states"

    states: np.ndarray
    """The last hidden state at the mask of each distinct query, as (query, width)."""
    query: np.ndarray
    """For each predicted token: its query,"""
    piece: np.ndarray
    """its token id,"""
    fill: np.ndarray
    """and the number of its request."""


@dataclass(frozen=True)
class SentenceStates(StoredArrays):
    """An eraser is affine, so it can act on a mean."""

    KIND = "sentence-states"

    means: np.ndarray


class StateStore(Protocol):
    def __call__(
        self, kind: type[States], requests: Sequence[object], encode: Callable[[], States]
    ) -> States:
        """The states of these requests. `encode` runs the model for them."""


def unstored(
    kind: type[States], requests: Sequence[object], encode: Callable[[], States]
) -> States:
    return encode()


def known(states: Any) -> StateStore:
    """For one call, whose states the caller has."""
    return lambda kind, requests, encode: states


class StateFiles:
    """Keeps one run of a benchmark in `path`, with its later calls in numbered files beside it.

    States are reused only for the very requests that they were made for.
    """

    def __init__(self, path: StrPath, *, writing: bool) -> None:
        self._writing, first = writing, Path(path)
        later = (first.with_stem(f"{first.stem}+{call}") for call in itertools.count(1))
        self._paths = itertools.chain([first], later)

    def __call__(
        self, kind: type[States], requests: Sequence[object], encode: Callable[[], States]
    ) -> States:
        path, asked = next(self._paths), fingerprint([kind.KIND, repr(list(requests))], [])
        if not self._writing and path.exists() and load_notes(path).get("requests") == asked:
            return kind.load(path)
        states = encode()
        if self._writing:
            save_arrays(path, kind.KIND, vars(states), {"requests": asked})
        return states
