"""The base class and the field types of all settings.

A setting is declared once, as a field with a type, a default and a docstring. config.yaml, its
schema and its reference page are generated from these declarations.

A method or a benchmark annotates its settings with types such as `Count` and `Share`. A value
outside a type's range is refused. In a config or a flag, that gives an `InputError` that names the
setting. Building the class directly raises pydantic's `ValidationError`.

Example:
    >>> class Settings(BaseSettings):
    ...     steps: Count = 100
    ...     dropout: Share = 0.1
    ...     learning_rate: Positive = 5e-5
    ...     weight_decay: NotNegative = 0
    >>> Settings(steps=20).steps
    20
    >>> try:
    ...     Settings(dropout=1.5)
    ... except ValidationError as error:
    ...     print(error.errors()[0]["msg"])
    Input should be less than or equal to 1
"""

from typing import Annotated, Any, Self

from pydantic import BaseModel, ConfigDict, Field, ValidationError, WrapValidator
from pydantic_core import PydanticCustomError

from msa_debias.core.errors import InputError, nearest

INCIDENTAL = "incidental"
"""An `Annotated` marker for a setting that affects only rounding. Changing it reruns nothing."""


class BaseSettings(BaseModel):
    model_config = ConfigDict(
        extra="forbid",
        frozen=True,
        allow_inf_nan=False,
        validate_default=True,
        use_attribute_docstrings=True,
        # A job uses only a few of the classes that it imports, so each is built on first use.
        defer_build=True,
    )

    @classmethod
    def given(cls, **values: Any) -> Self:
        """Return settings from values that are already validated, and the defaults for the rest.

        Only the names are checked, which is much quicker than building the validator.
        """
        for key in values:
            if key not in cls.model_fields:
                raise InputError(f"Unknown setting '{key}'. {nearest(key, cls.model_fields)}")
        return cls.model_construct(**values)

    @classmethod
    def incidental(cls) -> list[str]:
        """Return the names of the settings that are annotated with `INCIDENTAL`."""
        return [name for name, field in cls.model_fields.items() if INCIDENTAL in field.metadata]

    def part(self, base: type["BaseSettings"]) -> dict[str, Any]:
        """Return the values of only those fields that the class `base` has, by name."""
        return {key: getattr(self, key) for key in base.model_fields}


def hint(advice: str) -> WrapValidator:
    """Return a validator, for `Annotated`, that replaces pydantic's message by this advice.

    It applies to the constraints listed before it, but not to errors inside a list's items.
    """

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
"""A whole number of at least 1."""
CountOrZero = Annotated[int, Field(ge=0)]
Even = Annotated[int, Field(ge=2, multiple_of=2), hint("Give an even number from 2 up.")]
Share = Annotated[float, Field(ge=0, le=1)]
"""A number from 0 to 1, both included."""
Positive = Annotated[float, Field(gt=0)]
"""A finite number above 0."""
NotNegative = Annotated[float, Field(ge=0)]
"""A finite number of at least 0."""
Text = Annotated[str, Field(pattern=r"\S"), hint('Give text, and quote words such as "no".')]
"""Text that is not empty or all spaces."""


def _require_distinct(items: Any, validate: Any) -> Any:
    checked = validate(items)
    if len(set(checked)) < len(checked):
        raise PydanticCustomError("repeated", "An item is repeated")
    return checked


DISTINCT = WrapValidator(_require_distinct)
_GIVE_NAMES = hint("Give a list of different names, such as [a, b].")
Names = Annotated[list[str], DISTINCT, _GIVE_NAMES]
"""A list of different names, which may be empty."""
SomeNames = Annotated[list[str], Field(min_length=1), DISTINCT, _GIVE_NAMES]
"""A list of one or more different names."""
Pair = Annotated[
    list[Text], Field(min_length=2, max_length=2), DISTINCT, hint("Give [female, male].")
]
NAME_PATTERN = r"^[A-Za-z0-9][A-Za-z0-9_.-]*$"
NAME_ADVICE = 'Names become paths, so use letters, digits, "_", "." and "-".'
Name = Annotated[str, Field(pattern=NAME_PATTERN), hint(NAME_ADVICE)]
"""A name that is safe to use in a path."""
