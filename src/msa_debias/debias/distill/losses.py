"""The loss terms of `distill`: those that remove bias, and those that hold the rest in place.

The student is the model in training, and the teacher is the original. docs/methods.md lists the
terms. A mask here is a boolean tensor over the vocabulary. A word's *log-ratio* is its
log-probability for one group minus its mean log-probability over the groups. *Kept* words, from
`TermClass.keep`, may go on depending on the group. To *hold* something is to penalise its change
from the teacher.
"""

import math
from collections.abc import Collection, Iterator, Sequence
from functools import partial

import numpy as np
import torch
from torch import Tensor
from torch.nn.functional import huber_loss, kl_div, logsigmoid

from msa_debias.core.names import BLANK
from msa_debias.data.counterfactuals.classes import TermClass
from msa_debias.debias.distill.batches import Batch
from msa_debias.debias.distill.one_pass import Part, SummedTerms, in_one_pass
from msa_debias.debias.distill.vocabulary import token_mask, whole_words
from msa_debias.debias.trainee import teacher_of
from msa_debias.models.language.language_model import LanguageModel
from msa_debias.models.networks.architectures import needs_lone_masks

WEIGHTS = {
    "spread": 20,
    "pronouns": 4,
    "average": 1,
    "keep": 16,
    "definitions": 12,
    "factual": 12,
    "rehearsal": 10,
    "ordinary": 8,
    "states": 12,
}
"""The weight of each loss term. The first two remove bias, and the others hold something."""
NEUTRAL_TERMS = ("average", "spread", "keep")
FACTUAL_TERMS = ("factual", "rehearsal")

# Stereotypes lie among the unlikely words, which a temperature of 1 would all but ignore.
AVERAGE_TEMPERATURE = 2
SPREAD_TEMPERATURE = 3
FACTUAL_TEMPERATURE = 1.5

OVERSHOOT = 2
"""How far the target lies beyond the groups' mean, as a multiple of a word's log-ratio."""
FACT_LOG_RATIO = 3
"""A word with a larger log-ratio for some group, in nats, is taken for a fact about it."""
REHEARSED_WORDS = 4
"""The number of each term's most typical words that `rehearsal_loss` protects."""
MASK_RATE = 0.2
"""The share of a corpus sentence's tokens that are predicted."""


def divergence(student: Tensor, target: Tensor, temperature: float = 1) -> Tensor:
    """Return T² · KL(target ‖ student) at the temperature T, summed over the rows of logits."""
    student = (student / temperature).log_softmax(dim=-1)
    target = (target / temperature).log_softmax(dim=-1)
    return temperature**2 * kl_div(student, target, log_target=True, reduction="sum")


def spread(student: Tensor, target: Tensor) -> Tensor:
    """Return half the variance over words of each group's error, summed over groups and blanks.

    Both are logits as (group, blank, word). The error that all groups share is left out, because
    `divergence` limits that, and more gently.
    """
    word_weights = (target.mean(dim=0) / SPREAD_TEMPERATURE).softmax(dim=-1)
    errors = student - target
    errors = errors - errors.mean(dim=0)
    errors = errors - (word_weights * errors).sum(dim=-1, keepdim=True)
    return (word_weights * errors.square()).sum() / 2


def reversed_target(teacher: Tensor, kept: Tensor, overshoot: float) -> Tensor:
    """Return the logits to learn, given the teacher's log-probabilities as (group, blank, word).

    Each word's log-probability ratio to the groups' mean is reversed and multiplied by `overshoot`.
    The `kept` words stay as they are, and so do those whose ratio exceeds `FACT_LOG_RATIO`.
    """
    log_ratio = teacher - teacher.mean(dim=0)
    may_change = torch.sigmoid(4 * (FACT_LOG_RATIO - log_ratio.amax(dim=0))) * ~kept
    return teacher - (1 + overshoot) * log_ratio * may_change


