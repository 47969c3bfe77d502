"""What methods and benchmarks have in common, built in or a user's own."""

from abc import ABC
from collections.abc import Sequence
from typing import Any, ClassVar

from msa_debias.core.names import MASKED
from msa_debias.core.settings import BaseSettings


class Plugin(ABC):
    name: ClassVar[str]
    """In the config and in paths. Only a base of other plugins may go without."""
    label: ClassVar[str]
    """In tables. By default it is the name."""
    families: ClassVar[Sequence[str]] = (MASKED,)
    """The families of models that it works on."""

    class Settings(BaseSettings):
        """Subclass it under the same name. Every field needs a default."""

    def __init__(self, settings: BaseSettings | None = None) -> None:
        self.settings: Any = self.Settings() if settings is None else settings

    def __init_subclass__(cls) -> None:
        if "name" in vars(cls) and "label" not in vars(cls):
            cls.label = cls.name
