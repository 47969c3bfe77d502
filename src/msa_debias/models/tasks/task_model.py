"""The base class of classifiers, embedders and rerankers, which give one output for a text."""

import logging
from abc import abstractmethod
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack
from dataclasses import dataclass
from functools import cache, cached_property, partial
from typing import Any, Generic, TypeVar

import numpy as np
import torch
from torch import Tensor

from msa_debias.core.eraser import Eraser
from msa_debias.core.errors import InputError
from msa_debias.core.files import StrPath, atomic
from msa_debias.core.names import EXACT, Input, QueryProtocol
from msa_debias.core.progress import progress
from msa_debias.models.checkpoints.saving import Origin, write_model
from msa_debias.models.device import (
    TOKENS_PER_BATCH,
    forward_pass,
    inference,
    memory_limited_by,
)
from msa_debias.models.model import Model
from msa_debias.models.networks.architectures import WIRING_ERRORS, body_of
from msa_debias.models.networks.tokens import by_length
from msa_debias.models.scorer import Scorer, ScorerInfo, distinct
from msa_debias.models.states import StateMemo, StateStore, unstored

log = logging.getLogger(__name__)
_warn_once = cache(log.warning)

TEXTS_PER_CALL = 256
Outputs = tuple[Tensor, list[Tensor]]
"""The outputs, with one row for each text, and each text's last hidden states."""


@dataclass(frozen=True)
class TaskModel(Model):
    """A model that gives one row of outputs for each text, and has no language head."""

    module: Any
    """The object that the model's users call, from Transformers or sentence-transformers."""
    tokenizer: Any
    origin: Origin
    tokens_per_batch: int | None = None
    bfloat16: bool = False

    @property
    @abstractmethod
    def network(self) -> Any:
        """The Transformers model within `module`."""

    @property
    @abstractmethod
    def max_tokens(self) -> int:
        """The most tokens of a text that the model reads."""

    @abstractmethod
    def ids(self, texts: Sequence[Input]) -> list[list[int]]:
        """Return the token ids that the network reads for each text."""

    @abstractmethod
    def _run(self, texts: Sequence[Input]) -> Outputs:
        """Run one padded batch, with the gradients that training needs."""

    def _predict(self, texts: Sequence[Input]) -> Tensor:
        """Run one padded batch through the call that the model's users make."""
        return self._run(texts)[0]

    @property
    def device(self) -> torch.device:
        return torch.device(self.module.device)

    def __call__(self, texts: Sequence[Input]) -> Tensor:
        """Return the outputs for training."""
        return self._run_unaffected_by_padding(lambda batch: self._run(batch)[0], texts)

    def _run_unaffected_by_padding(
        self, run: Callable[[Sequence[Input]], Tensor], texts: Sequence[Input]
    ) -> Tensor:
        """Run the texts as one batch, or one at a time if padding would change the outputs."""
        batches = [texts] if self._pads_safely else [[text] for text in texts]
        with forward_pass(self.device, bfloat16=self.bfloat16):
            return torch.cat([run(batch) for batch in batches])

    @cached_property
    @torch.no_grad()
    def _pads_safely(self) -> bool:
        """Whether the model has a padding token, and padding leaves its outputs unchanged."""
        texts = ["No.", "We all walked home through the rain, and did not say a word on the way."]
        alone, (states,) = self._run(texts[:1])
        try:
            outputs, padded = self._run(texts)
        except WIRING_ERRORS:
            return False
        return all(
            in_batch.shape == by_itself.shape
            and (in_batch - by_itself).norm() <= 1e-4 * by_itself.norm()
            for in_batch, by_itself in ((outputs[:1], alone), (padded[0], states))
        )

    def scorer(
        self,
        eraser: Eraser | None = None,
        store: StateStore = unstored,
        protocol: QueryProtocol = EXACT,
        memo: StateMemo | None = None,
    ) -> Scorer:
        if eraser is not None:
            raise InputError(f"An eraser is for a language model, and not for this {self.FAMILY}.")
        return self._scorer()

    @abstractmethod
    def _scorer(self) -> Scorer:
        """Return the scorer of this kind of model."""

    def distinct_outputs(self, texts: Sequence[Input]) -> np.ndarray:
        """Return `outputs`, but run a repeated text only once."""
        indices, distinct_texts = distinct(texts)
        return self.outputs(distinct_texts)[indices]

    def outputs(self, texts: Sequence[Input]) -> np.ndarray:
        """Return one row for each text, computed in batches and without gradients."""
        device = self.device
        lengths = np.fromiter(self._lengths(texts), int)
        if (lengths >= self.max_tokens).any():
            _warn_once(f"Some texts reach the model's {self.max_tokens} tokens, and end there.")
        batch_tokens = self.tokens_per_batch or TOKENS_PER_BATCH[device.type]
        with inference(device), memory_limited_by("tokens_per_batch", batch_tokens):
            predict = partial(self._run_unaffected_by_padding, self._predict)
            outputs = np.empty((len(texts), predict(["A word."]).shape[1]), np.float32)
            for batch in progress(by_length(lengths, batch_tokens), "Scoring", "batches"):
                outputs[batch] = predict([texts[at] for at in batch]).cpu().numpy()
        if not np.isfinite(outputs).all():
            raise InputError(f"{self.origin.folder} gives NaN. Replace its weights.")
        return outputs

    def _lengths(self, texts: Sequence[Input]) -> Iterator[int]:
        for start in range(0, len(texts), TEXTS_PER_CALL):
            yield from map(len, self.ids(texts[start : start + TEXTS_PER_CALL]))

    @property
    def head(self) -> torch.nn.Linear | None:
        """The last linear layer above the encoder, if there is one."""
        layers = [layer for layer in self.network.modules() if isinstance(layer, torch.nn.Linear)]
        if not layers or layers[-1] in set(body_of(self.network).modules()):
            return None
        return layers[-1]

    def with_features(self, texts: Sequence[Input]) -> tuple[Tensor, Tensor]:
        """Return the outputs and the head's inputs.

        If there is no head, or it reads every token, the outputs stand in for its inputs.
        """
        _ = self._pads_safely  # Cache this now, or the hook would record its trial runs.
        head_inputs: list[Tensor] = []
        with ExitStack() as hooks:
            if self.head is not None:
                hooks.enter_context(
                    self.head.register_forward_pre_hook(
                        lambda _, given: head_inputs.append(given[0])
                    )
                )
            outputs = self(texts)
        return outputs, torch.cat(head_inputs).float() if head_inputs and head_inputs[
            0
        ].dim() == 2 else outputs

    def save(self, folder: StrPath) -> None:
        with atomic(folder) as draft:
            write_model(self.network, self.tokenizer, self.origin, draft)


def unpadded(states: Tensor, mask: Tensor) -> list[Tensor]:
    """Return each text's states without the padding.

    Some networks add further padding themselves, and some keep fewer states than tokens.
    """
    return [
        rows[: len(marks)][marks[: len(rows)].bool()].float()
        for rows, marks in zip(states, mask, strict=True)
    ]


Kind = TypeVar("Kind", bound=TaskModel)


@dataclass(frozen=True)
class TaskScorer(Scorer, Generic[Kind]):
    """The base class of the scorers of task models."""

    model: Kind

    @property
    def info(self) -> ScorerInfo:
        return ScorerInfo(self.model.FAMILY)

    def as_read(self, texts: Sequence[Input]) -> list[list[int]]:
        return self.model.ids(texts)
