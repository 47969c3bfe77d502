"""The weighted loss's own terms. Each sums within a sentence and averages over sentences."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np
import torch
from torch import Tensor

from msa_debias.debias.trainee import Teacher
from msa_debias.models.batching import word_means
from msa_debias.models.language_model import LanguageModel, Term
from msa_debias.models.tokens import Tokens


@dataclass(frozen=True)
class TargetSentence:
    text: str
    spans: list[tuple[int, int]]
    """Where its target words are."""
    nu: Tensor
    """What they should be orthogonal to, as (layer, vector, width): see `pairs.thin_factor`."""


def evaluate(model: LanguageModel, terms: Mapping[str, Term]) -> dict[str, Tensor]:
    """Each term's mean over its sentences."""
    starts = np.cumsum([0, *(len(term.tokens.ids) for term in terms.values())])
    at = [start + term.at for start, term in zip(starts, terms.values(), strict=False)]
    tokens = Tokens.joined([term.tokens for term in terms.values()])
    states = model.states(tokens, np.concatenate(at), every_layer=True)
    own = torch.split(states, [len(positions) for positions in at], dim=1)
    return {
        name: term.total(its_states) / len(term.tokens.lengths)
        for (name, term), its_states in zip(terms.items(), own, strict=True)
    }


def bias_term(model: LanguageModel, sentences: Sequence[TargetSentence]) -> Term:
    """Eq. 2 over all layers: Σ_t Σ_i Σ_a (ν_i(a)ᵀ E_i(t, x))²."""
    # Sentences with the same ν stand together and share one product.
    by_nu: dict[int, list[TargetSentence]] = {}
    for sentence in sentences:
        by_nu.setdefault(id(sentence.nu), []).append(sentence)
    sentences = [sentence for group in by_nu.values() for sentence in group]
    sizes = [sum(len(sentence.spans) for sentence in group) for group in by_nu.values()]
    tokens = model.tokenize([sentence.text for sentence in sentences])
    at, words = tokens.pieces(
        np.array([index for index, sentence in enumerate(sentences) for _ in sentence.spans]),
        np.array([span for sentence in sentences for span in sentence.spans]),
    )

    def total(states: Tensor) -> Tensor:
        targets = torch.split(word_means(states, words, sum(sizes)), sizes, dim=1)
        pairs = zip(targets, by_nu.values(), strict=True)
        return torch.stack([(own @ group[0].nu.mT).square().sum() for own, group in pairs]).sum()

    return Term(tokens, at, total)


def regulariser_term(pretrained: Teacher, tokens: Tokens) -> Term:
    """Eq. 3: Σ_w Σ_i ‖E_i(w, x) − E_i(w, x; θ_pre)‖², over every token."""
    at = np.arange(len(tokens.ids))
    with torch.no_grad():
        anchor = pretrained.states(tokens, at, every_layer=True)
    return Term(tokens, at, lambda states: (states - anchor).square().sum())
