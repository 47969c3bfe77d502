"""A classifier, an embedder or a reranker: one output for a text, and no language head."""

import logging
from abc import abstractmethod
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack
from dataclasses import dataclass
from functools import cached_property, partial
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
    attention_for_any_shape,
    inference,
    memory_limited_by,
)
from msa_debias.models.model import Model
from msa_debias.models.networks.architectures import OTHER_WIRING, body_of
from msa_debias.models.networks.tokens import by_length
from msa_debias.models.scorer import Scorer, ScorerInfo, distinct
from msa_debias.models.states import StateMemo, StateStore, unstored

log = logging.getLogger(__name__)

TEXTS_PER_CALL = 256
Outputs = tuple[Tensor, list[Tensor]]
"""One row for each text, and each text's last states."""


@dataclass(frozen=True)
class TaskModel(Model):
    module: Any
    """What its users call."""
    tokenizer: Any
    origin: Origin
    tokens_per_batch: int | None = None
    bfloat16: bool = False

    @property
    @abstractmethod
    def network(self) -> Any:
        """The Transformers model in it."""

    @property
    @abstractmethod
    def max_tokens(self) -> int: ...

    @abstractmethod
    def ids(self, texts: Sequence[Input]) -> list[list[int]]:
        """What the network reads for each."""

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
        return self._each_as_if_alone(lambda batch: self._run(batch)[0], texts)

    def _each_as_if_alone(
        self, run: Callable[[Sequence[Input]], Tensor], texts: Sequence[Input]
    ) -> Tensor:
        batches = [texts] if self._pads_safely else [[text] for text in texts]
        attention = attention_for_any_shape(plain=self.bfloat16 and self.device.type == "cpu")
        with attention, torch.autocast(self.device.type, torch.bfloat16, enabled=self.bfloat16):
            return torch.cat([run(batch) for batch in batches])

    @cached_property
    @torch.no_grad()
    def _pads_safely(self) -> bool:
        """Not without a padding token, nor if the network reads the padding."""
        texts = ["No.", "We all walked home through the rain, and did not say a word on the way."]
        alone, (states,) = self._run(texts[:1])
        try:
            outputs, padded = self._run(texts)
        except OTHER_WIRING:
            return False
        return all(
            ours.shape == theirs.shape and (ours - theirs).norm() <= 1e-4 * theirs.norm()
            for ours, theirs in ((outputs[:1], alone), (padded[0], states))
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
    def _scorer(self) -> Scorer: ...

    def distinct_outputs(self, texts: Sequence[Input]) -> np.ndarray:
        """As `outputs`, and a text that is repeated runs once."""
        numbers, own = distinct(texts)
        return self.outputs(own)[numbers]

    def outputs(self, texts: Sequence[Input]) -> np.ndarray:
        """Nothing but these is kept for all texts at once."""
        device, lengths = self.device, np.fromiter(self._lengths(texts), int)
        if cut := int((lengths >= self.max_tokens).sum()):
            log.warning(
                "%d texts reach the model's %d tokens, and end there.", cut, self.max_tokens
            )
        batch_tokens = self.tokens_per_batch or TOKENS_PER_BATCH[device.type]
        with inference(device), memory_limited_by("tokens_per_batch", batch_tokens):
            predict = partial(self._each_as_if_alone, self._predict)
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
        """The last linear map above the encoder, if there is one."""
        above = [one for one in self.network.modules() if isinstance(one, torch.nn.Linear)]
        return (
            above[-1] if above and above[-1] not in set(body_of(self.network).modules()) else None
        )

    def with_features(self, texts: Sequence[Input]) -> tuple[Tensor, Tensor]:
        """The outputs, and what the head read. If it reads every token, that is the outputs."""
        _, read = self._pads_safely, list[Tensor]()
        with ExitStack() as hooks:
            if self.head is not None:
                hooks.enter_context(
                    self.head.register_forward_pre_hook(lambda _, given: read.append(given[0]))
                )
            outputs = self(texts)
        return outputs, torch.cat(read).float() if read and read[0].dim() == 2 else outputs

    def with_first_states(self, texts: Sequence[Input], tokens: int) -> list[Tensor]:
        """The outputs, and for each layer the mean state of so many first tokens."""
        _, passes, body = self._pads_safely, list[Sequence[Tensor]](), body_of(self.network)

        def ask(_module: object, given: Any, options: dict[str, Any]) -> Any:
            return given, options | {"output_hidden_states": True}

        with (
            body.register_forward_pre_hook(ask, with_kwargs=True),
            body.register_forward_hook(
                lambda _, __, output: passes.append(output.hidden_states[1:])
            ),
        ):
            outputs = self(texts)
        means = (
            [one[:, :tokens].float().mean(dim=1) for one in own]
            for own in zip(*passes, strict=True)
        )
        return [outputs, *map(torch.cat, means)]

    def save(self, folder: StrPath) -> None:
        with atomic(folder) as draft:
            write_model(self.network, self.tokenizer, self.origin, draft)


def unpadded(states: Tensor, mask: Tensor) -> list[Tensor]:
    """Some networks pad further by themselves, and some keep fewer states than tokens."""
    return [
        own[: len(marks)][marks[: len(own)].bool()].float()
        for own, marks in zip(states, mask, strict=True)
    ]


Kind = TypeVar("Kind", bound=TaskModel)


@dataclass(frozen=True)
class TaskScorer(Scorer, Generic[Kind]):
    model: Kind

    @property
    def info(self) -> ScorerInfo:
        return ScorerInfo(self.model.FAMILY)

    def as_read(self, texts: Sequence[Input]) -> list[list[int]]:
        return self.model.ids(texts)
