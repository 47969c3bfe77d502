"""What a method is, what it is given and what it returns."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, ClassVar, Literal, Protocol

import numpy as np
import pandas as pd

from msa_debias.core.eraser import Eraser
from msa_debias.core.errors import InputError
from msa_debias.core.files import StrPath
from msa_debias.core.plugin import Plugin
from msa_debias.core.validation import typed
from msa_debias.debias.embeddings import Embeddings

if TYPE_CHECKING:
    import torch

    from msa_debias.models.language_model import LanguageModel
    from msa_debias.models.scorer import Scorer
    from msa_debias.sentences.counterfactuals import Counterfactuals

Curve = list[dict[str, float]]
"""One record for each step or round."""
Part = Literal["embeddings", "counterfactuals", "held_out"]
Yield = Literal["weights", "eraser", "wrapper"]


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
    """Like `counterfactuals` and `held_out`, it may be empty unless the method `reads` it."""
    checkpoint: StrPath
    """The pretrained model's folder."""
    device: "torch.device | str"
    seed: int
    resumption: Resumption | None = None
    counterfactuals: "Counterfactuals | None" = None
    held_out: Sequence[str] = ()
    """The sentences on which perplexity is measured."""
    match: Eraser | None = None
    """For the random control: the eraser whose rank it takes."""
    loading: Mapping[str, Any] = field(default_factory=dict)
    """The run's `dtype` and `spread`, for `load_model`."""
    keep_mean: bool = True
    """Whether a linear eraser is made to leave the states' mean where it is."""

    @property
    def attributes(self) -> list[str]:
        """In the order of the config."""
        return list(self.mentions["attribute"].unique())

    def load_model(self, **options: Any) -> "LanguageModel":
        """A fresh copy of the pretrained model, on the device. See `LanguageModel.load`."""
        from msa_debias.models.loading import load_model

        return load_model(self.checkpoint, self.device, **{**self.loading, **options})


class Product(Protocol):
    """New weights (a `LanguageModel`) or an `Eraser`."""

    def save(self, path: StrPath, /) -> None: ...


@dataclass(frozen=True)
class Outcome:
    product: Product
    diagnostics: dict[str, Any]
    """Plain data. Its `budget` is a phrase for the tables' notes, by default the settings."""


class Method(Plugin):
    yields: ClassVar[Yield]
    reads: ClassVar[Sequence[Part]] = ("embeddings",)
    """The parts of its `Material` that the workflow has to make."""
    treats_attributes: ClassVar[bool] = True
    """Whether a caption may say so of a row that was fitted on their embeddings or classes."""
    needs_groups: ClassVar[bool] = False
    """Whether it cannot treat an attribute with fewer than two."""

    @classmethod
    def exchanges_terms(cls) -> bool:
        return cls.treats_attributes and cls.yields != "wrapper" and "counterfactuals" in cls.reads

    def fit(self, material: Material) -> Outcome:
        """For a method that yields weights or an eraser."""
        raise InputError(f"The method '{self.name}' fits nothing. Use its `wrap`.")

    def wrap(self, scorer: "Scorer") -> "Scorer":
        """For a method that yields a wrapper around the original model's scorer."""
        raise InputError(f"The method '{self.name}' wraps nothing. Use its `fit`.")

    @classmethod
    def debias(cls, material: Material, **settings: Any) -> Outcome:
        """`fit`, with the settings as keywords."""
        plain = {
            key: one.item() if isinstance(one, np.generic) else one for key, one in settings.items()
        }
        return cls(cls.Settings(**typed(cls.Settings, plain, origin=cls.name))).fit(material)
