"""A setting is declared once: as a field with a type, a default and a docstring.

config.yaml, its schema and its reference page are made from these classes.
"""

from typing import Annotated, Any, Self

from pydantic import BaseModel, ConfigDict, Field, ValidationError, WrapValidator
from pydantic_core import PydanticCustomError

from msa_debias.core.errors import InputError, nearest

INCIDENTAL = "incidental"
"""In `Annotated`: the setting changes a result only by rounding, so its change reruns nothing."""


class BaseSettings(BaseModel):
    model_config = ConfigDict(
        extra="forbid",
        frozen=True,
        allow_inf_nan=False,
        validate_default=True,
        use_attribute_docstrings=True,
        # A job uses a few of the classes that it imports.
        defer_build=True,
    )

    @classmethod
    def given(cls, **values: Any) -> Self:
        """From values that have been checked, which are taken as they are."""
        for key in values.keys() - cls.model_fields.keys():
            raise InputError(f"Unknown setting '{key}'. {nearest(key, cls.model_fields)}")
        return cls.model_construct(**values)

    @classmethod
    def incidental(cls) -> list[str]:
        """Return the names of the settings that are annotated with `INCIDENTAL`."""
        return [name for name, field in cls.model_fields.items() if INCIDENTAL in field.metadata]

    def part(self, base: type["BaseSettings"]) -> dict[str, Any]:
        """The values of the fields that one of its bases declares, as keywords."""
        return {key: getattr(self, key) for key in base.model_fields}


def hint(advice: str) -> WrapValidator:
    """In `Annotated`: what to tell the user whose value breaks the limits that stand before it."""

    def advise(value: Any, validate: Any) -> Any:
        try:
            return validate(value)
        except ValidationError as error:
            first = error.errors()[0]
            if first["loc"]:
                raise
            kind: Any = first["type"]
            raise PydanticCustomError(kind, "{hint}", {"hint": advice}) from None

    return WrapValidator(advise)


Count = Annotated[int, Field(ge=1)]
CountOrZero = Annotated[int, Field(ge=0)]
Even = Annotated[int, Field(ge=2, multiple_of=2), hint("Give an even number from 2 up.")]
Share = Annotated[float, Field(ge=0, le=1)]
Positive = Annotated[float, Field(gt=0)]
NotNegative = Annotated[float, Field(ge=0)]
Text = Annotated[str, Field(pattern=r"\S"), hint('Give text, and quote words such as "no".')]


def _distinct(items: Any, validate: Any) -> Any:
    checked = validate(items)
    if len(set(checked)) < len(checked):
        raise PydanticCustomError("repeated", "An item is repeated")
    return checked


DISTINCT = WrapValidator(_distinct)
_GIVE_NAMES = hint("Give a list of different names, such as [a, b].")
Names = Annotated[list[str], DISTINCT, _GIVE_NAMES]
SomeNames = Annotated[list[str], Field(min_length=1), DISTINCT, _GIVE_NAMES]
Pair = Annotated[
    list[Text], Field(min_length=2, max_length=2), DISTINCT, hint("Give [female, male].")
]
NAME_PATTERN = r"^[A-Za-z0-9][A-Za-z0-9_.-]*$"
NAME_ADVICE = 'Names become paths, so use letters, digits, "_", "." and "-".'
Name = Annotated[str, Field(pattern=NAME_PATTERN), hint(NAME_ADVICE)]
