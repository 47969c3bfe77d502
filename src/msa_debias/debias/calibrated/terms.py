"""A lesson's terms: those that remove bias, and the drifts that the budget limits."""

import math
from collections.abc import Collection, Iterator, Sequence
from functools import partial

import torch
from torch import Tensor
from torch.nn.functional import huber_loss, logsigmoid

from msa_debias.core.names import BLANK
from msa_debias.debias.calibrated.facts import Facts
from msa_debias.debias.calibrated.lessons import Lesson
from msa_debias.debias.calibrated.names import whole_words
from msa_debias.debias.distill_pass import Part, Sums, drift_by_dimension, in_one_pass
from msa_debias.debias.distill_terms import (
    AVERAGE_TEMPERATURE,
    divergence,
    marked,
    ordinary_part,
    spread,
)
from msa_debias.debias.trainee import teacher_of
from msa_debias.models.language_model import LanguageModel
from msa_debias.sentences.classes import TermClass

AIMS = {"average": 0.25, "spread": 10.0, "pronouns": 3.0, "reverse": 0.5, "rehearsal": 0.75}
"""The terms whose weights are fixed."""
NEUTRAL = ("average", "spread", "keep", "rehearsal")
DRIFTS = ("keep", "definitions", "factual", "knowledge", "ordinary")
FACT_LEAD, FACTUAL_TEMPERATURE, STATE_WEIGHT = 3, 1.5, 4


def evened(teacher: Tensor, kept: Tensor, overshoot: float) -> Tensor:
    """Logits to learn, from log-probabilities as (group, blank, word).

    A word's lead over the groups' average is reversed, times `overshoot`. A word that leads by
    over `FACT_LEAD` for some group is taken for a fact, and stays as a `kept` one does.
    """
    lead = teacher - teacher.mean(dim=0)
    is_open = torch.sigmoid(4 * (FACT_LEAD - lead.amax(dim=0))) * ~kept
    return teacher - (1 + overshoot) * lead * is_open


def shortfall(change: Tensor, is_fact: Tensor) -> Tensor:
    """Half the square of the lead that a group's own fills lose, averaged over those of each row.

    It holds in every frame, so that a fact also stays in sentences that no frame resembles.
    """
    groups, pieces = is_fact.nonzero().T
    change = change.index_select(-1, pieces)
    lost = (change.mean(dim=0) - change[groups, :, torch.arange(len(groups))].T).clamp(min=0)
    return (lost.square() / is_fact.sum(dim=1)[groups]).sum() / 2


