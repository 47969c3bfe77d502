"""A user's function from texts to numbers, such as a hosted model or a whole pipeline."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from msa_debias.core.errors import InputError
from msa_debias.core.names import FUNCTION
from msa_debias.models.scorer import Scorer, ScorerInfo

Function = Callable[[list[str]], Any]


@dataclass(frozen=True)
class FunctionScorer(Scorer):
    function: Function

    @property
    def info(self) -> ScorerInfo:
        return ScorerInfo(FUNCTION)

    @property
    def name(self) -> str:
        return str(getattr(self.function, "__name__", type(self.function).__name__))

    def relevance(self, queries: Sequence[str], texts: Sequence[str]) -> np.ndarray:
        """The function gets no query. Texts that share one still share a threshold."""
        given, place = self.function(list(texts)), f"The function {self.name}"
        try:
            # NumPy would turn None into NaN, and parse text.
            scores = np.array([one + 0.0 for one in given], dtype=float)
        except (TypeError, ValueError):
            raise InputError(
                f"{place} gives {given!r:.60}, which is no list of numbers. Return one for each "
                "text."
            ) from None
        if scores.shape not in ((len(texts),), (len(texts), 1)):
            count = " × ".join(map(str, scores.shape))
            raise InputError(
                f"{place} gives {count} numbers for {len(texts)} texts. Return one for each."
            )
        for at in np.flatnonzero(~np.isfinite(scores)).tolist():
            raise InputError(
                f"{place} gives {scores.flat[at]} for {texts[at]!r:.80}. Return finite numbers."
            )
        return scores.ravel()
