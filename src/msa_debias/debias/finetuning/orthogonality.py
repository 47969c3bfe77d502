"""The orthogonality loss: its pairs of word sets, its batches and its terms."""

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
    text: str
    spans: list[tuple[int, int]]
    """Where its target words are."""
    nu: Tensor
    """What they should be orthogonal to, as (layer, vector, width): see `thin_factor`."""


def bias_term(model: LanguageModel, sentences: Sequence[TargetSentence]) -> LossTerm:
    """Eq. 2 over all layers: Σ_t Σ_i Σ_a (ν_i(a)ᵀ E_i(t, x))²."""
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
        pairs = zip(targets, by_nu.values(), strict=True)
        return torch.stack([(own @ group[0].nu.mT).square().sum() for own, group in pairs]).sum()

    return LossTerm(tokens, at, total)


def regulariser_term(pretrained: Teacher, tokens: Tokens) -> LossTerm:
    """Eq. 3: Σ_w Σ_i ‖E_i(w, x) − E_i(w, x; θ_pre)‖², over every token."""
    at = np.arange(len(tokens.ids))
    with torch.no_grad():
        anchor = pretrained.states(tokens, at, every_layer=True)
    return LossTerm(tokens, at, lambda states: (states - anchor).square().sum())


@dataclass(frozen=True)
class Pair:
    """The sentences of one pair, without the held-out ones."""

    targets: list[TargetSentence]
    """T_c, for L_bias."""
    attributes: list[str]
    """A_c, for L_reg and L_MLM."""


def pair_of(material: Material, *attributes: str) -> Pair:
    """One attribute's pair, or several attributes' words pooled into one.

    In a pool, a word counts once, and one that has both roles is an attribute word.
    """
    owners = material.mentions.loc[material.embeddings.nu_rows].reset_index(drop=True)
    owners = owners[owners["attribute"].isin(attributes)].drop_duplicates("word")
    nu = thin_factor(torch.tensor(material.embeddings.nu[owners.index])).to(material.device)

    rows = material.mentions
    rows = rows[rows["attribute"].isin(attributes) & ~rows["held_out"]]
    targets = rows[(rows["role"] == "target") & ~rows["word"].isin(owners["word"])]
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
        [TargetSentence(text, places, nu) for text, places in spans.items()],
        list(rows.loc[rows["role"] == "attribute", "text"].unique()),
    )


def thin_factor(nu: torch.Tensor) -> torch.Tensor:
    """From (word, layer, width), at most `width` vectors a layer with the same Σ_a (ν_aᵀh)²."""
    by_layer = nu.transpose(0, 1)
    if by_layer.shape[1] > by_layer.shape[2]:
        by_layer = torch.linalg.qr(by_layer.double(), mode="r").R.float()
    return by_layer.contiguous()


@dataclass(frozen=True)
class Batch:
    targets: dict[str, list[TargetSentence]]
    """For each term that has the form of L_bias."""
    attributes: list[str]
    seed: tuple[int, ...]
    """Of its masks."""


class LossTerms:
    """A batch's terms, in `passes` parts that add up to them."""

    def __init__(self, model: LanguageModel, mask_rate: float, passes: int = 1) -> None:
        self.model, self.mask_rate, self.passes = model, mask_rate, passes
        self.pretrained = teacher_of(model)

    def __call__(self, batch: Batch, names: Collection[str]) -> Iterator[dict[str, Tensor]]:
        for first in range(self.passes):
            part = slice(first, None, self.passes)
            losses = {
                name: bias_term(self.model, sentences[part])
                for name, sentences in batch.targets.items()
                if name in names and sentences[part]
            }
            if numbers := range(len(batch.attributes))[part]:
                tokens = self.model.tokenize(batch.attributes[part])
                if "regulariser" in names:
                    losses["regulariser"] = regulariser_term(self.pretrained, tokens)
                if "mlm" in names:
                    seeds = [(*batch.seed, number) for number in numbers]
                    losses["mlm"] = self.model.training_loss(tokens, self.mask_rate, seeds)
            if losses:
                whole = {name: len(batch.targets.get(name, batch.attributes)) for name in losses}
                yield {
                    name: mean * (len(losses[name].tokens.lengths) / whole[name])
                    for name, mean in evaluate(self.model, losses).items()
                }
