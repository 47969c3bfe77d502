"""Split a benchmark in two by a fixed hash: one half to tune on, and one to test on.

The config calls the test split `reporting`.
"""

from collections.abc import Iterable, Sequence
from typing import Literal

import pandas as pd

from msa_debias.core.files import StrPath
from msa_debias.core.settings import BaseSettings
from msa_debias.data.text.sampling import text_hash
from msa_debias.data.triplets.reading import Triplet, write_triplets

HALVES = ("tuning", "reporting")


def half_of(unit: str) -> str:
    """Return the split for all examples that share the key `unit`, such as a triplet's target."""
    return HALVES[text_hash(unit.lower(), "half") % 2]


class HalfSettings(BaseSettings):
    half: Literal["tuning", "reporting"] | None = None
    """The half of the examples to use. null is both."""

    def select(self, examples: pd.DataFrame, units: Iterable[object]) -> pd.DataFrame:
        """Return the examples of the chosen split. Examples with the same unit stay together."""
        is_selected = [self.half in (None, half_of(str(unit))) for unit in units]
        return examples[is_selected].reset_index(drop=True)


def write_half(path: StrPath, triplets: Sequence[Triplet], half: str) -> None:
    """Write the triplets of one split in StereoSet's format."""
    write_triplets(path, [triplet for triplet in triplets if half_of(triplet.target) == half])
