"""What a method is, what it is given and what it returns."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING, Any, ClassVar, Literal, Protocol

import pandas as pd

from msa_debias.core.eraser import Eraser
from msa_debias.core.errors import InputError
from msa_debias.core.files import StrPath
from msa_debias.core.plugin import Plugin
from msa_debias.debias.embeddings import Embeddings
from msa_debias.models.checkpoints.layouts import require_trainable
from msa_debias.models.loading import load_language_model
from msa_debias.models.model import Loading

if TYPE_CHECKING:
    import torch

    from msa_debias.data.counterfactuals.sample import Counterfactuals
    from msa_debias.models.language.language_model import LanguageModel
    from msa_debias.models.scorer import Scorer

Part = Literal["embeddings", "counterfactuals", "held_out"]
Yield = Literal["weights", "eraser", "wrapper"]


@dataclass(frozen=True)
class Resumption:
    """Where and how often training saves its state."""

    path: StrPath
    """A file that is used for this material and these settings alone."""
    every_seconds: float


@dataclass(frozen=True, kw_only=True)
class Material:
    checkpoint: StrPath
    """The pretrained model's folder."""
    device: "torch.device | str"
    seed: int
    mentions: pd.DataFrame = field(default_factory=pd.DataFrame)
    embeddings: Embeddings = field(default_factory=Embeddings.empty)
    """Like `counterfactuals` and `held_out`, it may be empty unless the method `reads` it."""
    resumption: Resumption | None = None
    counterfactuals: "Counterfactuals | None" = None
    held_out: Sequence[str] = ()
    """The sentences on which perplexity is measured."""
    match: Eraser | None = None
    """For the random control: the eraser whose rank it takes."""
    loading: Loading = field(default_factory=Loading)
    keep_mean: bool = True
    """Whether a linear eraser is made to leave the states' mean where it is."""

    @property
    def attributes(self) -> list[str]:
        """In the order of the config."""
        return list(self.mentions["attribute"].unique())

    def load_model(self, config: Mapping[str, Any] = {}, **loading: Any) -> "LanguageModel":
        """A fresh copy of the language model, on the device. `config` overrides its folder's."""
        return load_language_model(
            self.checkpoint, self.device, replace(self.loading, **loading), config
        )


class Product(Protocol):
    """New weights (a `Model`) or an `Eraser`."""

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
    treats_people_alone: ClassVar[bool] = False
    """Whether its `counterfactuals` have names, and leave jobs, languages and places alone."""
    needs_groups: ClassVar[bool] = False
    """Whether it cannot treat an attribute with fewer than two."""

    @classmethod
    def exchanges_terms(cls) -> bool:
        return cls.treats_attributes and cls.yields != "wrapper" and "counterfactuals" in cls.reads

    def check(self, material: Material) -> None:
        """Refuse what it cannot work with, before any long work."""
        self.require_family(material.loading.family, str(material.checkpoint))
        if self.yields == "weights":
            require_trainable(material.checkpoint)

    def fit(self, material: Material) -> Outcome:
        """For a method that yields weights or an eraser."""
        raise InputError(f"The method '{self.name}' fits nothing. Use its `wrap`.")

    def wrap(self, scorer: "Scorer") -> "Scorer":
        """For a method that yields a wrapper around the original model's scorer."""
        raise InputError(f"The method '{self.name}' wraps nothing. Use its `fit`.")
