"""Compute all the loss terms of a step from one forward pass of the student and of the teacher."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np
from torch import Tensor

from msa_debias.debias.trainee import Teacher
from msa_debias.models.networks.tokens import Tokens

SummedTerms = Callable[[Tensor, Tensor], dict[str, Tensor]]
"""Takes the student's and the teacher's logits, and returns loss terms summed over their rows."""


@dataclass(frozen=True)
class Part:
    """The sentences of one kind in a batch, and the loss terms that are computed from them."""

    tokens: Tokens
    at: np.ndarray
    """The positions at which a word is predicted."""
    summed_terms: SummedTerms
    holds_states: bool = False
    """Whether the last states of all its tokens give the loss term `states`."""


def change_by_dimension(student: Tensor, teacher: Tensor) -> Tensor:
    """Return the mean squared change of the states, relative to each dimension's mean square.

    In DistilGPT2, three dimensions make up 95% of a state's squared length. Without the scaling
    they would hide any change in the others, although they hardly alter a prediction themselves.
    """
    sizes = teacher.square().mean(dim=0).clamp(min=1e-12)
    return ((student - teacher).square() / sizes).mean()


def in_one_pass(
    parts: Sequence[Part], student: Teacher, teacher: Teacher, head: Callable[[Tensor], Tensor]
) -> dict[str, Tensor]:
    """Return each loss term's mean over its part's predictions. Both models share the `head`."""
    tokens = Tokens.joined([part.tokens for part in parts])
    predicted, held = [], []
    start = 0
    for part in parts:
        end = start + len(part.tokens.ids)
        predicted.append(start + part.at)
        held.append(np.arange(start, end) if part.holds_states else np.arange(0))
        start = end
    predicted_sizes = [len(positions) for positions in predicted]
    held_sizes = [len(positions) for positions in held]

    def run(model: Teacher) -> tuple[Sequence[Tensor], Sequence[Tensor]]:
        """Return the logits and the held states of each part."""
        last_states = model.states(tokens, np.concatenate([*predicted, *held]))[-1]
        for_head, *held_states = last_states.split([sum(predicted_sizes), *held_sizes])
        return head(for_head).split(predicted_sizes), held_states

    student_logits, student_states = run(student)
    teacher_logits, teacher_states = run(teacher)
    losses: dict[str, Tensor] = {}
    for index, part in enumerate(parts):
        for name, total in part.summed_terms(student_logits[index], teacher_logits[index]).items():
            losses[name] = total / max(predicted_sizes[index], 1)
        if part.holds_states:
            losses["states"] = change_by_dimension(student_states[index], teacher_states[index])
    return losses
