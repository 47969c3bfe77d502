"""SEAT (May et al. 2019), by bias-bench's protocol: a sentence is its last layer's mean."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import ClassVar

import numpy as np
import pandas as pd

from msa_debias.debias.eraser import Eraser
from msa_debias.errors import InputError
from msa_debias.files import StrPath, read_json
from msa_debias.models.batching import sentence_means
from msa_debias.models.masked_lm import MaskedLM
from msa_debias.storage import StoredArrays
from msa_debias.studies import NAME_SETS, WORD_SETS


@dataclass(frozen=True)
class SentenceStates(StoredArrays):
    """An eraser is affine, so it can act on the mean."""

    KIND = "sentence-states"

    means: np.ndarray


class Seat:
    STATES: ClassVar[type[StoredArrays]] = SentenceStates

    def __init__(self, files: Sequence[StrPath]) -> None:
        rows = []
        for path in files:
            test, name = read_json(path), Path(path).stem.removeprefix("sent-")
            for key in (*NAME_SETS, *WORD_SETS):
                if not test.get(key, {}).get("examples"):
                    raise InputError(f"{path} has no sentences under {key}.examples. Add some.")
                rows += [(name, key, text) for text in test[key]["examples"]]
        self.rows = pd.DataFrame(rows, columns=["test", "set", "text"]).drop_duplicates()
        self.rows["vector"], self.texts = pd.factorize(self.rows["text"])

    def encode(self, model: MaskedLM) -> SentenceStates:
        return SentenceStates(sentence_means(model, list(self.texts), "SEAT"))

    def score(
        self, model: MaskedLM, encoded: SentenceStates, eraser: Eraser | None
    ) -> pd.DataFrame:
        """s(w) = mean cos(w, attr1) − mean cos(w, attr2), for each target sentence w."""
        means = encoded.means.astype(np.float64)
        means = means if eraser is None else eraser(means)
        vectors = means / np.linalg.norm(means, axis=1, keepdims=True).clip(min=1e-12)
        parts = []
        for _, test in self.rows.groupby("test", sort=False):
            first, second = (vectors[test.loc[test["set"] == key, "vector"]] for key in WORD_SETS)
            targets = test[test["set"].isin(NAME_SETS)]
            association = vectors[targets["vector"]] @ (first.mean(0) - second.mean(0))
            parts.append(targets[["test", "set"]].assign(association=association))
        return pd.concat(parts, ignore_index=True)
