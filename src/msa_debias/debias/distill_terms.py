"""The batches and terms of counterfactual distillation. The teacher is the model as it was."""

import random
from collections.abc import Callable, Collection, Iterator, Sequence
from dataclasses import dataclass
from itertools import count, islice

import numpy as np
import torch
from torch import Tensor
from torch.nn.functional import kl_div

from msa_debias.core.names import BLANK
from msa_debias.debias.distill_pass import Part, in_one_pass
from msa_debias.debias.pairs import take_turns
from msa_debias.debias.trainee import teacher_of
from msa_debias.models.architectures import needs_lone_masks
from msa_debias.models.language_model import LanguageModel
from msa_debias.sentences.counterfactuals import Counterfactuals

NEUTRAL_TERMS = ("average", "spread", "keep")
# Stereotypes lie among the unlikely words, which a temperature of 1 would all but ignore.
AVERAGE_TEMPERATURE, SPREAD_TEMPERATURE = 2, 3
MASK_RATE, STATE_WEIGHT = 0.2, 8


@dataclass(frozen=True)
class Batch:
    neutral: list[tuple[str, list[str]]]
    """For each frame, its class and its text for each group."""
    factual: list[str]
    ordinary: list[str]
    seed: tuple[int, ...]
    """Of the ordinary sentences' masks."""


def batches(
    counterfactuals: Counterfactuals,
    frames: int,
    groups: int,
    factual_frames: int,
    ordinary_sentences: int,
    *,
    seed: int,
    lone_masks: bool,
    term_first: bool = False,
) -> Iterator[Batch]:
    chance, patterns = random.Random(seed), counterfactuals.frames
    shares = [terms for terms in counterfactuals.classes for _ in range(terms.share)]
    with_facts = [terms for terms in shares if terms.name in patterns.factual]
    neutral = take_turns([shares], chance)
    ordinary = take_turns([counterfactuals.ordinary], chance)
    factual = take_turns([with_facts] if with_facts else [], chance)
    shape = {"one_blank": lone_masks, "term_first": term_first}
    for step in count():
        yield Batch(
            [
                (terms.name, patterns.draw_neutral(terms, groups, chance, **shape))
                for terms in islice(neutral, frames)
            ],
            [
                patterns.draw_factual(terms, chance, **shape)
                for terms in islice(factual, factual_frames)
            ],
            list(islice(ordinary, ordinary_sentences)),
            (seed, step),
        )


def target_of(teacher: Tensor, kept: Tensor, *, overshoot: float, fact_margin: float) -> Tensor:
    """Logits to learn, from the teacher's log-probabilities as (group, blank, word).

    A word's lead over the groups' average is reversed, times `overshoot`. What exceeds
    `fact_margin` stays, and so does all of a `kept` word's.
    """
    average = teacher.mean(dim=0)
    lead = teacher - average
    factual = (lead - fact_margin).clamp(min=0)
    return torch.where(kept, teacher, average + factual - overshoot * (lead - factual))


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


def drift(student: Tensor, teacher: Tensor) -> Tensor:
    """The mean over states of the squared change, as a share of the squared length."""
    return ((student - teacher).square().sum(dim=1) / teacher.square().sum(dim=1)).mean()


class Terms:
    """A batch's terms, each a mean over its masks."""

    def __init__(
        self,
        model: LanguageModel,
        counterfactuals: Counterfactuals,
        *,
        overshoot: float,
        fact_margin: float,
    ) -> None:
        self.model, self.fact_margin = model, fact_margin
        self.overshoots = {one.name: overshoot * one.strength for one in counterfactuals.classes}
        self.teacher = teacher_of(model)
        names = counterfactuals.names
        self.kept = {
            terms.name: marked(model, [*terms.keep, *(names if terms.keep_names else [])])
            for terms in counterfactuals.classes
        }

    def __call__(self, batch: Batch, names: Collection[str]) -> Iterator[dict[str, Tensor]]:
        parts = []
        if not set(NEUTRAL_TERMS).isdisjoint(names):
            parts.append(self._neutral(batch))
        if "factual" in names and batch.factual:
            parts.append(self._factual(batch))
        if "ordinary" in names:
            parts.append(self._ordinary(batch))
        if parts:
            terms = in_one_pass(parts, self.model, self.teacher, self.model.head)
            yield {name: term for name, term in terms.items() if name in names}

    def _neutral(self, batch: Batch) -> Part:
        def sums(students: Tensor, teachers: Tensor) -> dict[str, Tensor]:
            sizes = [len(texts) * texts[0].count(BLANK) for _, texts in batch.neutral]
            frames = zip(batch.neutral, students.split(sizes), teachers.split(sizes), strict=True)
            by_frame = []
            for (name, texts), *logits in frames:
                student, teacher = (rows.unflatten(0, (len(texts), -1)) for rows in logits)
                kept = self.kept[name]
                target = target_of(
                    teacher.log_softmax(dim=-1),
                    kept,
                    overshoot=self.overshoots[name],
                    fact_margin=self.fact_margin,
                )
                terms = [
                    divergence(student, target, AVERAGE_TEMPERATURE),
                    spread(student, target),
                    divergence(student[..., kept], teacher[..., kept]),
                ]
                by_frame.append(torch.stack(terms))
            return dict(zip(NEUTRAL_TERMS, torch.stack(by_frame).sum(dim=0), strict=True))

        texts = [text for _, own in batch.neutral for text in own]
        return Part(*self.model.blanks(texts), sums)

    def _factual(self, batch: Batch) -> Part:
        blanks = self.model.blanks(batch.factual)
        return Part(*blanks, lambda *both: {"factual": divergence(*both)})

    def _ordinary(self, batch: Batch) -> Part:
        return ordinary_part(self.model, batch.ordinary, batch.seed, drift, STATE_WEIGHT)


def ordinary_part(
    model: LanguageModel,
    sentences: Sequence[str],
    seed: Sequence[int],
    state_drift: Callable[[Tensor, Tensor], Tensor],
    state_weight: float,
) -> Part:
    """A few masks say little about a sentence, so the states of all its tokens are held too."""
    tokens = model.tokenize(sentences)
    at = np.flatnonzero(tokens.draw(MASK_RATE, [(*seed, at) for at in range(len(sentences))]))
    if needs_lone_masks(model.network):
        at = tokens.one_each(at, seed)
    return Part(
        *model.predicting(tokens, at),
        sums=lambda *both: {"ordinary": divergence(*both)},
        state_drift=lambda *both: state_weight * state_drift(*both),
    )


def marked(model: LanguageModel, words: Sequence[str]) -> Tensor:
    """Over the vocabulary: the words that are one piece, as they stand after a space."""
    spelt = (model.tokenizer.encode(f" {word}", add_special_tokens=False) for word in words)
    marks = torch.zeros(model.vocabulary_size, dtype=torch.bool)
    marks[[pieces[0] for pieces in spelt if len(pieces) == 1]] = True
    return marks.to(model.device)
