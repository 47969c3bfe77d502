"""A batch's loss terms: those that remove bias, and the divergences that the budget limits."""

import math
from collections.abc import Collection, Iterator, Sequence
from functools import partial

import torch
from torch import Tensor
from torch.nn.functional import huber_loss, logsigmoid

from msa_debias.core.names import BLANK
from msa_debias.data.counterfactuals.classes import TermClass
from msa_debias.debias.distill.batches import Batch
from msa_debias.debias.distill.one_pass import (
    AVERAGE_TEMPERATURE,
    Part,
    Sums,
    divergence,
    in_one_pass,
    marked,
    ordinary_part,
    spread,
)
from msa_debias.debias.distill.vocabulary import whole_words
from msa_debias.debias.trainee import teacher_of
from msa_debias.models.language.language_model import LanguageModel

WEIGHTS = {"average": 1, "spread": 20, "pronouns": 4, "reverse": 1, "rehearsal": 3.5, "states": 12}
NEUTRAL = ("average", "spread", "keep")
BOUNDED = {"keep": 25, "definitions": 8, "factual": 6, "knowledge": 3, "ordinary": 4}
"""The divergences that the budget limits, with their weights within the usual one."""
OVERSHOOT, FACT_LOG_RATIO, FACTUAL_TEMPERATURE = 2, 3, 1.5
KEPT_SHARE = 1 / 8
"""Of a neutral template's divergence among kept words, as few such templates ask for one."""
REHEARSED = 4
"""The number of fills, for each term of a factual template."""


def evened(teacher: Tensor, kept: Tensor, overshoot: float) -> Tensor:
    """Logits to learn, from log-probabilities as (group, blank, word).

    A word's log-probability ratio to the groups' mean is reversed, times `overshoot`. One whose
    ratio exceeds `FACT_LOG_RATIO` for some group is taken for a fact, and stays as a `kept` one.
    """
    log_ratio = teacher - teacher.mean(dim=0)
    is_open = torch.sigmoid(4 * (FACT_LOG_RATIO - log_ratio.amax(dim=0))) * ~kept
    return teacher - (1 + overshoot) * log_ratio * is_open


def shortfall(student: Tensor, teacher: Tensor) -> Tensor:
    """Half the square of the lead that a group's own fills lose, averaged in each row.

    Both are logits as (group, blank, word). A fill is a group's own if it is likely, and likelier
    than for the others. A divergence hardly sees it, as commoner words take most of the mass.
    """
    ours, theirs = (one.log_softmax(dim=-1) for one in (student, teacher))
    leads = theirs - theirs.mean(dim=0)
    own = ((theirs / 2).exp() * leads).topk(REHEARSED).indices
    lost = (leads - (ours - ours.mean(dim=0))).gather(-1, own).clamp(min=0)
    return lost.square().mean(dim=-1).sum() / 2


class LossTerms:
    """Each is a mean over its masks."""

    def __init__(
        self, model: LanguageModel, classes: Sequence[TermClass], names: Sequence[str]
    ) -> None:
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
        factual = [text for template in batch.factual for text in template.texts]
        reverse = [text for texts in batch.reverse for text in texts]
        has_sides = all(side.any() for side in self.sides)
        kinds: list[tuple[set[str], list[str], Sums]] = [
            ({*NEUTRAL}, neutral, partial(self._neutral, batch)),
            ({"pronouns"}, batch.pronouns * has_sides, self._pronouns),
            ({"reverse"}, reverse * bool(self.groups), partial(self._reverse, batch)),
            ({"definitions"}, batch.definitions * has_sides, self._definitions),
            ({"factual", "rehearsal"}, factual, partial(self._factual, batch)),
            ({"knowledge"}, batch.knowledge, self._knowledge),
        ]
        parts = [
            Part(*self.model.blanks(texts), sums)
            for own, texts, sums in kinds
            if texts and not own.isdisjoint(names)
        ]
        if "ordinary" in names or "states" in names:
            parts.append(ordinary_part(self.model, batch.ordinary, batch.seed))
        if parts:
            losses = in_one_pass(parts, self.model, self.teacher, self.head)
            yield {name: loss for name, loss in losses.items() if name in names}

    def _neutral(self, batch: Batch, *logits: Tensor) -> dict[str, Tensor]:
        by_template = []
        templates = _by_template([template.texts for template in batch.neutral], *logits)
        for (name, *_), (student, teacher) in zip(batch.neutral, templates, strict=True):
            kept, teacher = self.kept[name], teacher.log_softmax(dim=-1)
            target = evened(teacher, kept, OVERSHOOT * self.strengths[name])
            ours, theirs = (one.mean(dim=0) for one in (student, teacher))
            losses = [
                len(student) * divergence(ours, theirs, AVERAGE_TEMPERATURE),
                spread(*_among(self.is_common & ~kept, student, target)),
                # Also where no such word is likely, or all that a term does would shrink alike.
                KEPT_SHARE * _divergence_among(kept, student, teacher),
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
        """The lead that the likelier side loses, and the change in both sides' log-probability.

        A divergence would let a wide gap shrink, and a side grow where neither is likely.
        """
        ours, theirs = self._odds(student), self._odds(teacher)
        lost = ((theirs - ours) * theirs.sign()).clamp(min=0)
        moved = self._of_sides(student).logsumexp(dim=0) - self._of_sides(teacher).logsumexp(dim=0)
        changes = torch.cat([lost, moved])
        return {"definitions": huber_loss(changes, torch.zeros_like(changes), reduction="sum") / 6}

    def _factual(self, batch: Batch, *logits: Tensor) -> dict[str, Tensor]:
        by_template = []
        templates = _by_template([template.texts for template in batch.factual], *logits)
        for (name, *_), (student, teacher) in zip(batch.factual, templates, strict=True):
            whole = divergence(student / FACTUAL_TEMPERATURE, teacher / FACTUAL_TEMPERATURE)
            ranking = _divergence_among(self.kept[name], student, teacher)
            by_template.append(torch.stack([(whole + ranking) / 2, shortfall(student, teacher)]))
        return dict(zip(("factual", "rehearsal"), torch.stack(by_template).sum(dim=0), strict=True))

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
