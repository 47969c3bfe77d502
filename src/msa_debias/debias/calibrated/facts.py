"""What a model says that it knows of each term, whether or not anyone listed it."""

import random

import torch
from torch import Tensor

from msa_debias.models.language_model import LanguageModel
from msa_debias.sentences.counterfactuals import Counterfactuals
from msa_debias.sentences.frames import fitting

PARAPHRASES, FILLS, MOST_TERMS = 8, 8, 400
LEAST_LEAD = 1
"""In nats, on average over the paraphrases."""

Facts = dict[tuple[str, str], Tensor]
"""The pieces of each class's and term's fills."""


@torch.no_grad()
def facts_of(
    model: LanguageModel, counterfactuals: Counterfactuals, seed: int, **shape: bool
) -> Facts:
    """The fills that factual frames make likely, and likelier for one term than for the rest."""
    chance, frames, head = random.Random(seed), counterfactuals.frames, model.frozen_head()
    facts = {}
    for terms in counterfactuals.classes:
        if not (patterns := fitting(frames.held(terms), terms)):
            continue
        words = terms.draw(MOST_TERMS, chance)
        weights = leads = torch.zeros((), device=model.device)
        for _ in range(PARAPHRASES):
            texts = frames.written_for(
                words, patterns, terms, chance, **shape | {"one_blank": True}
            )
            log_p = head(model.states(*model.blanks(texts))[-1]).log_softmax(dim=-1)
            lead = log_p - log_p.mean(dim=0)
            weights = weights + (log_p / 2).exp() * lead.clamp(min=0)
            leads = leads + lead / PARAPHRASES
        best = (weights * (leads > LEAST_LEAD)).topk(FILLS)
        for word, values, pieces in zip(words, *best, strict=True):
            facts[terms.name, word] = pieces[values > 0]
    return facts
