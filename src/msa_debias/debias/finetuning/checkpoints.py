"""Save the state of training at intervals and on SIGTERM, and resume from it."""

import json
import logging
import signal
import threading
import time
import zlib
from contextlib import ExitStack
from dataclasses import dataclass
from pathlib import Path
from typing import Self

import numpy as np
import torch

from msa_debias.core.diagnostics import Curve
from msa_debias.core.errors import InputError
from msa_debias.core.files import StrPath
from msa_debias.core.storage import load_arrays, load_notes, save_arrays
from msa_debias.debias.method import Resumption

log = logging.getLogger(__name__)

_WEIGHTS = "weights"
_CURVE = "curve"
_CHECKSUM = "checksum"


@dataclass(frozen=True)
class Checkpoint:
    """The trained weights, the optimiser's state and the loss curve after some step."""

    arrays: dict[str, np.ndarray]
    """`<parameter>/weights`, and `<parameter>/<key>` for each item of the optimiser's state."""
    curve: Curve
    """One record for each step done."""

    def save(self, path: StrPath) -> None:
        curve = np.frombuffer(json.dumps(self.curve).encode(), np.uint8)
        arrays = {**self.arrays, _CURVE: curve}
        save_arrays(path, "checkpoint", arrays, {_CHECKSUM: _checksum_of(arrays)})

    @classmethod
    def load(cls, path: StrPath) -> Self:
        arrays = load_arrays(path, "checkpoint")
        # A checkpoint of an earlier release has no checksum.
        if load_notes(path).get(_CHECKSUM) not in (None, _checksum_of(arrays)):
            raise InputError(f"The checkpoint {path} has changed since it was written.")
        curve = json.loads(arrays.pop(_CURVE).tobytes())
        return cls(arrays, curve)


def _checksum_of(arrays: dict[str, np.ndarray]) -> str:
    checksum = 0
    for name in sorted(arrays):
        checksum = zlib.crc32(name.encode() + arrays[name].tobytes(), checksum)
    return str(checksum)


class Checkpoints(ExitStack):
    """A context manager that saves and restores checkpoints. Without a `plan`, it does nothing.

    Inside it, SIGTERM makes a save due, and the process exits after that save.
    """

    def __init__(
        self, plan: Resumption | None, network: torch.nn.Module, optimiser: torch.optim.Optimizer
    ) -> None:
        super().__init__()
        self._plan = plan
        self._optimiser = optimiser
        # The trained parameters come first, because the optimiser numbers its state by them. An
        # adapter's frozen half is saved too, because it could not be computed again exactly.
        named = list(network.named_parameters())
        self._parameters = {name: weights for name, weights in named if weights.requires_grad}
        self._parameters |= {name: weights for name, weights in named if "lora_" in name}
        self._saved_at = time.monotonic()
        self._terminated = False

    def __enter__(self) -> Self:
        if self._plan is not None and threading.current_thread() is threading.main_thread():
            previous_handler = signal.signal(signal.SIGTERM, self._terminate)
            self.callback(signal.signal, signal.SIGTERM, previous_handler)
        return self

    def restore(self) -> Curve:
        """Load any saved weights and optimiser state, and return the curve of the steps done."""
        if self._plan is None or not Path(self._plan.path).exists():
            return []
        try:
            checkpoint = Checkpoint.load(self._plan.path)
        except InputError:
            log.warning("Cannot resume from %s, so training starts again.", self._plan.path)
            return []
        saved: dict[str, dict[str, torch.Tensor]] = {}
        for key, array in checkpoint.arrays.items():
            name, _, item = key.rpartition("/")
            saved.setdefault(name, {})[item] = torch.tensor(array)
        for name, parameter in self._parameters.items():
            parameter.detach().copy_(saved[name].pop(_WEIGHTS))
        state = {index: saved[name] for index, name in enumerate(self._parameters) if saved[name]}
        self._optimiser.load_state_dict({**self._optimiser.state_dict(), "state": state})
        log.info("Resuming after step %d, from %s.", len(checkpoint.curve), self._plan.path)
        return checkpoint.curve

    def is_due(self) -> bool:
        """Return whether the interval has passed, or SIGTERM has arrived."""
        elapsed = time.monotonic() - self._saved_at
        return self._plan is not None and (self._terminated or elapsed >= self._plan.every_seconds)

    def save(self, curve: Curve) -> None:
        """Write a checkpoint, and then exit if SIGTERM has arrived."""
        if self._plan is None:
            return
        arrays = {}
        for name, parameter in self._parameters.items():
            tensors = {_WEIGHTS: parameter, **self._optimiser.state.get(parameter, {})}
            for item, tensor in tensors.items():
                arrays[f"{name}/{item}"] = tensor.detach().cpu().numpy()
        Checkpoint(arrays, curve).save(self._plan.path)
        self._saved_at = time.monotonic()
        if self._terminated:
            log.warning("Stopped after step %d. The same command carries on from it.", len(curve))
            raise SystemExit(128 + signal.SIGTERM)

    def _terminate(self, *_: object) -> None:
        self._terminated = True