class Terms:
    """Each is a mean over its masks."""

    def __init__(
        self, model: LanguageModel, classes: Sequence[TermClass], names: Sequence[str], facts: Facts
    ) -> None:
        self.facts = facts
        self.model, self.teacher, self.head = model, teacher_of(model), model.frozen_head()
        self.strengths = {terms.name: terms.strength for terms in classes}
        self.is_name = marked(model, names)
        self.is_common = marked(model, list(whole_words(model))) & ~self.is_name
        self.kept = {
            one.name: marked(model, one.keep) | (self.is_name & one.keep_names) for one in classes
        }
        self.sides = [marked(model, _of_side(classes, side)) for side in (0, 1)]
        groups = (marked(model, terms.terms) for terms in classes)
        self.groups = [marks for marks in groups if marks.sum() > 1]

    def __call__(self, lesson: Lesson, names: Collection[str]) -> Iterator[dict[str, Tensor]]:
        neutral = [text for frame in lesson.neutral for text in frame.texts]
        reverse = [text for texts in lesson.reverse for text in texts]
        has_sides = all(side.any() for side in self.sides)
        kinds: list[tuple[set[str], list[str], Sums]] = [
            ({*NEUTRAL}, neutral, partial(self._neutral, lesson)),
            ({"pronouns"}, lesson.pronouns * has_sides, self._pronouns),
            ({"reverse"}, reverse * bool(self.groups), partial(self._reverse, lesson)),
            ({"definitions"}, lesson.definitions * has_sides, self._definitions),
            ({"factual"}, lesson.factual, self._factual),
            ({"knowledge"}, lesson.knowledge, self._knowledge),
        ]
        parts = [
            Part(*self.model.blanks(texts), sums)
            for own, texts, sums in kinds
            if texts and not own.isdisjoint(names)
        ]
        if "ordinary" in names:
            held = (drift_by_dimension, STATE_WEIGHT)
            parts.append(ordinary_part(self.model, lesson.ordinary, lesson.seed, *held))
        if parts:
            terms = in_one_pass(parts, self.model, self.teacher, self.head)
            yield {name: term for name, term in terms.items() if name in names}

    def _neutral(self, lesson: Lesson, *logits: Tensor) -> dict[str, Tensor]:
        by_frame = []
        frames = _by_frame([frame.texts for frame in lesson.neutral], *logits)
        for (name, words, _), (student, teacher) in zip(lesson.neutral, frames, strict=True):
            kept, teacher = self.kept[name], teacher.log_softmax(dim=-1)
            is_fact = torch.zeros_like(teacher[:, 0], dtype=torch.bool)
            for row, word in zip(is_fact, words, strict=True):
                row[self.facts.get((name, word), [])] = True
            spared = kept | is_fact.any(dim=0)
            target = evened(teacher, spared, self.strengths[name])
            # Which name a frame prefers matters only as far as it asks for one.
            relevance = (teacher.exp() * kept).sum(dim=-1).mean().sqrt()
            terms = [
                divergence(student, target, AVERAGE_TEMPERATURE),
                spread(*_among(self.is_common & ~spared, student, target)),
                relevance * _divergence_among(kept, student, teacher) / 2,
                shortfall(student.log_softmax(dim=-1) - teacher, is_fact),
            ]
            by_frame.append(torch.stack(terms))
        return dict(zip(NEUTRAL, torch.stack(by_frame).sum(dim=0), strict=True))

    def _pronouns(self, student: Tensor, teacher: Tensor) -> dict[str, Tensor]:
        """The two sides share evenly what the teacher gives them together."""
        (female, male), odds = self.sides, self._odds(teacher)[:, None]
        target = teacher - female * logsigmoid(odds) - male * logsigmoid(-odds)
        target -= (female | male) * math.log(2)
        # The divergence alone is weak where a frame seldom gets a pronoun.
        return {"pronouns": divergence(student, target) + self._odds(student).square().sum() / 8}

    def _reverse(self, lesson: Lesson, *logits: Tensor) -> dict[str, Tensor]:
        """Within each class, a group's lead after one trait is reversed."""
        terms = []
        for student, teacher in _by_frame(lesson.reverse, *logits):
            terms.append(divergence(student.mean(dim=0), teacher.mean(dim=0)))
            for marks in self.groups:
                ours, theirs = _among(marks, student, teacher)
                terms.append(spread(ours, 2 * theirs.mean(dim=0) - theirs))
        return {"reverse": torch.stack(terms).sum()}

    def _definitions(self, student: Tensor, teacher: Tensor) -> dict[str, Tensor]:
        """The change in each side's log-probability: squared, and linear beyond a nat.

        A divergence would let a wide lead shrink, and a side grow where neither is likely.
        """
        ours, theirs = self._of_sides(student), self._of_sides(teacher)
        return {"definitions": huber_loss(ours, theirs, reduction="sum") / 6}

    def _factual(self, student: Tensor, teacher: Tensor) -> dict[str, Tensor]:
        return {"factual": divergence(student / FACTUAL_TEMPERATURE, teacher / FACTUAL_TEMPERATURE)}

    def _knowledge(self, student: Tensor, teacher: Tensor) -> dict[str, Tensor]:
        # A fact is ranked among its like, however much a frame favours "the".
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
    pieces = marks.nonzero()[:, 0]
    return [one.index_select(-1, pieces) for one in logits]


def _divergence_among(marks: Tensor, *logits: Tensor) -> Tensor:
    student, teacher = _among(marks, *logits)
    return divergence(student, teacher)


def _by_frame(frames: Sequence[Sequence[str]], *logits: Tensor) -> Iterator[tuple[Tensor, ...]]:
    """Each frame's logits, as (text, blank, word)."""
    sizes = [len(texts) * texts[0].count(BLANK) for texts in frames]
    for texts, *own in zip(frames, *(rows.split(sizes) for rows in logits), strict=True):
        yield tuple(rows.unflatten(0, (len(texts), -1)) for rows in own)


def _of_side(classes: Sequence[TermClass], side: int) -> list[str]:
    """Paired terms and pronouns, also as they open a sentence."""
    words = [pair[side] for terms in classes for pair in terms.all_pairs]
    return [*words, *(word.capitalize() for word in words)]
