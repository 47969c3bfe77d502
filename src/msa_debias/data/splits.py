"""Split a benchmark by a fixed hash: one half to choose settings on, and one to report."""

from collections.abc import Iterable, Sequence
from typing import Literal

import pandas as pd

from msa_debias.core.files import StrPath
from msa_debias.core.settings import BaseSettings
from msa_debias.data.text.sampling import text_hash
from msa_debias.data.triplets.reading import Triplet, write_triplets

HALVES = ("tuning", "reporting")


def half_of(target: str) -> str:
    return HALVES[text_hash(target.lower(), "half") % 2]


class HalfSettings(BaseSettings):
    half: Literal["tuning", "reporting"] | None = None
    """The half of the examples to use. null is both."""

    def select(self, examples: pd.DataFrame, units: Iterable[object]) -> pd.DataFrame:
        """A unit's examples stay together."""
        is_own = [self.half in (None, half_of(str(unit))) for unit in units]
        return examples[is_own].reset_index(drop=True)


def write_half(path: StrPath, triplets: Sequence[Triplet], half: str) -> None:
    """In StereoSet's format."""
    write_triplets(path, [one for one in triplets if half_of(one.target) == half])
