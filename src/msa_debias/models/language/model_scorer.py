"""The scorer of a masked or causal language model, with or without an eraser."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import Any, get_args

import numpy as np
import pandas as pd
import torch
from torch import Tensor

from msa_debias.core.eraser import Eraser, compose_erasers
from msa_debias.core.errors import InputError, nearest
from msa_debias.core.names import CAUSAL, EXACT, Input, QueryProtocol
from msa_debias.models.device import inference
from msa_debias.models.language.batching import states_at
from msa_debias.models.language.folding import with_eraser
from msa_debias.models.language.generation import continued
from msa_debias.models.language.language_model import STATES_PER_HEAD_PASS, LanguageModel
from msa_debias.models.language.queries import Asked
from msa_debias.models.language.spelling import (
    beyond_the_limit,
    is_unknown,
    require_known,
    unreadable,
)
from msa_debias.models.scorer import (
    Fill,
    Guide,
    Predictions,
    Prompt,
    Readings,
    Scorer,
    ScorerInfo,
    Statement,
    Task,
)
from msa_debias.models.states import MaskStates, SentenceStates, StateMemo, StateStore, unstored

UNSPELT = -1
"""The token id that marks a request which the vocabulary cannot spell. Its score is NaN."""


@dataclass(frozen=True)
class ModelScorer(Scorer):
    """Scores in two stages: the layers give hidden states, and the head predicts from them.

    The states are cached in `store`, and the eraser is applied between the stages.
    """

    model: LanguageModel
    eraser: Eraser | None = None
    store: StateStore = unstored
    protocol: QueryProtocol = EXACT
    memo: StateMemo | None = None
    guide: Guide | None = None

    def __post_init__(self) -> None:
        if self.protocol not in (known := get_args(QueryProtocol)):
            raise InputError(f"Unknown protocol '{self.protocol}'. {nearest(self.protocol, known)}")
        if self.eraser is not None:
            self.model.require_matching(self.eraser)

    @property
    def info(self) -> ScorerInfo:
        return ScorerInfo(self.model.FAMILY, protocol=self.protocol)

    def guided(self, guide: Guide) -> Scorer:
        return replace(self, guide=guide)

    def classified(self, task: Task) -> np.ndarray:
        # Imported late: Transformers' trainer takes seconds.
        from msa_debias.models.language.classifying import classified

        return classified(self.model, self._state_eraser, task)

    def continuations(self, prompts: Sequence[Prompt], tokens: int) -> list[str]:
        if self.family != CAUSAL:
            return super().continuations(prompts, tokens)
        model = self.model if self.eraser is None else with_eraser(self.model, self.eraser)
        return continued(model, prompts, tokens, self.guide)

    def as_read(self, texts: Sequence[Input]) -> list[list[int]]:
        return self.model.tokenize(list(map(str, texts))).split()

    def log_probabilities(self, requests: Predictions) -> pd.DataFrame:
        run = partial(encode, self.model, requests, self.protocol, self.memo)
        encoded = self.store(MaskStates, [self.protocol, *requests], run)
        if self.guide is None or not len(requests):
            log_p = log_probabilities(self.model, encoded, self.eraser)
        else:
            asked = ask(self.model, requests, self.protocol)
            prompted = [
                _states_after_prefix(self.model, asked, prefix) for prefix in self.guide.prefixes
            ]
            log_p = log_probabilities(self.model, encoded, self.eraser, prompted, self.guide)
        return pd.DataFrame({"request": encoded.fill, "piece": encoded.piece, "log_p": log_p})

    def embeddings(self, requests: Readings) -> np.ndarray:
        run = partial(embed, self.model, requests, self.protocol)
        stored = self.store(SentenceStates, [self.protocol, *requests], run)
        states = stored.means.astype(np.float64)
        return states if self._state_eraser is None else self._state_eraser(states)

    @property
    def _state_eraser(self) -> Eraser | None:
        """The eraser for states that bypass the head, which includes any that the head holds."""
        return compose_erasers(self.eraser, self.model.head_eraser)


def ask(model: LanguageModel, requests: Predictions, protocol: QueryProtocol) -> Asked:
    """Turn requests into queries, and check that the vocabulary can spell them."""
    asked: Asked = _handler_for(model.QUERY_BUILDERS, requests)(model, requests, protocol)
    if isinstance(requests[0], Fill | Statement):
        left_out = unreadable(model, asked, requests)[asked.request]
        return replace(asked, token_id=np.where(left_out, UNSPELT, asked.token_id))
    require_known(model, is_unknown(model, asked.token_id), "pieces of the sentences")
    return asked


def encode(
    model: LanguageModel,
    requests: Predictions,
    protocol: QueryProtocol = EXACT,
    memo: StateMemo | None = None,
) -> MaskStates:
    """Compute the hidden states that the requests need, except those that `memo` has."""
    if not len(requests):
        return MaskStates(np.empty((0, model.width), np.float32), *np.empty((3, 0), np.int64))
    asked = ask(model, requests, protocol)
    if memo is None:
        states = states_at(model, asked.tokens, asked.at, "Scoring")
    else:
        queries = asked.queries()
        new = [number for number, query in enumerate(queries) if query not in memo]
        fresh = states_at(model, asked.tokens, asked.at[new], "Scoring")
        memo |= zip((queries[number] for number in new), fresh, strict=True)
        states = np.stack([memo[query] for query in queries])
    return MaskStates(states, asked.query, asked.token_id, asked.request)


def embed(
    model: LanguageModel, requests: Readings, protocol: QueryProtocol = EXACT
) -> SentenceStates:
    """Compute the embeddings of the requests, before any eraser."""
    if not len(requests):
        return SentenceStates(np.empty((0, model.width), np.float32))
    embedder = _handler_for(model.EMBEDDERS, requests)
    return SentenceStates(embedder(model, requests, protocol))


def _states_after_prefix(model: LanguageModel, asked: Asked, prefix: str) -> np.ndarray:
    """Return each query's state, with the prefix before its text."""
    ids = model.tokenizer.encode(prefix, add_special_tokens=False)
    empty = model.tokenize([""]).ids
    longer = asked.after(ids, openings=empty[:1].tolist())
    if longer.tokens.lengths.max() > model.max_tokens:
        raise beyond_the_limit(
            model, prefix + model.tokenizer.decode(max(asked.tokens.split(), key=len))
        )
    return states_at(model, longer.tokens, longer.at, "Scoring after a prefix")


