"""What a family of language models offers: an encoder, a head and a training loss."""

import hashlib
from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, ClassVar, Self

import numpy as np
import torch
from torch import Tensor
from torch.nn.functional import cross_entropy
from torch.utils.checkpoint import checkpoint

from msa_debias.core.eraser import Eraser
from msa_debias.core.errors import InputError
from msa_debias.core.files import StrPath, atomic
from msa_debias.models.tokens import Tokens

STATES_PER_HEAD_PASS = 256


@dataclass(frozen=True)
class Term:
    """What a term of a loss reads, so that all terms can share one pass through the model."""

    tokens: Tokens
    at: np.ndarray
    total: Callable[[Tensor], Tensor]
    """The sum over its sentences, from the states at `at` as (layer, position, width)."""


@dataclass(frozen=True)
class LanguageModel(ABC):
    """A Transformers model, with dropout off, and its tokenizer.

    `folding.with_eraser` folds an eraser into any family's `head`.
    """

    FAMILY: ClassVar[str]

    network: Any
    tokenizer: Any
    tokens_per_batch: int | None = None
    """For scoring and embedding. None suits the device."""
    bfloat16: bool = False
    """Whether the encoder multiplies in bfloat16. Weights and results stay float32."""

    @classmethod
    @abstractmethod
    def load(
        cls,
        folder: StrPath,
        device: torch.device | str = "cpu",
        *,
        tokens_per_batch: int | None = None,
    ) -> Self:
        """Load a folder's safetensors weights. A weight that is missing is an error."""

    @abstractmethod
    def states(self, tokens: Tokens, at: np.ndarray, *, every_layer: bool = False) -> Tensor:
        """The output of the last layer, or of layers 1 to N, as (layer, position, width)."""

    @abstractmethod
    def head(self, states: Tensor) -> Tensor:
        """Vocabulary logits for (row, width) last-layer states."""

    @abstractmethod
    def blanks(self, texts: Sequence[str]) -> tuple[Tokens, np.ndarray]:
        """The tokens of texts with blanks, and the positions that predict one piece there."""

    @abstractmethod
    def training_loss(self, tokens: Tokens, rate: float, seeds: Sequence[Sequence[int]]) -> Term:
        """The loss of pretraining. Where it hides a `rate` of tokens, each sentence has a seed."""

    def cross_entropy(
        self, states: Tensor, pieces: np.ndarray, weights: np.ndarray | None = None
    ) -> Tensor:
        """The pieces' summed loss. Beyond one pass, logits are made again and not kept."""

        def losses(rows: Tensor, answers: Tensor) -> Tensor:
            logits = self.head(rows)
            return cross_entropy(logits, answers.to(logits.device), reduction="none")

        answers = torch.tensor(pieces)
        if len(states) <= STATES_PER_HEAD_PASS:
            each = losses(states, answers)
        else:
            passes = zip(
                *(one.split(STATES_PER_HEAD_PASS) for one in (states, answers)), strict=True
            )
            each = torch.cat([checkpoint(losses, *one, use_reentrant=False) for one in passes])
        return (each if weights is None else each * torch.tensor(weights).to(each)).sum()

    def save(self, folder: StrPath) -> None:
        with atomic(folder) as draft:
            self.network.save_pretrained(draft)
            self.tokenizer.save_pretrained(draft)

    @property
    def device(self) -> torch.device:
        return torch.device(self.network.device)

    @property
    def width(self) -> int:
        return int(self.network.config.hidden_size)

    @property
    def max_tokens(self) -> int:
        positions = getattr(self.network.config, "max_position_embeddings", None)
        # A tokenizer without a limit has 10³⁰, which its own truncation cannot take.
        limit: int = min(self.tokenizer.model_max_length, 2**31 - 1)
        # RoBERTa and its kin count positions from the one after the padding token's id.
        embeddings = getattr(self.network.base_model, "embeddings", None)
        padding = getattr(getattr(embeddings, "position_embeddings", None), "padding_idx", None)
        return (
            min(limit, positions - (0 if padding is None else padding + 1)) if positions else limit
        )

    @property
    def fingerprint(self) -> str:
        """Of a sample of the encoder's weights. Their names, order and precision do not count."""
        samples = []
        for weights in self.network.base_model.parameters():
            values = weights.detach().flatten()[:: max(weights.numel() // 256, 1)]
            samples.append(values.bfloat16().float().cpu().numpy().tobytes())
        return hashlib.sha256(b"".join(sorted(samples))).hexdigest()[:16]

    def require_own(self, eraser: Eraser) -> None:
        eraser.require_width(self.width)
        if eraser.model and eraser.model != self.fingerprint:
            raise InputError(
                f"The eraser was fitted on another model than {self.network.name_or_path}. "
                "Use that model, or fit an eraser on this one."
            )

    def tokenize(self, texts: Sequence[str]) -> Tokens:
        """Tokens beyond the model's limit are dropped."""
        return Tokens.of_texts(self.tokenizer, texts, self.max_tokens)
