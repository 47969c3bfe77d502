"""A row's scorer: a model, and what its method yielded."""

import numpy as np
import pandas as pd

from msa_debias.core.eraser import Eraser
from msa_debias.core.errors import InputError
from msa_debias.core.files import StrPath
from msa_debias.core.importing import blaming, place_of
from msa_debias.core.names import EXACT, QueryProtocol
from msa_debias.jobs.plugins import Described, built
from msa_debias.models.asked import Query
from msa_debias.models.language_model import LanguageModel
from msa_debias.models.model_scorer import ModelScorer
from msa_debias.models.scorer import Predictions, Readings, Scorer, Wrapper
from msa_debias.models.states import StateFiles, unstored


def scorer_of(
    model: LanguageModel,
    *,
    eraser: StrPath | None = None,
    wrapper: Described | None = None,
    states: StrPath | None = None,
    protocol: QueryProtocol = EXACT,
    memo: dict[Query, np.ndarray] | None = None,
) -> Scorer:
    """For one run of one benchmark. It writes its `states`, or behind an eraser reads them."""
    store = unstored if states is None else StateFiles(states, writing=eraser is None)
    erasing = None if eraser is None else Eraser.load(eraser)
    scorer = ModelScorer(model, erasing, store, protocol, memo)
    return scorer if wrapper is None else _Blamed(wrapper, scorer)


class _Blamed(Wrapper):
    """A method's wrapper, whose faults are named as its own and not as the benchmark's."""

    def __init__(self, wrapper: Described, scorer: Scorer) -> None:
        method = built(wrapper)
        self._kind = type(method)
        method.require_family(scorer.family, "the one given")
        with blaming(self._kind):
            super().__init__(scorer)
            self.inner = method.wrap(scorer)
        if not isinstance(self.inner, Scorer):
            raise InputError(
                f"{place_of(self._kind.wrap)}: `wrap` of the method '{method.name}' gives no "
                "scorer. Return a subclass of `Wrapper`."
            )

    def log_probabilities(self, requests: Predictions) -> pd.DataFrame:
        with blaming(self._kind):
            return self.inner.log_probabilities(requests)

    def embeddings(self, requests: Readings) -> np.ndarray:
        with blaming(self._kind):
            return self.inner.embeddings(requests)
