"""What a family of language models offers: its layers, a head and a training loss."""

import hashlib
from abc import abstractmethod
from collections.abc import Callable, Mapping, Sequence
from contextlib import AbstractContextManager, nullcontext
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path
from typing import Any, ClassVar, Self

import numpy as np
import torch
from torch import Tensor
from torch.nn.functional import cross_entropy
from torch.utils.checkpoint import checkpoint

from msa_debias.core.eraser import Eraser
from msa_debias.core.errors import InputError
from msa_debias.core.files import StrPath, atomic
from msa_debias.core.model_files import ERASER
from msa_debias.core.names import EXACT, MASKED, QueryProtocol
from msa_debias.models.checkpoints.guards import is_guarded
from msa_debias.models.checkpoints.heads import head_of, saved_as
from msa_debias.models.checkpoints.pretrained import Architecture, pretrained
from msa_debias.models.checkpoints.saving import Origin, write_model
from msa_debias.models.device import attention_for_any_shape, quick_products
from msa_debias.models.language.queries import Asked
from msa_debias.models.model import Loading, Model
from msa_debias.models.networks.architectures import OTHER_WIRING, body_of, max_tokens_of
from msa_debias.models.networks.grid import on_device
from msa_debias.models.networks.tokens import Tokens, by_length
from msa_debias.models.scorer import Scorer
from msa_debias.models.states import StateMemo, StateStore, unstored

STATES_PER_HEAD_PASS = 256


@dataclass(frozen=True)
class LossTerm:
    """What a term of a loss reads, so that all terms can share one pass through the model."""

    tokens: Tokens
    at: np.ndarray
    total: Callable[[Tensor], Tensor]
    """The sum over its sentences, from the states at `at` as (layer, position, width)."""


