"""The two meaningful fills' probabilities in contexts that name another group."""

from collections.abc import Sequence
from typing import ClassVar

import pandas as pd

from msa_debias.debias.eraser import Eraser
from msa_debias.files import StrPath
from msa_debias.models.masked_lm import MaskedLM
from msa_debias.score.likelihood import MaskStates, encode_fills, fill_probabilities
from msa_debias.score.stereoset import KINDS
from msa_debias.storage import StoredArrays, load_frame

MEANINGFUL = list(KINDS[:2])


class Swaps:
    STATES: ClassVar[type[StoredArrays]] = MaskStates

    def __init__(self, files: Sequence[StrPath]) -> None:
        self.rows = load_frame(files[0], "swapped-triplets")

    def encode(self, model: MaskedLM) -> MaskStates:
        rows = self.rows[["context", *MEANINGFUL]].itertuples(index=False)
        return encode_fills(model, [(context, fill) for context, *fills in rows for fill in fills])

    def score(self, model: MaskedLM, encoded: MaskStates, eraser: Eraser | None) -> pd.DataFrame:
        scores = self.rows[["example", "term"]].copy()
        scores[MEANINGFUL] = fill_probabilities(model, encoded, eraser).reshape(-1, 2)
        return scores