def log_probabilities(
    model: LanguageModel,
    encoded: MaskStates,
    eraser: Eraser | None,
    prompted: Sequence[np.ndarray] = (),
    guide: Guide | None = None,
) -> np.ndarray:
    """Return the log-probability of each requested token, given the hidden states.

    `prompted` has the states after each of the guide's prefixes. The head gets a few states at a
    time, so that the logits' memory stays bounded.
    """

    def predicted(states: np.ndarray) -> Tensor:
        erased = states if eraser is None else eraser(states)
        return model.head(torch.tensor(erased, device=model.device)).log_softmax(dim=-1)

    log_p, order = np.empty(len(encoded.piece)), np.argsort(encoded.query, kind="stable")
    starts = range(0, len(encoded.states), STATES_PER_HEAD_PASS)
    groups = np.split(order, np.searchsorted(encoded.query[order], starts[1:]))
    for start, token_numbers in zip(starts, groups, strict=False):
        rows = slice(start, start + STATES_PER_HEAD_PASS)
        with inference(model.device):
            distributions = predicted(encoded.states[rows])
            if guide is not None:
                others = torch.stack([predicted(states[rows]) for states in prompted])
                distributions = guide.adjust(distributions, others).log_softmax(dim=-1)
        log_p[token_numbers] = (
            distributions[encoded.query[token_numbers] - start, encoded.piece[token_numbers]]
            .cpu()
            .numpy()
        )
    if not np.isfinite(log_p).all():
        raise InputError(
            f"{model.network.name_or_path} gives NaN probabilities. "
            "Its weights or its eraser are damaged: replace them."
        )
    return np.where(encoded.piece == UNSPELT, np.nan, log_p)


def perplexity(model: LanguageModel, encoded: MaskStates, eraser: Eraser | None) -> float:
    """Return the perplexity of the requested tokens."""
    return float(np.exp(-log_probabilities(model, encoded, eraser).mean()))


def _handler_for(handlers: Mapping[type, Any], requests: Sequence[object]) -> Any:
    """Return the function for the requests' type, and refuse mixed or unknown types."""
    types = {type(request) for request in requests}
    if len(types) > 1 or not types <= handlers.keys():
        given, known = (sorted(kind.__name__ for kind in kinds) for kinds in (types, handlers))
        raise InputError(
            f"Requests of the type {' and '.join(given)} cannot be answered here. "
            f"Give a list of one of these types: {', '.join(known)}."
        )
    return handlers[types.pop()]
