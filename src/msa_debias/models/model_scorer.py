"""The scorer of a language model, alone or behind an eraser."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd
import torch

from msa_debias.core.eraser import Eraser
from msa_debias.core.errors import InputError
from msa_debias.core.names import MASKED
from msa_debias.models import masked_queries
from msa_debias.models.language_model import LanguageModel
from msa_debias.models.scorer import Predictions, Readings, Scorer
from msa_debias.models.states import MaskStates, SentenceStates, StateStore, unstored

STATES_PER_HEAD_PASS = 256
# How each family turns requests into states: by request type, its PREDICTED and EMBEDDED.
QUERIES = {MASKED: masked_queries}


@dataclass(frozen=True)
class ModelScorer(Scorer):
    model: LanguageModel
    eraser: Eraser | None = None
    store: StateStore = unstored

    def log_probabilities(self, requests: Predictions) -> pd.DataFrame:
        encoded = self.store(MaskStates, requests, lambda: encode(self.model, requests))
        log_p = log_probabilities(self.model, encoded, self.eraser)
        return pd.DataFrame({"request": encoded.fill, "piece": encoded.piece, "log_p": log_p})

    def embeddings(self, requests: Readings) -> np.ndarray:
        stored = self.store(SentenceStates, requests, lambda: embed(self.model, requests))
        states = stored.means.astype(np.float64)
        return states if self.eraser is None else self.eraser(states)


def encode(model: LanguageModel, requests: Predictions) -> MaskStates:
    if not len(requests):
        return MaskStates(np.empty((0, model.width), np.float32), *np.empty((3, 0), np.int64))
    states: MaskStates = _by_type(QUERIES[model.FAMILY].PREDICTED, requests)(model, requests)
    return states


def embed(model: LanguageModel, requests: Readings) -> SentenceStates:
    if not len(requests):
        return SentenceStates(np.empty((0, model.width), np.float32))
    return SentenceStates(_by_type(QUERIES[model.FAMILY].EMBEDDED, requests)(model, requests))


@torch.inference_mode()
def log_probabilities(
    model: LanguageModel, encoded: MaskStates, eraser: Eraser | None
) -> np.ndarray:
    """Of each piece."""
    states = encoded.states if eraser is None else eraser(encoded.states)
    log_p = np.empty(len(encoded.piece))
    for start in range(0, len(states), STATES_PER_HEAD_PASS):
        chunk = torch.tensor(states[start : start + STATES_PER_HEAD_PASS], device=model.device)
        reads = (encoded.query >= start) & (encoded.query < start + len(chunk))
        whole = model.head(chunk).log_softmax(dim=-1)
        log_p[reads] = whole[encoded.query[reads] - start, encoded.piece[reads]].cpu().numpy()
    if not np.isfinite(log_p).all():
        raise InputError(
            f"{model.network.name_or_path} gives NaN probabilities. "
            "Its weights or its eraser are damaged: replace them."
        )
    return log_p


def perplexity(model: LanguageModel, encoded: MaskStates, eraser: Eraser | None) -> float:
    return float(np.exp(-log_probabilities(model, encoded, eraser).mean()))


def _by_type(answers: dict[type, Any], requests: Sequence[object]) -> Any:
    types = {type(request) for request in requests}
    if len(types) > 1 or not types <= answers.keys():
        given, known = (sorted(kind.__name__ for kind in kinds) for kinds in (types, answers))
        raise InputError(
            f"Requests of the type {' and '.join(given)} cannot be answered here. "
            f"Give a list of one of these types: {', '.join(known)}."
        )
    return answers[types.pop()]
