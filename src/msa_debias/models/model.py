"""The base class of all models. Each module of `kinds` defines one subclass of it."""

from abc import ABC, abstractmethod
from dataclasses import dataclass
from typing import TYPE_CHECKING, ClassVar, NamedTuple, Self

from msa_debias.core.eraser import Eraser
from msa_debias.core.files import StrPath
from msa_debias.core.names import EXACT, Dtype, QueryProtocol
from msa_debias.models.networks.lower_states import LowerStates
from msa_debias.models.scorer import Scorer
from msa_debias.models.states import StateMemo, StateStore, unstored

if TYPE_CHECKING:
    import torch


@dataclass(frozen=True)
class Loading:
    """The options with which a model is loaded from its folder."""

    family: str | None = None
    """The family to load it as. None takes what the folder's files say."""
    dtype: Dtype = "float32"
    """The type of a language model's weights."""
    spread: bool = False
    """Whether to spread a language model's layers over all visible GPUs."""
    tokens_per_batch: int | None = None
    """The size of a batch in scoring and embedding. None chooses one that suits the device."""
    prompt: str | None = None
    """The text to put before an embedder's inputs. None takes the model's default, if any."""
    query_prompt: str | None = None
    """The text to put before its queries, if that differs."""
    kind: str | None = None
    """The kind to load it as. None takes the kind that has the family's name."""


class Usage(NamedTuple):
    """How to use a model, as its model card says it."""

    pipeline_tag: str
    example: str
    """Python that uses the `model` and, with Transformers, its `tokenizer`."""
    loader: str
    """The class that loads it."""
    library: str = "transformers"
    advice: str = ""


class Model(ABC):
    """A loaded model of any kind, which can be scored and saved."""

    FAMILY: ClassVar[str]
    """The family decides which requests the scorer answers, and so which benchmarks suit it."""
    KIND: ClassVar[str]
    """The kind selects the model's entry in `protocols.PROTOCOLS`. It defaults to `FAMILY`."""

    def __init_subclass__(cls) -> None:
        if "FAMILY" in vars(cls) and "KIND" not in vars(cls):
            cls.KIND = cls.FAMILY

    @classmethod
    @abstractmethod
    def takes(cls, folder: StrPath) -> bool:
        """Tell whether the folder holds a model of this kind."""

    @classmethod
    @abstractmethod
    def usage(cls, folder: StrPath) -> Usage:
        """Return the instructions for the card of the model in the folder."""

    @classmethod
    @abstractmethod
    def load(cls, folder: StrPath, device: "torch.device | str", loading: Loading) -> Self:
        """Load the model in the folder onto the device."""

    @abstractmethod
    def save(self, folder: StrPath) -> None:
        """Write the model's current weights, in the layout of the folder that it came from."""

    def sharing_lower_layers(self, kept: LowerStates) -> Self:
        """Return the model for scoring, such that it reuses and adds to the `kept` states.

        Its scores are the same. A kind of model that cannot share its layers returns itself.
        """
        return self

    @abstractmethod
    def scorer(
        self,
        eraser: Eraser | None = None,
        store: StateStore = unstored,
        protocol: QueryProtocol = EXACT,
        memo: StateMemo | None = None,
    ) -> Scorer:
        """Return the model's scorer.

        The other arguments are for language models. `eraser` is applied to the last hidden states,
        `store` keeps those states between runs and `memo` between scorers, and `protocol` says how
        requests are tokenised.
        """
