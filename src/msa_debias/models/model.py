"""What every kind of model offers. A kind is one module of `kinds`, with one subclass of this."""

from abc import ABC, abstractmethod
from dataclasses import dataclass
from typing import TYPE_CHECKING, ClassVar, NamedTuple, Self

from msa_debias.core.eraser import Eraser
from msa_debias.core.files import StrPath
from msa_debias.core.names import EXACT, Dtype, QueryProtocol
from msa_debias.models.scorer import Scorer
from msa_debias.models.states import StateMemo, StateStore, unstored

if TYPE_CHECKING:
    import torch


@dataclass(frozen=True)
class Loading:
    """How a folder becomes a model."""

    family: str | None = None
    """None is what the folder says."""
    dtype: Dtype = "float32"
    """Of a language model's weights."""
    spread: bool = False
    """Whether a language model is laid over all visible GPUs."""
    tokens_per_batch: int | None = None
    """For scoring and embedding. None suits the device."""
    prompt: str | None = None
    """What comes before an embedder's texts. None is the model's own, if it has one."""
    query_prompt: str | None = None
    """What comes before its queries, if that differs."""
    kind: str | None = None
    """Which of its family's kinds it is. None is the one that is named as the family is."""


class Usage(NamedTuple):
    """For a model's card."""

    pipeline_tag: str
    example: str
    """Python that uses the `model` and, with Transformers, its `tokenizer`."""
    loader: str
    """The class that loads it."""
    library: str = "transformers"
    advice: str = ""


class Model(ABC):
    FAMILY: ClassVar[str]
    """It says which requests the model's scorer answers, and so which benchmarks suit it."""
    KIND: ClassVar[str]
    """It says which protocol the model has. By default, a family is a kind of its own."""

    def __init_subclass__(cls) -> None:
        if "FAMILY" in vars(cls) and "KIND" not in vars(cls):
            cls.KIND = cls.FAMILY

    @classmethod
    @abstractmethod
    def takes(cls, folder: StrPath) -> bool:
        """Whether the folder holds one of its kind."""

    @classmethod
    @abstractmethod
    def usage(cls, folder: StrPath) -> Usage: ...

    @classmethod
    @abstractmethod
    def load(cls, folder: StrPath, device: "torch.device | str", loading: Loading) -> Self: ...

    @abstractmethod
    def save(self, folder: StrPath) -> None:
        """As the folder that it was loaded from, with the weights that it has now."""

    @abstractmethod
    def scorer(
        self,
        eraser: Eraser | None = None,
        store: StateStore = unstored,
        protocol: QueryProtocol = EXACT,
        memo: StateMemo | None = None,
    ) -> Scorer: ...
