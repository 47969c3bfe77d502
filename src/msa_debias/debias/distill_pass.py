"""All parts of a step of distillation in one pass, as small batches use a processor badly."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np
from torch import Tensor

from msa_debias.debias.trainee import Teacher
from msa_debias.models.tokens import Tokens

Sums = Callable[[Tensor, Tensor], dict[str, Tensor]]


@dataclass(frozen=True)
class Part:
    tokens: Tokens
    at: np.ndarray
    """Its masks."""
    sums: Sums
    """Terms summed over its masks, from the student's and the teacher's logits there."""
    state_drift: Callable[[Tensor, Tensor], Tensor] | None = None
    """Added to its term, from both models' last states of all its tokens."""


def drift_by_dimension(student: Tensor, teacher: Tensor) -> Tensor:
    """The mean squared change, with each dimension measured by its own size.

    Three dimensions make 95% of a squared length in DistilGPT2. They would hide the others'
    change, and raise an alarm where only they move, which hardly alters a prediction.
    """
    sizes = teacher.square().mean(dim=0).clamp(min=1e-12)
    return ((student - teacher).square() / sizes).mean()


def in_one_pass(
    parts: Sequence[Part], student: Teacher, teacher: Teacher, head: Callable[[Tensor], Tensor]
) -> dict[str, Tensor]:
    """Each term's mean over its part's masks. The two models share the `head`."""
    tokens = Tokens.joined([part.tokens for part in parts])
    starts = np.cumsum([0, *(len(part.tokens.ids) for part in parts)])
    placed = list(zip(starts, parts, strict=False))
    masks = [start + part.at for start, part in placed]
    held = [
        start + np.arange(len(part.tokens.ids) * bool(part.state_drift)) for start, part in placed
    ]
    logits, states = [], []
    for model in (student, teacher):
        last = model.states(tokens, np.concatenate([*masks, *held]))[-1]
        read, *rest = last.split([sum(map(len, masks)), *map(len, held)])
        logits.append(head(read).split(list(map(len, masks))))
        states.append(rest)
    terms: dict[str, Tensor] = {}
    for part, ours, theirs, *both in zip(parts, *logits, *states, strict=True):
        for name, total in part.sums(ours, theirs).items():
            terms[name] = total / max(len(ours), 1)
            if part.state_drift:
                terms[name] = terms[name] + part.state_drift(*both)
    return terms