@dataclass(frozen=True)
class LanguageModel(Model):
    """A Transformers model, with dropout off, and its tokenizer.

    `export.with_eraser` folds an eraser into any family's `head`.
    """

    SCORER: ClassVar[Callable[..., Scorer]]
    """The class of the model's scorer."""
    ASKED: ClassVar[Mapping[type, Callable[..., "Asked"]]]
    """For each type of request, how the tokens that it predicts become queries."""
    EMBEDDED: ClassVar[Mapping[type, Callable[..., np.ndarray]]]
    IS_LEFT_TO_RIGHT: ClassVar[bool] = False
    """Whether a token is predicted only from the text before it."""

    network: Any
    tokenizer: Any
    tokens_per_batch: int | None = None
    """For scoring and embedding. None suits the device."""
    bfloat16: bool = False
    """Whether float32 layers multiply in bfloat16."""
    origin: Origin | None = None
    head_eraser: Eraser | None = None
    """One that was folded into the head, so that the states before it still need it."""

    @classmethod
    def takes(cls, folder: StrPath) -> bool:
        """Where the config says nothing, loading it as a masked model shows what it lacks."""
        return saved_as(folder) is None and (head_of(folder) or MASKED) == cls.FAMILY

    @classmethod
    def load(
        cls,
        folder: StrPath,
        device: torch.device | str = "cpu",
        loading: Loading = Loading(),  # noqa: B008
        config: Mapping[str, Any] = {},
    ) -> Self:
        """Load a folder's safetensors weights. A weight that is missing is an error."""
        options: dict[str, Any] = {
            "dtype": loading.dtype,
            "spread": loading.spread,
            "config": config,
        }
        auto_class = cls._auto_class(folder)
        network, tokenizer, origin = pretrained(folder, auto_class, torch.device(device), **options)
        model = cls(network, tokenizer, loading.tokens_per_batch, origin=origin)
        if is_guarded(network.config):
            model = replace(model, head_eraser=Eraser.load(Path(folder, ERASER)))
        if fault := model._fault():
            raise InputError(f"{folder} {fault}")
        return model

    @classmethod
    @abstractmethod
    def _auto_class(cls, folder: StrPath) -> Architecture: ...

    def scorer(
        self,
        eraser: Eraser | None = None,
        store: StateStore = unstored,
        protocol: QueryProtocol = EXACT,
        memo: StateMemo | None = None,
    ) -> Scorer:
        return type(self).SCORER(self, eraser, store, protocol, memo)

    @abstractmethod
    def _fault(self) -> str | None:
        """Why the family cannot use what was loaded, and what to do."""

    @abstractmethod
    def _layers(self, tokens: Tokens, at: np.ndarray, *, every_layer: bool) -> list[Tensor]:
        """As `states`, for distinct and rising positions."""

    def states(self, tokens: Tokens, at: np.ndarray, *, every_layer: bool = False) -> Tensor:
        """The output of the last layer, or of layers 1 to N, as (layer, position, width)."""
        # Position 0 keeps the attention's shapes valid when nothing is read.
        rising, order = np.unique(at if len(at) else [0], return_inverse=True)
        plain = self.bfloat16 and self.device.type == "cpu"
        with self._precision(), attention_for_any_shape(plain=plain):
            layers = self._layers(tokens, rising, every_layer=every_layer)
        states = torch.stack(layers).float()
        if np.array_equal(rising, at):
            return states
        return states.index_select(1, on_device(order[: len(at)], self.device))

    def _precision(self) -> AbstractContextManager[Any]:
        return torch.autocast(self.device.type, torch.bfloat16) if self.bfloat16 else nullcontext()

    def frozen_head(self) -> Callable[[Tensor], Tensor]:
        """As `head` but for a constant in each row, and as quick as `bfloat16` lets it be."""

        def head(states: Tensor) -> Tensor:
            with self._precision():
                return self.head(states)

        return head

    def head(self, states: Tensor) -> Tensor:
        """Vocabulary logits in float32, for (row, width) last-layer states."""

        # Where the head's wiring is unknown, the whole network runs on one token, and the last
        # layer's output is exchanged for `states` on the way.
        def exchange(_module: object, _inputs: object, output: Any) -> None:
            output.last_hidden_state = states[None].to(output.last_hidden_state)

        token = torch.zeros((1, 1), dtype=torch.int64, device=self.device)
        with body_of(self.network).register_forward_hook(exchange):
            logits: Tensor = self._whole(token).logits[0]
        return logits.float()

    def _whole(self, ids: Tensor) -> Any:
        return self.network(input_ids=ids)

    @torch.no_grad()
    def _splits_in_two(self, head: Callable[[Tensor], Tensor]) -> bool:
        """Whether `states` and this head give what the network itself does."""
        tokens = self.tokenize(["Every word of this sentence has a state."])
        is_training = self.network.training
        try:
            self.network.eval()
            states = self.states(tokens, np.arange(len(tokens.ids)), every_layer=True)
            whole = self._whole(on_device(tokens.ids[None], self.device))
            return self.is_close(head(states[-1]), whole.logits[0])
        except OTHER_WIRING:
            return False
        finally:
            self.network.train(is_training)

    def is_close(self, ours: Tensor, theirs: Tensor) -> bool:
        """But for rounding. NaN is reported where it matters."""
        limit = (0.03 if self.is_rounded else 1e-3) * theirs.abs().max().item()
        return ours.shape == theirs.shape and not ((ours - theirs).abs() > limit).any()

    @property
    def is_rounded(self) -> bool:
        return bool(self.bfloat16 or self.network.dtype != torch.float32)

    @abstractmethod
    def predicting(self, tokens: Tokens, at: np.ndarray) -> tuple[Tokens, np.ndarray]:
        """The input and the positions from which the tokens `at` are predicted."""

    def summing_up(self, tokens: Tokens) -> np.ndarray:
        """The positions whose states' mean stands for their sentence."""
        return np.arange(len(tokens.ids))

    def batches(self, tokens: Tokens, sentences: np.ndarray, batch_tokens: int) -> list[np.ndarray]:
        """These sentences in groups of like length that, padded, have so many tokens."""
        return [sentences[one] for one in by_length(tokens.lengths[sentences], batch_tokens)]

    @abstractmethod
    def blanks(self, texts: Sequence[str]) -> tuple[Tokens, np.ndarray]:
        """The tokens of texts with blanks, and the positions that predict one token there."""

    @abstractmethod
    def training_loss(
        self, tokens: Tokens, rate: float, seeds: Sequence[Sequence[int]]
    ) -> LossTerm:
        """The loss of pretraining. Where it hides a `rate` of tokens, each sentence has a seed."""

    def cross_entropy(
        self, states: Tensor, token_ids: np.ndarray, weights: np.ndarray | None = None
    ) -> Tensor:
        """The tokens' summed loss. Beyond one pass, logits are made again and not kept."""

        def losses(rows: Tensor, answers: Tensor) -> Tensor:
            # The backward pass calls this again, outside the caller's context, and must agree.
            with quick_products(self.device):
                return cross_entropy(self.head(rows), answers, reduction="none")

        answers = on_device(token_ids, self.device)
        if len(states) <= STATES_PER_HEAD_PASS:
            each = losses(states, answers)
        else:
            passes = zip(
                *(one.split(STATES_PER_HEAD_PASS) for one in (states, answers)), strict=True
            )
            each = torch.cat([checkpoint(losses, *one, use_reentrant=False) for one in passes])
        return (each if weights is None else each * on_device(weights, self.device)).sum()

    def save(self, folder: StrPath) -> None:
        with atomic(folder) as draft:
            write_model(self.network, self.tokenizer, self.origin, draft)
            if self.head_eraser is not None:
                self.head_eraser.save(draft / ERASER)

    @property
    def device(self) -> torch.device:
        return torch.device(self.network.device)

    @cached_property
    @torch.no_grad()
    def width(self) -> int:
        """Of the last states, which some models narrow before their head."""
        return int(self.states(self.tokenize(["A word."]), np.arange(1)).shape[-1])

    @cached_property
    @torch.no_grad()
    def vocabulary_size(self) -> int:
        """Of the logits, which may have more entries than the tokenizer."""
        return int(self.head(torch.zeros(1, self.width, device=self.device)).shape[-1])

    @property
    def max_tokens(self) -> int:
        return max_tokens_of(self.network, self.tokenizer)

    @property
    def fingerprint(self) -> str:
        """Of a sample of the encoder's weights. Their names, order and precision do not count."""
        samples = []
        for weights in body_of(self.network).parameters():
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
