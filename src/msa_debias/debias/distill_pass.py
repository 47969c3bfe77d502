"""All parts of a step of distillation in one pass, as small batches use a processor badly."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np
from torch import Tensor

from msa_debias.debias.trainee import Teacher
from msa_debias.models.tokens import Tokens

# A few masks say little about a sentence, so the states of all its tokens are held too.
STATE_WEIGHT = 8

Sums = Callable[[Tensor, Tensor], dict[str, Tensor]]


@dataclass(frozen=True)
class Part:
    tokens: Tokens
    at: np.ndarray
    """Its masks."""
    sums: Sums
    """Terms summed over its masks, from the student's and the teacher's logits there."""
    states_in: str | None = None
    """The term that also gets the drift of all its states."""


def drift(student: Tensor, teacher: Tensor) -> Tensor:
    """The mean over states of the squared change, as a share of the squared length."""
    return ((student - teacher).square().sum(dim=1) / teacher.square().sum(dim=1)).mean()


def in_one_pass(
    parts: Sequence[Part], student: Teacher, teacher: Teacher, head: Callable[[Tensor], Tensor]
) -> dict[str, Tensor]:
    """Each term's mean over its part's masks. The two models share the `head`."""
    tokens = Tokens.joined([part.tokens for part in parts])
    starts = np.cumsum([0, *(len(part.tokens.ids) for part in parts)])
    placed = list(zip(starts, parts, strict=False))
    masks = [start + part.at for start, part in placed]
    held = [
        start + np.arange(len(part.tokens.ids) * bool(part.states_in)) for start, part in placed
    ]
    logits, states = [], []
    for model in (student, teacher):
        last = model.states(tokens, np.concatenate([*masks, *held]))[-1]
        read, *rest = last.split([sum(map(len, masks)), *map(len, held)])
        logits.append(head(read).split(list(map(len, masks))))
        states.append(rest)
    terms: dict[str, Tensor] = {}
    for part, ours, theirs, *both in zip(parts, *logits, *states, strict=True):
        terms |= {
            name: total / max(len(ours), 1) for name, total in part.sums(ours, theirs).items()
        }
        if part.states_in:
            terms[part.states_in] = terms.get(part.states_in, 0) + STATE_WEIGHT * drift(*both)
    return terms
