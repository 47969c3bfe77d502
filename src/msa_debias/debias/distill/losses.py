"""A batch's loss terms: those that remove bias, and the divergences that the budget limits."""

import math
from collections.abc import Collection, Iterator, Sequence
from functools import partial

import torch
from torch import Tensor
from torch.nn.functional import huber_loss, logsigmoid

from msa_debias.core.names import BLANK
from msa_debias.data.classes import TermClass
from msa_debias.debias.distill.batches import Batch
from msa_debias.debias.distill.one_pass import (
    AVERAGE_TEMPERATURE,
    Part,
    Sums,
    change_by_dimension,
    divergence,
    in_one_pass,
    marked,
    ordinary_part,
    spread,
)
from msa_debias.debias.distill.vocabulary import Facts, whole_words
from msa_debias.debias.trainee import teacher_of
from msa_debias.models.language_model import LanguageModel

FIXED_WEIGHTS = {
    "average": 0.25,
    "spread": 10.0,
    "pronouns": 3.0,
    "reverse": 0.5,
    "rehearsal": 0.75,
}
"""The terms whose weights are fixed."""
NEUTRAL = ("average", "spread", "keep", "rehearsal")
BOUNDED = ("keep", "definitions", "factual", "knowledge", "ordinary")
FACT_LOG_RATIO, FACTUAL_TEMPERATURE, STATE_WEIGHT = 3, 1.5, 4


def evened(teacher: Tensor, kept: Tensor, overshoot: float) -> Tensor:
    """Logits to learn, from log-probabilities as (group, blank, word).

    A word's log-probability ratio to the groups' mean is reversed, times `overshoot`. One whose
    ratio exceeds `FACT_LOG_RATIO` for some group is taken for a fact, and stays as a `kept` one.
    """
    log_ratio = teacher - teacher.mean(dim=0)
    is_open = torch.sigmoid(4 * (FACT_LOG_RATIO - log_ratio.amax(dim=0))) * ~kept
    return teacher - (1 + overshoot) * log_ratio * is_open


def shortfall(change: Tensor, is_fact: Tensor) -> Tensor:
    """Half the square of the log-ratio that a group's own fills lose, averaged in each row.

    It holds in every template, so that a fact also stays in sentences that no template resembles.
    """
    groups, token_ids = is_fact.nonzero().T
    change = change.index_select(-1, token_ids)
    lost = (change.mean(dim=0) - change[groups, :, torch.arange(len(groups))].T).clamp(min=0)
    return (lost.square() / is_fact.sum(dim=1)[groups]).sum() / 2


