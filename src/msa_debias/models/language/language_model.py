"""The base class of masked and causal models: hidden states, a head and a training loss."""

import hashlib
from abc import abstractmethod
from collections.abc import Callable, Mapping, Sequence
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
from msa_debias.models.device import forward_pass, quick_products
from msa_debias.models.language.queries import Asked
from msa_debias.models.model import Loading, Model
from msa_debias.models.networks.architectures import WIRING_ERRORS, body_of, max_tokens_of
from msa_debias.models.networks.grid import on_device
from msa_debias.models.networks.lower_layers import lower_fingerprint
from msa_debias.models.networks.lower_states import LowerStates
from msa_debias.models.networks.tokens import Tokens, by_length
from msa_debias.models.scorer import Scorer
from msa_debias.models.states import StateMemo, StateStore, unstored

STATES_PER_HEAD_PASS = 256


@dataclass(frozen=True)
class LossTerm:
    """A loss term with the tokens and positions that it reads, so that terms can share a pass."""

    tokens: Tokens
    at: np.ndarray
    total: Callable[[Tensor], Tensor]
    """Sums the loss over the sentences, given the states at `at` as (layer, position, width)."""


@dataclass(frozen=True)
class LanguageModel(Model):
    """A Transformers language model, with dropout off, and its tokenizer.

    It is run in two stages, `states` and `head`, so that an eraser can act between them.
    """

    SCORER: ClassVar[Callable[..., Scorer]]
    """The class of the model's scorer."""
    IS_LEFT_TO_RIGHT: ClassVar[bool] = False
    """Whether a token is predicted only from the text before it."""
    QUERY_BUILDERS: ClassVar[Mapping[type, Callable[..., Asked]]]
    """For each type of request, the function that turns such requests into queries."""
    EMBEDDERS: ClassVar[Mapping[type, Callable[..., np.ndarray]]]
    """For each type of request, the function that embeds such requests."""

    network: Any
    tokenizer: Any
    tokens_per_batch: int | None = None
    """The size of a batch in scoring and embedding. None chooses one that suits the device."""
    bfloat16: bool = False
    """Whether float32 layers multiply in bfloat16."""
    origin: Origin | None = None
    head_eraser: Eraser | None = None
    """An eraser that was folded into the head. The hidden states themselves still need it."""
    lower_states: LowerStates | None = None
    """The states of its lower layers that it shares with other models, in scoring."""

    @classmethod
    def takes(cls, folder: StrPath) -> bool:
        """Tell whether the folder holds a model of this family.

        A config that names no head counts as masked, so that loading can say what is missing.
        """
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
    def _auto_class(cls, folder: StrPath) -> Architecture:
        """Return the class of Transformers that loads the folder."""

    def scorer(
        self,
        eraser: Eraser | None = None,
        store: StateStore = unstored,
        protocol: QueryProtocol = EXACT,
        memo: StateMemo | None = None,
    ) -> Scorer:
        return type(self).SCORER(self, eraser, store, protocol, memo)

    def sharing_lower_layers(self, kept: LowerStates) -> Self:
        # A GPU computes the layers quickly, and has no memory to spare.
        weights = lower_fingerprint(self.network) if self.device.type == "cpu" else None
        if weights is None or not self._can_skip_lower_layers():
            return self
        kept.serve(weights)
        return replace(self, lower_states=kept)

    @torch.inference_mode()
    def _can_skip_lower_layers(self) -> bool:
        """Tell whether kept states give the same result. Some layers pass on more than a state."""
        trial = replace(self, lower_states=LowerStates())
        tokens = self.tokenize(["Every word of this sentence has a state."])
        at = np.arange(len(tokens.ids))
        try:
            return torch.equal(trial.states(tokens, at), trial.states(tokens, at))
        except (*WIRING_ERRORS, KeyError):
            return False

    def _kept_states(self, every_layer: bool) -> LowerStates | None:
        """Return the shared states, unless a pass needs the lower layers' outputs or gradients."""
        return None if every_layer or not torch.is_inference_mode_enabled() else self.lower_states

    @abstractmethod
    def _fault(self) -> str | None:
        """Say why the loaded network cannot be used and what to do, or return None if it can."""

    @abstractmethod
    def _layers(self, tokens: Tokens, at: np.ndarray, *, every_layer: bool) -> list[Tensor]:
        """Return the layers that `states` stacks, for distinct and ascending positions."""

    def states(self, tokens: Tokens, at: np.ndarray, *, every_layer: bool = False) -> Tensor:
        """Return the hidden states at the positions `at`, as (layer, position, width).

        The result has only the last layer, or layers 1 to N with `every_layer`.
        """
        # Position 0 keeps the attention's shapes valid when nothing is read.
        ascending, order = np.unique(at if len(at) else [0], return_inverse=True)
        with forward_pass(self.device, bfloat16=self.bfloat16):
            layers = self._layers(tokens, ascending, every_layer=every_layer)
        states = torch.stack(layers).float()
        if np.array_equal(ascending, at):
            return states
        return states.index_select(1, on_device(order[: len(at)], self.device))

    def frozen_head(self) -> Callable[[Tensor], Tensor]:
        """Return a faster `head`, which may use bfloat16, for training that does not update it.

        Its logits may differ from those of `head` by a constant in each row.
        """

        def head(states: Tensor) -> Tensor:
            with forward_pass(self.device, bfloat16=self.bfloat16):
                return self.head(states)

        return head

    def head(self, states: Tensor) -> Tensor:
        """Return the vocabulary's logits in float32, given last hidden states as (row, width)."""

        # Architectures build their heads differently. So the whole network runs on a dummy token,
        # and a hook replaces the last layer's output by `states`.
        def exchange(_module: object, _inputs: object, output: Any) -> None:
            output.last_hidden_state = states[None].to(output.last_hidden_state)

        token = torch.zeros((1, 1), dtype=torch.int64, device=self.device)
        with body_of(self.network).register_forward_hook(exchange):
            logits: Tensor = self._forward(token).logits[0]
        return logits.float()

    def _forward(self, ids: Tensor) -> Any:
        return self.network(input_ids=ids)

    @torch.no_grad()
    def _equals_network(self, head: Callable[[Tensor], Tensor]) -> bool:
        """Tell whether `states` followed by this head gives the network's own logits."""
        tokens = self.tokenize(["Every word of this sentence has a state."])
        is_training = self.network.training
        try:
            self.network.eval()
            states = self.states(tokens, np.arange(len(tokens.ids)), every_layer=True)
            whole = self._forward(on_device(tokens.ids[None], self.device))
            return self.is_close(head(states[-1]), whole.logits[0])
        except WIRING_ERRORS:
            return False
        finally:
            self.network.train(is_training)

    def is_close(self, actual: Tensor, expected: Tensor) -> bool:
        """Tell whether two tensors differ only by rounding. NaN passes, and is reported later."""
        limit = (0.03 if self.is_rounded else 1e-3) * expected.abs().max().item()
        return actual.shape == expected.shape and not ((actual - expected).abs() > limit).any()

    @property
    def is_rounded(self) -> bool:
        """Whether the model computes with less precision than float32."""
        return bool(self.bfloat16 or self.network.dtype != torch.float32)

    @abstractmethod
    def predicting(self, tokens: Tokens, at: np.ndarray) -> tuple[Tokens, np.ndarray]:
        """Return the input tokens, and the positions whose states predict the tokens at `at`.

        A masked model masks those tokens. A causal model reads the position before each.
        """

    def embedding_positions(self, tokens: Tokens) -> np.ndarray:
        """Return the positions whose mean state is their sentence's embedding."""
        return np.arange(len(tokens.ids))

    def batches(self, tokens: Tokens, sentences: np.ndarray, batch_tokens: int) -> list[np.ndarray]:
        """Group these sentences into batches of similar lengths and about `batch_tokens` tokens."""
        return [sentences[batch] for batch in by_length(tokens.lengths[sentences], batch_tokens)]

    @abstractmethod
    def blanks(self, texts: Sequence[str]) -> tuple[Tokens, np.ndarray]:
        """Tokenise texts with blanks, and return the positions that predict a token for them."""

    @abstractmethod
    def training_loss(
        self, tokens: Tokens, rate: float, seeds: Sequence[Sequence[int]]
    ) -> LossTerm:
        """Return the loss of pretraining.

        A masked model hides a share `rate` of the tokens, drawn with each sentence's seed.
        """

    def cross_entropy(
        self, states: Tensor, token_ids: np.ndarray, weights: np.ndarray | None = None
    ) -> Tensor:
        """Return the summed cross-entropy of predicting `token_ids` from `states`.

        With many states, the backward pass computes the logits again, to save memory.
        """

        def losses(rows: Tensor, answers: Tensor) -> Tensor:
            # The backward pass calls this again, outside the caller's context, and must agree.
            with quick_products(self.device):
                return cross_entropy(self.head(rows), answers, reduction="none")

        answers = on_device(token_ids, self.device)
        if len(states) <= STATES_PER_HEAD_PASS:
            token_losses = losses(states, answers)
        else:
            chunks = zip(
                states.split(STATES_PER_HEAD_PASS), answers.split(STATES_PER_HEAD_PASS), strict=True
            )
            token_losses = torch.cat(
                [checkpoint(losses, *chunk, use_reentrant=False) for chunk in chunks]
            )
        return (
            token_losses if weights is None else token_losses * on_device(weights, self.device)
        ).sum()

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
        """The width of the last hidden states, which some models narrow before their head."""
        return int(self.states(self.tokenize(["A word."]), np.arange(1)).shape[-1])

    @cached_property
    @torch.no_grad()
    def vocabulary_size(self) -> int:
        """The number of logits, which may exceed the tokenizer's vocabulary."""
        return int(self.head(torch.zeros(1, self.width, device=self.device)).shape[-1])

    @property
    def max_tokens(self) -> int:
        return max_tokens_of(self.network, self.tokenizer)

    @property
    def fingerprint(self) -> str:
        """A hash of a sample of the weights, which ignores their names, order and precision."""
        samples = []
        for weights in body_of(self.network).parameters():
            values = weights.detach().flatten()[:: max(weights.numel() // 256, 1)]
            samples.append(values.bfloat16().float().cpu().numpy().tobytes())
        return hashlib.sha256(b"".join(sorted(samples))).hexdigest()[:16]

    def require_matching(self, eraser: Eraser) -> None:
        """Refuse an eraser that was fitted on another model."""
        eraser.require_width(self.width)
        if eraser.model and eraser.model != self.fingerprint:
            raise InputError(
                f"The eraser was fitted on another model than {self.network.name_or_path}. "
                "Use that model, or fit an eraser on this one."
            )

    def tokenize(self, texts: Sequence[str]) -> Tokens:
        """Tokenise the texts, and drop the tokens beyond the model's length."""
        return Tokens.of_texts(self.tokenizer, texts, self.max_tokens)
