"""Compute all the loss terms of a step from one forward pass of each model."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np
import torch
from torch import Tensor
from torch.nn.functional import kl_div

from msa_debias.debias.trainee import Teacher
from msa_debias.models.language.language_model import LanguageModel
from msa_debias.models.networks.architectures import needs_lone_masks
from msa_debias.models.networks.tokens import Tokens

# Stereotypes lie among the unlikely words, which a temperature of 1 would all but ignore.
AVERAGE_TEMPERATURE, SPREAD_TEMPERATURE = 2, 3
MASK_RATE = 0.2

Sums = Callable[[Tensor, Tensor], dict[str, Tensor]]


@dataclass(frozen=True)
class Part:
    tokens: Tokens
    at: np.ndarray
    """Its masks."""
    sums: Sums
    """Terms summed over its masks, from the student's and the teacher's logits there."""
    holds_states: bool = False
    """Whether the last states of all its tokens give the loss term `states`."""


def change_by_dimension(student: Tensor, teacher: Tensor) -> Tensor:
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
    held = [start + np.arange(len(part.tokens.ids) * part.holds_states) for start, part in placed]
    logits, states = [], []
    for model in (student, teacher):
        last = model.states(tokens, np.concatenate([*masks, *held]))[-1]
        read, *rest = last.split([sum(map(len, masks)), *map(len, held)])
        logits.append(head(read).split(list(map(len, masks))))
        states.append(rest)
    losses: dict[str, Tensor] = {}
    for part, ours, theirs, *both in zip(parts, *logits, *states, strict=True):
        for name, total in part.sums(ours, theirs).items():
            losses[name] = total / max(len(ours), 1)
        if part.holds_states:
            losses["states"] = change_by_dimension(*both)
    return losses


def divergence(student: Tensor, target: Tensor, temperature: float = 1) -> Tensor:
    """T² · KL(target ‖ student) at temperature T, summed over the rows of logits."""
    student, target = ((logits / temperature).log_softmax(dim=-1) for logits in (student, target))
    return temperature**2 * kl_div(student, target, log_target=True, reduction="sum")


def spread(student: Tensor, target: Tensor) -> Tensor:
    """Half the variance over words of the error that is a group's own, summed over the rows.

    The error that all groups share is left out: `divergence` holds that, and more gently.
    """
    words = (target.mean(dim=0) / SPREAD_TEMPERATURE).softmax(dim=-1)
    errors = student - target
    errors = errors - errors.mean(dim=0)
    errors = errors - (words * errors).sum(dim=-1, keepdim=True)
    return (words * errors.square()).sum() / 2


def ordinary_part(model: LanguageModel, sentences: Sequence[str], seed: Sequence[int]) -> Part:
    """A few masks say little about a sentence, so the states of all its tokens are held too."""
    tokens = model.tokenize(sentences)
    at = np.flatnonzero(tokens.draw(MASK_RATE, [(*seed, at) for at in range(len(sentences))]))
    if needs_lone_masks(model.network):
        at = tokens.one_each(at, seed)
    return Part(
        *model.predicting(tokens, at),
        sums=lambda *both: {"ordinary": divergence(*both)},
        holds_states=True,
    )


def marked(model: LanguageModel, words: Sequence[str]) -> Tensor:
    """Over the vocabulary: the words that are one token, as they stand after a space."""
    spelt = (model.tokenizer.encode(f" {word}", add_special_tokens=False) for word in words)
    marks = torch.zeros(model.vocabulary_size, dtype=torch.bool)
    marks[[token_ids[0] for token_ids in spelt if len(token_ids) == 1]] = True
    return marks.to(model.device)