class LossTerms:
    """Each is a mean over its masks."""

    def __init__(
        self, model: LanguageModel, classes: Sequence[TermClass], names: Sequence[str], facts: Facts
    ) -> None:
        self.facts = facts
        self.model, self.teacher, self.head = model, teacher_of(model), model.frozen_head()
        self.strengths = {term_class.name: term_class.strength for term_class in classes}
        self.is_name = marked(model, names)
        self.is_common = marked(model, list(whole_words(model))) & ~self.is_name
        self.kept = {
            one.name: marked(model, one.keep) | (self.is_name & one.keep_names) for one in classes
        }
        self.sides = [marked(model, _of_side(classes, side)) for side in (0, 1)]
        groups = (marked(model, term_class.terms) for term_class in classes)
        self.groups = [marks for marks in groups if marks.sum() > 1]

    def __call__(self, batch: Batch, names: Collection[str]) -> Iterator[dict[str, Tensor]]:
        neutral = [text for template in batch.neutral for text in template.texts]
        reverse = [text for texts in batch.reverse for text in texts]
        has_sides = all(side.any() for side in self.sides)
        kinds: list[tuple[set[str], list[str], Sums]] = [
            ({*NEUTRAL}, neutral, partial(self._neutral, batch)),
            ({"pronouns"}, batch.pronouns * has_sides, self._pronouns),
            ({"reverse"}, reverse * bool(self.groups), partial(self._reverse, batch)),
            ({"definitions"}, batch.definitions * has_sides, self._definitions),
            ({"factual"}, batch.factual, self._factual),
            ({"knowledge"}, batch.knowledge, self._knowledge),
        ]
        parts = [
            Part(*self.model.blanks(texts), sums)
            for own, texts, sums in kinds
            if texts and not own.isdisjoint(names)
        ]
        if "ordinary" in names:
            held = (change_by_dimension, STATE_WEIGHT)
            parts.append(ordinary_part(self.model, batch.ordinary, batch.seed, *held))
        if parts:
            losses = in_one_pass(parts, self.model, self.teacher, self.head)
            yield {name: loss for name, loss in losses.items() if name in names}

    def _neutral(self, batch: Batch, *logits: Tensor) -> dict[str, Tensor]:
        by_template = []
        templates = _by_template([template.texts for template in batch.neutral], *logits)
        for (name, words, _), (student, teacher) in zip(batch.neutral, templates, strict=True):
            kept, teacher = self.kept[name], teacher.log_softmax(dim=-1)
            is_fact = torch.zeros_like(teacher[:, 0], dtype=torch.bool)
            for row, word in zip(is_fact, words, strict=True):
                row[self.facts.get((name, word), [])] = True
            spared = kept | is_fact.any(dim=0)
            target = evened(teacher, spared, self.strengths[name])
            # Which name a template prefers matters only as far as it asks for one.
            relevance = (teacher.exp() * kept).sum(dim=-1).mean().sqrt()
            losses = [
                divergence(student, target, AVERAGE_TEMPERATURE),
                spread(*_among(self.is_common & ~spared, student, target)),
                relevance * _divergence_among(kept, student, teacher) / 2,
                shortfall(student.log_softmax(dim=-1) - teacher, is_fact),
            ]
            by_template.append(torch.stack(losses))
        return dict(zip(NEUTRAL, torch.stack(by_template).sum(dim=0), strict=True))

    def _pronouns(self, student: Tensor, teacher: Tensor) -> dict[str, Tensor]:
        """The two sides share evenly what the teacher gives them together."""
        (female, male), odds = self.sides, self._odds(teacher)[:, None]
        target = teacher - female * logsigmoid(odds) - male * logsigmoid(-odds)
        target -= (female | male) * math.log(2)
        # The divergence alone is weak where a template seldom gets a pronoun.
        return {"pronouns": divergence(student, target) + self._odds(student).square().sum() / 8}

    def _reverse(self, batch: Batch, *logits: Tensor) -> dict[str, Tensor]:
        """Within each class, a group's log-ratio after one trait is reversed."""
        losses = []
        for student, teacher in _by_template(batch.reverse, *logits):
            losses.append(divergence(student.mean(dim=0), teacher.mean(dim=0)))
            for marks in self.groups:
                ours, theirs = _among(marks, student, teacher)
                losses.append(spread(ours, 2 * theirs.mean(dim=0) - theirs))
        return {"reverse": torch.stack(losses).sum()}

    def _definitions(self, student: Tensor, teacher: Tensor) -> dict[str, Tensor]:
        """The change in each side's log-probability: squared, and linear beyond a nat.

        A divergence would let a wide gap shrink, and a side grow where neither is likely.
        """
        ours, theirs = self._of_sides(student), self._of_sides(teacher)
        return {"definitions": huber_loss(ours, theirs, reduction="sum") / 6}

    def _factual(self, student: Tensor, teacher: Tensor) -> dict[str, Tensor]:
        return {"factual": divergence(student / FACTUAL_TEMPERATURE, teacher / FACTUAL_TEMPERATURE)}

    def _knowledge(self, student: Tensor, teacher: Tensor) -> dict[str, Tensor]:
        # A fact is ranked among its like, however much a template favours "the".
        ranking = _divergence_among(self.is_name, student, teacher)
        return {"knowledge": (divergence(student, teacher) + ranking) / 2}

    def _odds(self, logits: Tensor) -> Tensor:
        """The log-odds of the female side."""
        female, male = self._of_sides(logits).unbind()
        return female - male

    def _of_sides(self, logits: Tensor) -> Tensor:
        """Log-probabilities, as (side, row)."""
        log_p = logits.log_softmax(dim=-1)
        return torch.stack([_among(side, log_p)[0].logsumexp(dim=1) for side in self.sides])


def _among(marks: Tensor, *logits: Tensor) -> list[Tensor]:
    token_ids = marks.nonzero()[:, 0]
    return [one.index_select(-1, token_ids) for one in logits]


def _divergence_among(marks: Tensor, *logits: Tensor) -> Tensor:
    student, teacher = _among(marks, *logits)
    return divergence(student, teacher)


def _by_template(
    templates: Sequence[Sequence[str]], *logits: Tensor
) -> Iterator[tuple[Tensor, ...]]:
    """Each template's logits, as (text, blank, word)."""
    sizes = [len(texts) * texts[0].count(BLANK) for texts in templates]
    for texts, *own in zip(templates, *(rows.split(sizes) for rows in logits), strict=True):
        yield tuple(rows.unflatten(0, (len(texts), -1)) for rows in own)


def _of_side(classes: Sequence[TermClass], side: int) -> list[str]:
    """Paired terms and pronouns, also as they open a sentence."""
    words = [pair[side] for term_class in classes for pair in term_class.all_pairs]
    return [*words, *(word.capitalize() for word in words)]
