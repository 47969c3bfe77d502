"""The interface of a debiasing method: its base class, its input and its result."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING, Any, ClassVar, Literal, Protocol

import pandas as pd

from msa_debias.core.eraser import Eraser
from msa_debias.core.errors import InputError
from msa_debias.core.files import StrPath
from msa_debias.core.plugin import Plugin
from msa_debias.data.people.marking import Tagger
from msa_debias.debias.embeddings import Embeddings
from msa_debias.models.checkpoints.layouts import require_trainable
from msa_debias.models.loading import load_language_model
from msa_debias.models.model import Loading
from msa_debias.models.tagger import load_tagger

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
    """The checkpoint file. Use each file for only one material and one choice of settings."""
    every_seconds: float


@dataclass(frozen=True, kw_only=True)
class Material:
    """Everything that a method is fitted on.

    The workflow and `api.prepare` build it. `embeddings`, `counterfactuals` and `held_out` may be
    empty unless the method lists them in `Method.reads`.

    Args:
        checkpoint: The pretrained model's folder.
        device: The torch device on which to compute.
        seed: The seed of all the method's random choices.
        mentions: One row for each occurrence of a listed word in a sampled sentence. Its columns
            include `attribute`, `role`, `group`, `word`, `text`, `start`, `end` and `held_out`.
        embeddings: The pretrained model's embeddings of those words.
        resumption: Where training saves its state. Pass it on to `fine_tune`.
        counterfactuals: Classes of terms, templates, and sentences with their terms swapped.
        held_out: The sentences on which perplexity is measured.
        match: The eraser whose rank the random control takes.
        loading: How to load the model, such as its precision.
        keep_mean: Whether a linear eraser is shifted so that the mean of the states stays.
        tagger: Finds the spans of people's names in texts. It is loaded when it is first called.

    Example:
        >>> import pandas as pd
        >>> mentions = pd.DataFrame({"attribute": ["gender", "age", "gender"]})
        >>> material = Material(checkpoint="my-model", device="cpu", seed=0, mentions=mentions)
        >>> material.attributes
        ['gender', 'age']
    """

    checkpoint: StrPath
    device: "torch.device | str"
    seed: int
    mentions: pd.DataFrame = field(default_factory=pd.DataFrame)
    embeddings: Embeddings = field(default_factory=Embeddings.empty)
    resumption: Resumption | None = None
    counterfactuals: "Counterfactuals | None" = None
    held_out: Sequence[str] = ()
    match: Eraser | None = None
    loading: Loading = field(default_factory=Loading)
    keep_mean: bool = True
    tagger: Tagger = field(default_factory=load_tagger)

    @property
    def attributes(self) -> list[str]:
        """The names of the protected attributes, in the order of the config."""
        return list(self.mentions["attribute"].unique())

    def load_model(self, config: Mapping[str, Any] = {}, **loading: Any) -> "LanguageModel":
        """Load a fresh copy of the language model onto the device.

        Args:
            config: Values that replace those in the model's config.json.
            **loading: Fields that replace those of `self.loading`, such as `dtype`.

        Returns:
            The model. Its `network` and its `tokenizer` are those of Transformers.

        Raises:
            InputError: If the folder holds no language model that can be loaded.
        """
        return load_language_model(
            self.checkpoint, self.device, replace(self.loading, **loading), config
        )


class Product(Protocol):
    """What a method fits: a model with new weights, or an `Eraser`."""

    def save(self, path: StrPath, /) -> None: ...


@dataclass(frozen=True)
class Outcome:
    """The result of `Method.fit`.

    Args:
        product: The changed model if the method yields "weights", or else an `Eraser`.
        diagnostics: Numbers and text that are stored as JSON. The key `budget` is a phrase for the
            tables' notes, and lists the settings by default. `curve` and `attributes` are reserved
            for the results of `fine_tune` and `erase_attributes`.

    Example:
        >>> import numpy as np
        >>> first_axis = np.eye(3)[:, :1]
        >>> outcome = Outcome(Eraser.removing(first_axis), {"budget": "closed form"})
        >>> outcome.product.rank
        1
    """

    product: Product
    diagnostics: dict[str, Any]


class Method(Plugin):
    """The base class of debiasing methods.

    A subclass sets `name` and `yields`, and may declare a nested `Settings` class. It overrides
    `fit` if it yields weights or an eraser, and `wrap` if it yields a wrapper.

    Args:
        settings: An instance of its `Settings`, or None for the defaults. `configured` takes them
            as keywords, and raises an `InputError` for an unknown key or an invalid value.

    Example:
        >>> import numpy as np
        >>> class FirstAxes(Method):
        ...     name = "first-axes"
        ...     yields = "eraser"
        ...
        ...     class Settings(Method.Settings):
        ...         rank: int = 1
        ...
        ...     def fit(self, material):
        ...         width = material.embeddings.states.shape[1]
        ...         basis = np.eye(width)[:, : self.settings.rank]
        ...         return Outcome(Eraser.removing(basis), {})
        >>> FirstAxes.configured(rank=2).settings.rank
        2
    """

    yields: ClassVar[Yield]
    """What the method produces."""
    reads: ClassVar[Sequence[Part]] = ("embeddings",)
    """The optional fields of `Material` that it needs, and that the workflow must prepare."""
    treats_attributes: ClassVar[bool] = True
    """Whether it debiases particular attributes. Controls such as `random` and `dropout` do not."""
    treats_people_alone: ClassVar[bool] = False
    """Whether it protects only names and terms for people, and not jobs, languages or places."""
    needs_groups: ClassVar[bool] = False
    """Whether every attribute must have at least two groups."""
    strengths: ClassVar[Sequence[float]] = ()
    """The multiples of its change to the weights that are tested on the guards, in rising order.

    The strongest that passes is kept. Without any, the change is kept as it was trained.
    """

    @classmethod
    def exchanges_terms(cls) -> bool:
        """Return whether the method learns from texts in which the groups' terms are swapped."""
        return cls.treats_attributes and cls.yields != "wrapper" and "counterfactuals" in cls.reads

    def check(self, material: Material) -> None:
        """Refuse a model that the method cannot work with, before any long work starts.

        Args:
            material: What `fit` will be given.

        Raises:
            InputError: If the model is of an unsupported kind, or must be trained and cannot be.
        """
        self.require_family(material.loading.family, str(material.checkpoint))
        if self.yields == "weights":
            require_trainable(material.checkpoint)

    def fit(self, material: Material) -> Outcome:
        """Fit new weights or an eraser.

        Args:
            material: The model and the data to fit on.

        Returns:
            The changed model or the eraser, with diagnostics.

        Raises:
            InputError: If the method does not override this, or if the material is too scarce.
        """
        raise InputError(f"The method '{self.name}' fits nothing. Use its `wrap`.")

    def wrap(self, scorer: "Scorer") -> "Scorer":
        """Debias a model while it is scored, without changing its weights.

        Args:
            scorer: The original model's scorer.

        Returns:
            A scorer that changes its requests or its answers, usually a subclass of `Wrapper`.

        Raises:
            InputError: If the method does not override this.
        """
        raise InputError(f"The method '{self.name}' wraps nothing. Use its `fit`.")
