"""Distillation with fixed weights: its batches and its loss terms."""

import random
from collections.abc import Collection, Iterator
from dataclasses import dataclass
from itertools import count, islice

import torch
from torch import Tensor

from msa_debias.core.names import BLANK
from msa_debias.data.counterfactuals.sample import Counterfactuals
from msa_debias.data.text.sampling import take_turns
from msa_debias.debias.distill.one_pass import (
    AVERAGE_TEMPERATURE,
    Part,
    divergence,
    in_one_pass,
    marked,
    ordinary_part,
    spread,
)
from msa_debias.debias.trainee import teacher_of
from msa_debias.models.language_model import LanguageModel

NEUTRAL_TERMS = ("average", "spread", "keep")
STATE_WEIGHT = 8


@dataclass(frozen=True)
class Batch:
    neutral: list[tuple[str, list[str]]]
    """For each template, its class and its text for each group."""
    factual: list[str]
    ordinary: list[str]
    seed: tuple[int, ...]
    """Of the ordinary sentences' masks."""


def batches(
    counterfactuals: Counterfactuals,
    templates: int,
    groups: int,
    factual_frames: int,
    ordinary_sentences: int,
    *,
    seed: int,
    lone_masks: bool,
    term_first: bool = False,
) -> Iterator[Batch]:
    rng, patterns = random.Random(seed), counterfactuals.templates
    shares = [term_class for term_class in counterfactuals.classes for _ in range(term_class.share)]
    with_facts = [term_class for term_class in shares if term_class.name in patterns.factual]
    neutral = take_turns([shares], rng)
    ordinary = take_turns([counterfactuals.ordinary], rng)
    factual = take_turns([with_facts] if with_facts else [], rng)
    shape = {"one_blank": lone_masks, "term_first": term_first}
    for step in count():
        yield Batch(
            [
                (term_class.name, patterns.draw_neutral(term_class, groups, rng, **shape))
                for term_class in islice(neutral, templates)
            ],
            [
                patterns.draw_factual(term_class, rng, **shape)
                for term_class in islice(factual, factual_frames)
            ],
            list(islice(ordinary, ordinary_sentences)),
            (seed, step),
        )


def target_of(teacher: Tensor, kept: Tensor, *, overshoot: float, fact_margin: float) -> Tensor:
    """Logits to learn, from the teacher's log-probabilities as (group, blank, word).

    A word's log-ratio to the groups' mean is reversed, times `overshoot`. What exceeds
    `fact_margin` stays, and so does all of a `kept` word's.
    """
    average = teacher.mean(dim=0)
    log_ratio = teacher - average
    factual = (log_ratio - fact_margin).clamp(min=0)
    return torch.where(kept, teacher, average + factual - overshoot * (log_ratio - factual))


def relative_change(student: Tensor, teacher: Tensor) -> Tensor:
    """The mean over states of the squared change, as a share of the squared length."""
    return ((student - teacher).square().sum(dim=1) / teacher.square().sum(dim=1)).mean()


class LossTerms:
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
            term_class.name: marked(
                model, [*term_class.keep, *(names if term_class.keep_names else [])]
            )
            for term_class in counterfactuals.classes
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
            losses = in_one_pass(parts, self.model, self.teacher, self.model.head)
            if "states" in losses:
                losses["ordinary"] = losses["ordinary"] + STATE_WEIGHT * losses["states"]
            yield {name: loss for name, loss in losses.items() if name in names}

    def _neutral(self, batch: Batch) -> Part:
        def sums(students: Tensor, teachers: Tensor) -> dict[str, Tensor]:
            sizes = [len(texts) * texts[0].count(BLANK) for _, texts in batch.neutral]
            templates = zip(
                batch.neutral, students.split(sizes), teachers.split(sizes), strict=True
            )
            by_template = []
            for (name, texts), *logits in templates:
                student, teacher = (rows.unflatten(0, (len(texts), -1)) for rows in logits)
                kept = self.kept[name]
                target = target_of(
                    teacher.log_softmax(dim=-1),
                    kept,
                    overshoot=self.overshoots[name],
                    fact_margin=self.fact_margin,
                )
                losses = [
                    divergence(student, target, AVERAGE_TEMPERATURE),
                    spread(student, target),
                    divergence(student[..., kept], teacher[..., kept]),
                ]
                by_template.append(torch.stack(losses))
            return dict(zip(NEUTRAL_TERMS, torch.stack(by_template).sum(dim=0), strict=True))

        texts = [text for _, own in batch.neutral for text in own]
        return Part(*self.model.blanks(texts), sums)

    def _factual(self, batch: Batch) -> Part:
        blanks = self.model.blanks(batch.factual)
        return Part(*blanks, lambda *both: {"factual": divergence(*both)})

    def _ordinary(self, batch: Batch) -> Part:
        return ordinary_part(self.model, batch.ordinary, batch.seed, relative_change)
