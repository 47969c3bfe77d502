"""What a method is given and what it returns: `debias(Material, **settings) -> Outcome`."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, Protocol

import pandas as pd

from msa_debias.embeddings import Embeddings
from msa_debias.files import StrPath

if TYPE_CHECKING:
    import torch

    from msa_debias.counterfactuals.sample import Counterfactuals

Curve = list[dict[str, float]]
"""One record for each step or round."""


@dataclass(frozen=True)
class Resumption:
    """Where and how often training saves its state."""

    path: StrPath
    """A file that is used for this material and these settings alone."""
    every_seconds: float


@dataclass(frozen=True)
class Material:
    mentions: pd.DataFrame
    embeddings: Embeddings
    """Like the last two fields, it may be empty unless the method's registration `reads` it."""
    checkpoint: StrPath
    """The pretrained model's folder."""
    device: "torch.device | str"
    seed: int
    resumption: Resumption | None = None
    counterfactuals: "Counterfactuals | None" = None
    held_out: Sequence[str] = ()
    """The sentences on which perplexity is measured."""

    @property
    def attributes(self) -> list[str]:
        """In the order of the config."""
        return list(self.mentions["attribute"].unique())


class Product(Protocol):
    """New weights (`MaskedLM`) or an `Eraser`."""

    def save(self, path: StrPath, /) -> None: ...


@dataclass(frozen=True)
class Outcome:
    product: Product
    diagnostics: dict[str, Any]
    """Plain data. Its `budget` is a phrase for the notes under the tables."""