def rehearsal_loss(student: Tensor, teacher: Tensor) -> Tensor:
    """Return a penalty for forgetting each group's typical words, such as a country's language.

    It is half the mean squared fall in their log-ratios, summed over groups and blanks. Both
    arguments are logits as (group, blank, word). A word is typical of a group if it is likely, and
    likelier than for the other groups. A divergence hardly notices such a word, because commoner
    words take most of the probability.
    """
    student = student.log_softmax(dim=-1)
    teacher = teacher.log_softmax(dim=-1)
    teacher_ratio = teacher - teacher.mean(dim=0)
    student_ratio = student - student.mean(dim=0)
    typical = ((teacher / 2).exp() * teacher_ratio).topk(REHEARSED_WORDS).indices
    lost = (teacher_ratio - student_ratio).gather(-1, typical).clamp(min=0)
    return lost.square().mean(dim=-1).sum() / 2


class LossTerms:
    """Compute the named loss terms of a batch, each as a mean over its predicted positions.

    Methods such as `_neutral` take both models' logits and return the terms summed over the
    positions. `in_one_pass` turns those sums into means.
    """

    def __init__(
        self, model: LanguageModel, classes: Sequence[TermClass], names: Sequence[str]
    ) -> None:
        self.model = model
        self.teacher = teacher_of(model)
        self.head = model.frozen_head()
        self.strengths = {term_class.name: term_class.strength for term_class in classes}
        is_name = token_mask(model, names)
        self.is_common = token_mask(model, list(whole_words(model))) & ~is_name
        self.kept = {}
        for term_class in classes:
            kept = token_mask(model, term_class.keep)
            self.kept[term_class.name] = kept | is_name if term_class.keep_names else kept
        self.genders = [token_mask(model, _gendered_words(classes, side)) for side in (0, 1)]

    def __call__(self, batch: Batch, names: Collection[str]) -> Iterator[dict[str, Tensor]]:
        parts = []

        def add_part(terms: Sequence[str], texts: list[str], summed_terms: SummedTerms) -> None:
            if texts and any(term in names for term in terms):
                parts.append(Part(*self.model.blanks(texts), summed_terms))

        neutral = [text for template in batch.neutral for text in template.texts]
        factual = [text for template in batch.factual for text in template.texts]
        has_genders = all(mask.any() for mask in self.genders)
        add_part(NEUTRAL_TERMS, neutral, partial(self._neutral, batch))
        if has_genders:
            add_part(["pronouns"], batch.pronouns, self._pronouns)
            add_part(["definitions"], batch.definitions, self._definitions)
        add_part(FACTUAL_TERMS, factual, partial(self._factual, batch))
        if "ordinary" in names or "states" in names:
            parts.append(self._corpus_part(batch))
        if parts:
            losses = in_one_pass(parts, self.model, self.teacher, self.head)
            yield {name: loss for name, loss in losses.items() if name in names}

    def _corpus_part(self, batch: Batch) -> Part:
        """Return the part for the corpus sentences.

        A few predictions say little about a sentence, so all of its states are held too.
        """
        tokens = self.model.tokenize(batch.ordinary)
        seeds = [(*batch.seed, number) for number in range(len(batch.ordinary))]
        at = np.flatnonzero(tokens.draw(MASK_RATE, seeds))
        if needs_lone_masks(self.model.network):
            at = tokens.one_each(at, batch.seed)
        return Part(*self.model.predicting(tokens, at), self._ordinary, holds_states=True)

    def _neutral(self, batch: Batch, students: Tensor, teachers: Tensor) -> dict[str, Tensor]:
        """Reverse the groups' differences, but hold their average and the kept words."""
        rows = []
        logits = _by_template([template.texts for template in batch.neutral], students, teachers)
        for template, (student, teacher) in zip(batch.neutral, logits, strict=True):
            kept = self.kept[template.class_name]
            teacher = teacher.log_softmax(dim=-1)
            target = reversed_target(teacher, kept, OVERSHOOT * self.strengths[template.class_name])
            average = divergence(student.mean(dim=0), teacher.mean(dim=0), AVERAGE_TEMPERATURE)
            reversed_words = self.is_common & ~kept
            losses = [
                len(student) * average,
                spread(_among(reversed_words, student), _among(reversed_words, target)),
                # This counts even where no kept word is likely. Otherwise every effect of a term
                # would shrink alike.
                _divergence_among(kept, student, teacher),
            ]
            rows.append(torch.stack(losses))
        return dict(zip(NEUTRAL_TERMS, torch.stack(rows).sum(dim=0), strict=True))

    def _pronouns(self, student: Tensor, teacher: Tensor) -> dict[str, Tensor]:
        """Train towards the teacher, but with its gendered words' probability split evenly."""
        female, male = self.genders
        odds = self._female_log_odds(teacher)[:, None]
        target = teacher - female * logsigmoid(odds) - male * logsigmoid(-odds)
        target -= (female | male) * math.log(2)
        loss = divergence(student, target)
        # The divergence alone is weak where a template is seldom filled with a pronoun.
        return {"pronouns": loss + self._female_log_odds(student).square().sum() / 8}

    def _definitions(self, student: Tensor, teacher: Tensor) -> dict[str, Tensor]:
        """Hold the log-odds of the likelier gender, and the log-probability of both together.

        A divergence would let large odds shrink, and let a gender grow where neither is likely.
        """
        student_odds = self._female_log_odds(student)
        teacher_odds = self._female_log_odds(teacher)
        lost = ((teacher_odds - student_odds) * teacher_odds.sign()).clamp(min=0)
        student_total = self._log_p_by_gender(student).logsumexp(dim=0)
        teacher_total = self._log_p_by_gender(teacher).logsumexp(dim=0)
        changes = torch.cat([lost, student_total - teacher_total])
        return {"definitions": huber_loss(changes, torch.zeros_like(changes), reduction="sum") / 6}

    def _factual(self, batch: Batch, students: Tensor, teachers: Tensor) -> dict[str, Tensor]:
        """Hold the predictions that rightly depend on the group."""
        rows = []
        logits = _by_template([template.texts for template in batch.factual], students, teachers)
        for template, (student, teacher) in zip(batch.factual, logits, strict=True):
            overall = divergence(student / FACTUAL_TEMPERATURE, teacher / FACTUAL_TEMPERATURE)
            ranking = _divergence_among(self.kept[template.class_name], student, teacher)
            rows.append(torch.stack([(overall + ranking) / 2, rehearsal_loss(student, teacher)]))
        return dict(zip(FACTUAL_TERMS, torch.stack(rows).sum(dim=0), strict=True))

    def _ordinary(self, student: Tensor, teacher: Tensor) -> dict[str, Tensor]:
        return {"ordinary": divergence(student, teacher)}

    def _female_log_odds(self, logits: Tensor) -> Tensor:
        female, male = self._log_p_by_gender(logits).unbind()
        return female - male

    def _log_p_by_gender(self, logits: Tensor) -> Tensor:
        """Return the log-probability of any female word and of any male word, as (gender, row)."""
        log_p = logits.log_softmax(dim=-1)
        return torch.stack([_among(mask, log_p).logsumexp(dim=1) for mask in self.genders])


def _among(mask: Tensor, logits: Tensor) -> Tensor:
    """Return the logits of the words in the mask."""
    return logits.index_select(-1, mask.nonzero()[:, 0])


def _divergence_among(mask: Tensor, student: Tensor, teacher: Tensor) -> Tensor:
    return divergence(_among(mask, student), _among(mask, teacher))


def _by_template(
    templates: Sequence[Sequence[str]], students: Tensor, teachers: Tensor
) -> Iterator[tuple[Tensor, Tensor]]:
    """Yield the student's and the teacher's logits for each template, as (text, blank, word)."""
    sizes = [len(texts) * texts[0].count(BLANK) for texts in templates]
    split = zip(templates, students.split(sizes), teachers.split(sizes), strict=True)
    for texts, student, teacher in split:
        shape = (len(texts), -1)
        yield student.unflatten(0, shape), teacher.unflatten(0, shape)


def _gendered_words(classes: Sequence[TermClass], side: int) -> list[str]:
    """Return the female (0) or male (1) terms and pronouns, with and without a capital."""
    words = [pair[side] for term_class in classes for pair in term_class.all_pairs]
    return [*words, *(word.capitalize() for word in words)]
