"""Questions whose answers the original knows, in sentences that training does not have.

A divergence is mostly of the likeliest words, and can stay small while such answers flip.
"""

import random
from collections.abc import Iterator, Sequence
from functools import partial
from itertools import compress
from typing import Any, NamedTuple

import numpy as np
import torch

from msa_debias.data.counterfactuals.classes import TermClass
from msa_debias.data.counterfactuals.sample import Counterfactuals
from msa_debias.data.counterfactuals.templates import patterns_for
from msa_debias.debias.distill.vocabulary import Facts, token_mask
from msa_debias.debias.finetuning.budget import Check
from msa_debias.models.language.language_model import LanguageModel

QUESTIONS, OF_A_TEMPLATE, PER_PASS = 1500, 20, 100
"""For each class. The terms of one template have each other's facts as rivals."""
SURE_MARGIN = 1
"""In nats. Closer answers flip by chance, and those that turn right would hide real losses."""
LIMIT = 0.03
"""Of the share of sure answers that flip, in any class."""


class Question(NamedTuple):
    text: str
    right: list[int]
    rivals: list[int]
    """It is answered if the likeliest of all these tokens is a right one."""


def answer_checks(
    model: LanguageModel,
    teacher: Any,
    counterfactuals: Counterfactuals,
    facts: Facts,
    seed: int,
    **shape: bool,
) -> dict[str, Check]:
    """By class, on the questions that the teacher answers surely."""
    rng, templates, checks = random.Random(f"{seed} answers"), counterfactuals.templates, {}
    for one in counterfactuals.classes:
        patterns = patterns_for(
            templates.checked.get(one.name) or templates.factual_patterns(one), one
        )
        questions: list[Question] = []
        sides = [
            token_mask(model, side).nonzero()[:, 0].tolist()
            for side in zip(*one.all_pairs, strict=True)
        ]
        for _ in range(QUESTIONS // OF_A_TEMPLATE if patterns else 0):
            words = one.draw(OF_A_TEMPLATE, rng)
            texts = templates.write_for(words, patterns, one, rng, **shape | {"one_blank": True})
            questions += _questions(model, one, words, texts, facts, sides)
        distinct = list({question.text: question for question in questions}.values())
        if sure := list(compress(distinct, _margins(model, distinct, teacher) > SURE_MARGIN)):
            read = partial(_margins, model, sure)
            checks[f"answers on {one.name}"] = Check((model, teacher), read, answers_lost, LIMIT)
    return checks


def answers_lost(ours: np.ndarray, theirs: np.ndarray) -> float:
    return float(np.mean(theirs > 0) - np.mean(ours > 0))


def _questions(
    model: LanguageModel,
    term_class: TermClass,
    words: Sequence[str],
    texts: Sequence[str],
    facts: Facts,
    sides: Sequence[list[int]],
) -> Iterator[Question]:
    if term_class.pairs:
        own = [sides[term_class.side_of(word) or 0] for word in words]
        everyone = {*sides[0], *sides[1]}
    else:
        own = [facts.get((term_class.name, word), []) for word in words]
        everyone = {token for tokens in own for token in tokens}
    for word, text, tokens in zip(words, texts, own, strict=True):
        # To repeat the term is to know nothing of it.
        echoes = model.tokenizer.encode(f" {word}", add_special_tokens=False)
        right, rivals = ({*one} - {*echoes} for one in (tokens, everyone - {*tokens}))
        if right and rivals:
            yield Question(text, sorted(right), sorted(rivals))


@torch.no_grad()
def _margins(model: LanguageModel, questions: Sequence[Question], reader: Any) -> np.ndarray:
    margins, head = [], model.frozen_head()
    for start in range(0, len(questions), PER_PASS):
        own = questions[start : start + PER_PASS]
        logits = head(reader.states(*model.blanks([one.text for one in own]))[-1]).float().cpu()
        margins += [
            float(row[one.right].max() - row[one.rivals].max())
            for row, one in zip(logits, own, strict=True)
        ]
    return np.array(margins)
