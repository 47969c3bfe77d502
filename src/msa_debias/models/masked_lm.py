"""A masked language model split into its encoder and its head, whatever its architecture."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from torch import Tensor

from msa_debias.core.names import BLANK, MASKED
from msa_debias.models import encoders
from msa_debias.models.architectures import (
    Parts,
    in_turn,
    needs_lone_masks,
    parts_of,
)
from msa_debias.models.blanks import filled
from msa_debias.models.language_model import LanguageModel, Term
from msa_debias.models.pretrained import is_spread
from msa_debias.models.tokens import Tokens


@dataclass(frozen=True)
class MaskedLM(LanguageModel):
    FAMILY = MASKED

    def _fault(self) -> str | None:
        if self.tokenizer.mask_token is None:
            return "has no tokenizer with a mask token. Save the model's own into the same folder."
        if self.parts is None and not self._splits_in_two(self.head):
            return (
                f"is a {self.network.config.model_type} model, which is not an encoder with one "
                "state for each token and a head on top. Use another model."
            )
        return None

    @cached_property
    def parts(self) -> Parts | None:
        return None if is_spread(self.network) else parts_of(self.network)

    @property
    def needs_lone_masks(self) -> bool:
        return needs_lone_masks(self.network)

    def _layers(self, tokens: Tokens, at: np.ndarray, *, every_layer: bool) -> list[Tensor]:
        # Only the network's own `forward` has its dropout.
        if self.parts is None or self.network.training:
            return encoders.by_length(self.network, tokens, at, every_layer=every_layer)
        return encoders.packed(self.network, self.parts, tokens, at, every_layer=every_layer)

    def head(self, states: Tensor) -> Tensor:
        if self.parts is None:
            return super().head(states)
        return in_turn(self.parts.head, states.to(self.network.dtype)).float()

    def predicting(self, tokens: Tokens, at: np.ndarray) -> tuple[Tokens, np.ndarray]:
        return tokens.with_id(self.tokenizer.mask_token_id, at), at

    def blanks(self, texts: Sequence[str]) -> tuple[Tokens, np.ndarray]:
        sentences = filled(self, [(text, BLANK) for text in texts])
        masked = [one.masked(self.tokenizer.mask_token_id) for one in sentences]
        tokens = Tokens.of_ids([ids for ids, _ in masked])
        at = [
            start + at for start, (_, own) in zip(tokens.starts, masked, strict=True) for at in own
        ]
        return tokens, np.array(at)

    def training_loss(self, tokens: Tokens, rate: float, seeds: Sequence[Sequence[int]]) -> Term:
        masked = tokens.draw(rate, seeds)
        if not self.needs_lone_masks:
            return mlm_term(self, tokens, masked)
        # One of a sentence's masks stands for them all. Its own seed chooses it, in any batch.
        counts = np.bincount(tokens.sentence_of, masked).astype(int)
        picks = [
            np.random.default_rng([*seed, 1]).integers(max(count, 1))
            for seed, count in zip(seeds, counts, strict=True)
        ]
        at = np.flatnonzero(masked)[(np.cumsum(counts) - counts + picks)[counts > 0]]
        return mlm_term(self, tokens, np.isin(np.arange(len(masked)), at), counts[counts > 0])


def mlm_term(
    model: MaskedLM, tokens: Tokens, masked: np.ndarray, weights: np.ndarray | None = None
) -> Term:
    """The cross-entropy of the tokens that `masked` marks."""
    return Term(
        tokens.with_id(model.tokenizer.mask_token_id, masked),
        np.flatnonzero(masked),
        lambda states: model.cross_entropy(states[-1], tokens.ids[masked], weights),
    )
