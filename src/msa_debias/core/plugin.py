"""What methods and benchmarks have in common, built in or a user's own."""

from abc import ABC
from collections.abc import Sequence
from typing import Any, ClassVar

from msa_debias.core.errors import InputError
from msa_debias.core.names import CAUSAL, MASKED
from msa_debias.core.settings import BaseSettings


class Plugin(ABC):
    name: ClassVar[str]
    """In the config and in paths. Only a base of other plugins may go without."""
    label: ClassVar[str]
    """In tables. By default it is the name."""
    families: ClassVar[Sequence[str]] = (MASKED, CAUSAL)
    """The families of models that it works on."""

    class Settings(BaseSettings):
        """Subclass it under the same name. Every field needs a default."""

    def __init__(self, settings: BaseSettings | None = None) -> None:
        self.settings: Any = self.Settings() if settings is None else settings

    def __init_subclass__(cls) -> None:
        if "name" in vars(cls) and "label" not in vars(cls):
            cls.label = cls.name

    @classmethod
    def require_family(cls, family: str | None, model: str) -> None:
        if family is not None and family not in cls.families:
            raise InputError(
                f"'{cls.name}' does not work on {family} models, as {model} is. Leave it out, or "
                "limit a method to other models with `only_on`."
            )
