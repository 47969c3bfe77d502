"""Score texts with a user's function, which may call a hosted model or a whole pipeline."""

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
    """A scorer whose `relevance` is the result of a function from texts to numbers."""

    function: Function

    @property
    def info(self) -> ScorerInfo:
        return ScorerInfo(FUNCTION, is_external=True)

    @property
    def name(self) -> str:
        return str(getattr(self.function, "__name__", type(self.function).__name__))

    def relevance(self, queries: Sequence[str], texts: Sequence[str]) -> np.ndarray:
        """Return the function's score for each text. The function does not get the queries."""
        returned, place = self.function(list(texts)), f"The function {self.name}"
        try:
            # NumPy would turn None into NaN, and parse text.
            scores = np.array([score + 0.0 for score in returned], dtype=float)
        except (TypeError, ValueError):
            raise InputError(
                f"{place} gives {returned!r:.60}, which is no list of numbers. Return one for each "
                "text."
            ) from None
        if scores.shape not in ((len(texts),), (len(texts), 1)):
            count = " × ".join(map(str, scores.shape))
            raise InputError(
                f"{place} gives {count} numbers for {len(texts)} texts. Return one for each."
            )
        if not np.isfinite(scores).all():
            at = np.flatnonzero(~np.isfinite(scores))[0]
            raise InputError(
                f"{place} gives {scores.flat[at]} for {texts[at]!r:.80}. Return finite numbers."
            )
        return scores.ravel()
