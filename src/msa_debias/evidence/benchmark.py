"""What a benchmark is: an encoder's share, which erasers reuse, and the scores that follow."""

from collections.abc import Sequence
from typing import Any, ClassVar, Protocol

import pandas as pd

from msa_debias.debias.eraser import Eraser
from msa_debias.files import StrPath
from msa_debias.models.masked_lm import MaskedLM
from msa_debias.storage import StoredArrays


class Benchmark(Protocol):
    STATES: ClassVar[type[StoredArrays]]

    def __init__(self, files: Sequence[StrPath]) -> None: ...

    def encode(self, model: MaskedLM) -> StoredArrays: ...

    def score(self, model: MaskedLM, encoded: Any, eraser: Eraser | None) -> pd.DataFrame:
        """One row per example, without its text."""
