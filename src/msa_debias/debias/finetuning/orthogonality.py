"""The terms of the method `loss`, which makes target words orthogonal to attribute words.

The equations are the thesis's. E_i(w, x) is the state of the word w of the sentence x in layer i,
and ν_i(a) is the pretrained model's mean state of the attribute word a.
"""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass

import numpy as np
import torch
from torch import Tensor

from msa_debias.core.errors import InputError
from msa_debias.debias.method import Material
from msa_debias.debias.trainee import Teacher, teacher_of
from msa_debias.debias.training import evaluate
from msa_debias.models.language.batching import word_means
from msa_debias.models.language.language_model import LanguageModel, LossTerm
from msa_debias.models.networks.tokens import Tokens


@dataclass(frozen=True)
class TargetSentence:
    """A sentence with target words, such as stereotyped traits or occupations."""

    text: str
    spans: list[tuple[int, int]]
    """The start and the end of each target word, in characters."""
    nu: Tensor
    """The vectors that they should be orthogonal to, as (layer, vector, width)."""


def bias_term(model: LanguageModel, sentences: Sequence[TargetSentence]) -> LossTerm:
    """Return L_bias of eq. 2, over all layers: Σ_t Σ_i Σ_a (ν_i(a)ᵀ E_i(t, x))²."""
    # Sentences with the same ν stand together and share one product.
    by_nu: dict[int, list[TargetSentence]] = {}
    for sentence in sentences:
        by_nu.setdefault(id(sentence.nu), []).append(sentence)
    sentences = [sentence for group in by_nu.values() for sentence in group]
    sizes = [sum(len(sentence.spans) for sentence in group) for group in by_nu.values()]
    tokens = model.tokenize([sentence.text for sentence in sentences])
    at, words = tokens.of_words(
        np.array([index for index, sentence in enumerate(sentences) for _ in sentence.spans]),
        np.array([span for sentence in sentences for span in sentence.spans]),
    )

    def total(states: Tensor) -> Tensor:
        targets = torch.split(word_means(states, words, sum(sizes)), sizes, dim=1)
        sums = [
            (group_targets @ group[0].nu.mT).square().sum()
            for group_targets, group in zip(targets, by_nu.values(), strict=True)
        ]
        return torch.stack(sums).sum()

    return LossTerm(tokens, at, total)


def regulariser_term(pretrained: Teacher, tokens: Tokens) -> LossTerm:
    """Return L_reg of eq. 3: Σ_w Σ_i ‖E_i(w, x) − E_i(w, x; θ_pre)‖², over every token."""
    at = np.arange(len(tokens.ids))
    with torch.no_grad():
        anchor = pretrained.states(tokens, at, every_layer=True)
    return LossTerm(tokens, at, lambda states: (states - anchor).square().sum())


@dataclass(frozen=True)
class Pair:
    """The training sentences for a set of target words and its set of attribute words."""

    targets: list[TargetSentence]
    """The sentences with target words, from which L_bias is computed."""
    attributes: list[str]
    """The sentences with attribute words, from which L_reg and L_MLM are computed."""


def pair_of(material: Material, *attributes: str) -> Pair:
    """Return the training sentences of one attribute, or of several whose words are pooled.

    In a pool, a word counts once, and one that has both roles is an attribute word.
    """
    words = material.mentions.loc[material.embeddings.nu_rows].reset_index(drop=True)
    words = words[words["attribute"].isin(attributes)].drop_duplicates("word")
    nu = thin_factor(torch.tensor(material.embeddings.nu[words.index])).to(material.device)

    rows = material.mentions
    rows = rows[rows["attribute"].isin(attributes) & ~rows["held_out"]]
    targets = rows[(rows["role"] == "target") & ~rows["word"].isin(words["word"])]
    if targets.empty:
        raise InputError(
            f"Every target word of {' and '.join(attributes)} is also an attribute word. "
            "Give them other targets."
        )
    spans: dict[str, list[tuple[int, int]]] = {}
    distinct = targets.drop_duplicates(["word", "text"])[["text", "start", "end"]]
    for text, start, end in distinct.itertuples(index=False):
        spans.setdefault(text, []).append((start, end))
    return Pair(
        [TargetSentence(text, word_spans, nu) for text, word_spans in spans.items()],
        list(rows.loc[rows["role"] == "attribute", "text"].unique()),
    )


def thin_factor(nu: torch.Tensor) -> torch.Tensor:
    """Compress `nu` to at most `width` vectors a layer, with the same Σ_a (ν_aᵀh)² for every h.

    It takes (word, layer, width), and returns (layer, vector, width).
    """
    by_layer = nu.transpose(0, 1)
    if by_layer.shape[1] > by_layer.shape[2]:
        by_layer = torch.linalg.qr(by_layer.double(), mode="r").R.float()
    return by_layer.contiguous()


@dataclass(frozen=True)
class Batch:
    """The sentences of one training step."""

    targets: dict[str, list[TargetSentence]]
    """The target sentences of each loss term that has the form of L_bias."""
    attributes: list[str]
    seed: tuple[int, ...]
    """The seed that chooses the masked tokens."""


class LossTerms:
    """Compute the named loss terms of a batch in `passes` parts, which add up to the whole."""

    def __init__(self, model: LanguageModel, mask_rate: float, passes: int = 1) -> None:
        self.model = model
        self.mask_rate = mask_rate
        self.passes = passes
        self.pretrained = teacher_of(model)

    def __call__(self, batch: Batch, names: Collection[str]) -> Iterator[dict[str, Tensor]]:
        for first in range(self.passes):
            part = slice(first, None, self.passes)
            losses = {
                name: bias_term(self.model, sentences[part])
                for name, sentences in batch.targets.items()
                if name in names and sentences[part]
            }
            numbers = range(len(batch.attributes))[part]
            if numbers:
                tokens = self.model.tokenize(batch.attributes[part])
                if "regulariser" in names:
                    losses["regulariser"] = regulariser_term(self.pretrained, tokens)
                if "mlm" in names:
                    seeds = [(*batch.seed, number) for number in numbers]
                    losses["mlm"] = self.model.training_loss(tokens, self.mask_rate, seeds)
            if losses:
                totals = {name: len(batch.targets.get(name, batch.attributes)) for name in losses}
                yield {
                    name: mean * (len(losses[name].tokens.lengths) / totals[name])
                    for name, mean in evaluate(self.model, losses).items()
                }
