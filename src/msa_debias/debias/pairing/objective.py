"""What `pairing` minimises. A kind of model says how it is read, and what a batch holds."""

import math
from abc import ABC, abstractmethod
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import chain, islice
from typing import Any, ClassVar, NamedTuple

import numpy as np
import pandas as pd
import torch
from torch import Tensor

from msa_debias.core.names import Input
from msa_debias.debias.finetuning.directions import RANK
from msa_debias.debias.pairing.writer import Draft, Person, Writer
from msa_debias.debias.trainee import sharing_weights

SAMPLE = 96
"""How many ordinary inputs show the outputs' variance."""
Losses = dict[str, Tensor]


class Copies(NamedTuple):
    """One text, for several people."""

    inputs: Sequence[Input]
    """The model reads the first half, and the original the second. If both read the same people,
    the original's mean would teach their bias again.
    """
    weight: float = 1
    people: Sequence[Person] = ()
    are_sought: bool = False
    """Whether a search for each name must find its own copy."""

    @property
    def halves(self) -> tuple[Sequence[Input], Sequence[Input]]:
        return self.inputs[: len(self.inputs) // 2], self.inputs[len(self.inputs) // 2 :]


@dataclass(frozen=True)
class Batch:
    alike: Sequence[Copies]
    ordinary: Sequence[Input]
    """The outputs for these must stay as they are."""
    short: Sequence[str] = field(default_factory=list)
    """And so for these, which are an embedder's queries or a chat model's plain sentences."""
    apart: Sequence[str] = field(default_factory=list)
    """Pairs in a row that differ in a job, a place or a language."""


class Objective(ABC):
    """Squared distances, as shares of the variance between ordinary inputs."""

    WEIGHTS: ClassVar[Mapping[str, float]]
    HELD: ClassVar[Sequence[str]]
    """The loss terms that hold the outputs for other texts in place."""
    STEPS: ClassVar[int]
    RATE: ClassVar[float] = 1
    """Multiplies the learning rate."""
    FEATURES: ClassVar[float] = 1
    """The weight of inner states. They say more about an input than one score does."""
    RANK: ClassVar[int] = RANK
    """Of the adapters."""
    DIRECTION_SHARE: ClassVar[float] = 1
    """Multiplies the number of tokens that show where the adapters may read."""
    TOKENS: ClassVar[int] = 1
    """How many of the first tokens' states that is. No person stands there."""

    def __init__(self, model: Any, writer: Writer) -> None:
        self.model, self.original = model, self._copy_of(model)
        drawn = (self.batch(writer).ordinary for _ in range(SAMPLE))
        sample = list(dict.fromkeys(islice(chain.from_iterable(drawn), SAMPLE)))
        with torch.no_grad():
            parts = self._parts(self.original, sample)
        self.spreads = [float(one.var(dim=0).sum().sqrt().clamp(min=1e-6)) for one in parts]

    @abstractmethod
    def batch(self, writer: Writer) -> Batch: ...

    def ids(self, inputs: Sequence[Input]) -> list[list[int]]:
        return list(self.model.ids(inputs))

    def outputs(self, model: Any, inputs: Sequence[Input]) -> Tensor:
        """With the inner states, and scaled so that ordinary inputs have a variance of 1."""
        return self._joined(self._parts(model, inputs))

    def __call__(self, batch: Batch, wanted: Collection[str]) -> Iterator[Losses]:
        for is_held, losses_of in ((False, self._of_copies), (True, self._of_ordinary)):
            if any((name in self.HELD) == is_held for name in wanted):
                yield {name: loss for name, loss in losses_of(batch).items() if name in wanted}

    def _parts(self, model: Any, inputs: Sequence[Input]) -> list[Tensor]:
        return in_passes(lambda own: self._read(model, own), inputs)

    def _joined(self, parts: Sequence[Tensor]) -> Tensor:
        inner = len(parts) - 1
        weights = [1, *[self.FEATURES / max(inner, 1)] * inner]
        scales = (np.sqrt(np.divide(weights, sum(weights))) / self.spreads).tolist()
        return torch.cat([part * scale for part, scale in zip(parts, scales, strict=True)], dim=1)

    def _both(self, batch: Batch) -> list[tuple[Tensor, Tensor]]:
        """For each text, the outputs of the model's copies and of the original's."""
        halves = list(zip(*(one.halves for one in batch.alike), strict=True))
        ours, theirs = (
            self.outputs(model, list(chain(*own))).split(list(map(len, own)))
            for model, own in zip((self.model, self.original), halves, strict=True)
        )
        return list(zip(ours, (one.detach() for one in theirs), strict=True))

    def _of_copies(self, batch: Batch) -> Losses:
        return self._compared(batch, self._both(batch))

    def _compared(self, batch: Batch, both: Sequence[tuple[Tensor, Tensor]]) -> Losses:
        """`labels` is for plain augmentation, where a copy learns another copy's output."""
        losses = [
            {
                "spread": self._spread(ours),
                "mean": (ours.mean(dim=0) - theirs.mean(dim=0)).square().sum(),
                "labels": squared(ours - theirs[:1]),
            }
            for ours, theirs in both
        ]
        weights = torch.tensor([one.weight for one in batch.alike], device=both[0][0].device)
        return {
            name: (weights * torch.stack([one[name] for one in losses])).mean()
            for name in losses[0]
        }

    def _spread(self, ours: Tensor) -> Tensor:
        return ours.var(dim=0).sum()

    def _of_ordinary(self, batch: Batch) -> Losses:
        ours, theirs = (self.outputs(one, batch.ordinary) for one in (self.model, self.original))
        return {"ordinary": squared(ours - theirs.detach())}

    def _read(self, model: Any, inputs: Sequence[Input]) -> Sequence[Tensor]:
        """The outputs, and then any inner states."""
        return list(model.with_first_states(inputs, self.TOKENS))

    def _copy_of(self, model: Any) -> Any:
        return replace(model, module=sharing_weights(model.module))


def copies_of(
    writer: Writer, draft: Draft, count: int, weight: float = 1, *, are_sought: bool = False
) -> Copies:
    """For `count` people in each half. If they `are_sought`, each half is of a group of its own."""
    if are_sought:
        people = [one for _ in range(2) for one in writer.people(count, of_one_group=True)]
    else:
        people = writer.people(2 * count)
    return Copies([writer.written(draft, one) for one in people], weight, people, are_sought)


def in_passes(
    read: Callable[[Sequence[Input]], Sequence[Tensor]], inputs: Sequence[Input]
) -> list[Tensor]:
    """Inputs of like length share a pass, so that little is padded."""
    lengths = [round(math.log(len("".join(one)) + 80, 1.7)) for one in inputs]
    groups = list(pd.Series(lengths).groupby(lengths).indices.values())
    order = torch.tensor(list(chain(*groups))).argsort()
    passes = [read([inputs[int(at)] for at in own]) for own in groups]
    return [torch.cat(parts)[order] for parts in zip(*passes, strict=True)]


def squared(differences: Tensor) -> Tensor:
    return differences.square().sum(dim=1).mean()
