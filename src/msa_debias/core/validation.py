"""Validate a user's values against a pydantic class, with a plain message for each fault."""

import copy
from collections.abc import Mapping, Sequence
from contextlib import suppress
from typing import Any, TypeVar

import numpy as np
from pydantic import BaseModel, Discriminator, Tag, ValidationError
from pydantic_core import ErrorDetails

from msa_debias.core.errors import InputError, nearest
from msa_debias.core.files import StrPath
from msa_debias.core.reading import read_yaml, tidy

Model = TypeVar("Model", bound=BaseModel)
Place = Sequence[str | int]
"""The keys and indices that lead to a value in nested data."""

A_LIST = Tag("[list]")
A_MAPPING = Tag("[mapping]")
BY_SHAPE = Discriminator(lambda value: (A_MAPPING if isinstance(value, Mapping) else A_LIST).tag)
"""Chooses between `A_LIST` and `A_MAPPING` in a union, so only that form's faults are reported."""

_KEYWORDS = {"true": True, "false": False, "null": None, "none": None}
_TYPES = {
    "int_type": "integer",
    "float_type": "number",
    "bool_type": "boolean",
    "string_type": "string",
}
_LIMITS = {
    "greater_than_equal": "is less than the minimum of {ge:.12g}",
    "less_than_equal": "is greater than the maximum of {le:.12g}",
    "greater_than": "is less than or equal to the minimum of {gt:.12g}",
    "less_than": "is greater than or equal to the maximum of {lt:.12g}",
}


def checked(model: type[Model], values: Mapping[str, Any], origin: object = "config") -> Model:
    """Convert and validate the values as `typed` does, and return an instance of `model`."""
    return model.model_validate(typed(model, values, origin=origin))


def typed(
    model: type[BaseModel],
    values: Mapping[str, Any],
    place: Place = (),
    *,
    origin: object = "config",
) -> dict[str, Any]:
    """Return a validated copy of the values, with text converted to the types that `model` wants.

    YAML reads `5e-5` as text, and Snakemake's `--config` reads every nested value as text.

    Args:
        model: The class that describes the values.
        values: The user's values, as nested mappings and lists.
        place: Where the values stand in a larger document, for the messages.
        origin: The file or the flag that they come from, for the messages.

    Raises:
        InputError: With one line for each faulty value.
    """
    values = copy.deepcopy(dict(values))
    for error in _errors(model, values, strict=True):
        container, key = _container_of(values, error["loc"])
        if container is not None and "[key]" not in error["loc"] and error["type"] != "missing":
            container[key] = _convert(container[key], error["type"])
    errors = {error["loc"]: error for error in _errors(model, values, strict=False)}
    # Outside its strict mode, pydantic would take `true` for 1.
    for error in _errors(model, values, strict=True):
        if error["type"] in _TYPES:
            errors[error["loc"]] = error
    if errors:
        messages = {f"{origin}{_message(model, error, place)}" for error in errors.values()}
        raise InputError("\n".join(sorted(messages)))
    return values


def read_checked(model: type[Model], path: StrPath) -> Model:
    """Read a YAML file as an instance of `model`, with all its text tidied."""
    return checked(model, _tidied(read_yaml(path)), path)


def _tidied(value: Any) -> Any:
    if isinstance(value, dict):
        return {_tidied(key): _tidied(item) for key, item in value.items()}
    if isinstance(value, list):
        return list(map(_tidied, value))
    return tidy(value) if isinstance(value, str) else value


def _errors(model: type[BaseModel], values: Any, *, strict: bool) -> list[ErrorDetails]:
    try:
        model.model_validate(values, strict=strict)
    except ValidationError as error:
        return error.errors()
    return []


def _container_of(values: Any, place: Place) -> tuple[Any, Any]:
    """Return the list or dict that holds the value at a place, and its key there.

    Parts of the place that are not keys are skipped, as pydantic also puts type names there.
    """
    found: tuple[Any, Any] = (None, None)
    for key in place:
        is_index = isinstance(values, list) and isinstance(key, int)
        if is_index or (isinstance(values, dict) and key in values):
            found = (values, key)
            values = values[key]
    return found


def _convert(value: Any, fault: str) -> Any:
    """Return a value as the type that pydantic asked for, or unchanged if it cannot be that."""
    if fault == "string_type":
        return str(value) if type(value) is int else value
    if isinstance(value, str) and value.lower() in _KEYWORDS:
        return _KEYWORDS[value.lower()]
    if fault in ("int_type", "float_type") and isinstance(value, str | float):
        with suppress(ValueError):
            number = float(value)
            return int(number) if number.is_integer() else number
    return value


def _message(model: type[BaseModel], error: ErrorDetails, prefix: Place) -> str:
    """Return the place and the description of one error, to follow the name of its origin."""
    fault = error["type"]
    value = error["input"]
    context = error.get("ctx", {})
    place: Place = [key for key in error["loc"] if key not in (A_LIST.tag, A_MAPPING.tag)]
    if fault == "extra_forbidden":
        *place, key = place
        valid_keys = _schema_at(model, place).get("properties", ())
        text = f"unknown key '{key}'. {nearest(key, valid_keys)}"
    elif fault == "missing":
        *place, key = place
        text = f"'{key}' is missing. Add it."
    elif "hint" in context:
        text = f"{value!r} is not allowed. {context['hint']}"
    elif fault == "literal_error" and (choices := _schema_at(model, place).get("enum")):
        text = f"unknown value '{value}'. {nearest(value, choices)}"
    elif fault in _TYPES:
        text = f"{value!r} is not of type '{_TYPES[fault]}'."
    elif fault in _LIMITS:
        text = f"{value!r} {_LIMITS[fault].format(**context)}."
    elif fault == "list_type":
        text = f"{value!r} is not allowed. Give a list, such as [a, b]."
    elif fault == "too_short" and not value:
        text = "the list is empty. Fill it in."
    elif fault in ("model_type", "dict_type"):
        text = f"{value!r} is not allowed. Give keys with their values."
    else:
        reason = error["msg"].removeprefix("Value error, ").rstrip(".")
        text = f"{value!r} is not allowed. {reason}."
    # The place of a faulty key ends in that key and a marker. The message names the key already.
    if "[key]" in place:
        place = place[:-2]
    where = ".".join(map(str, [*prefix, *place]))
    return f", {where}: {text}" if where else f": {text}"


def _schema_at(model: type[BaseModel], place: Place) -> dict[str, Any]:
    """Return the JSON schema of the value at a place, or an empty one if there is none."""
    root = model.model_json_schema()

    def resolve(schema: Any) -> dict[str, Any]:
        """Return the first alternative of a schema, and follow it if it is a reference."""
        schema = schema.get("anyOf", [schema])[0] if isinstance(schema, dict) else {}
        name = schema.get("$ref", "").rpartition("/")[2]
        return dict(root["$defs"][name] if name else schema)

    schema = resolve(root)
    for key in place:
        patterned = schema.get("patternProperties", {}).values()
        named = schema.get("properties", {}).get(key)
        candidates = [named, schema.get("items"), *patterned, schema.get("additionalProperties")]
        schema = resolve(next(filter(None, candidates), {}))
    return schema


def as_plain(values: Mapping[str, Any]) -> dict[str, Any]:
    """Return the values with NumPy's scalars converted to Python's."""
    return {
        key: value.item() if isinstance(value, np.generic) else value
        for key, value in values.items()
    }
