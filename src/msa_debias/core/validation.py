"""Check plain data against a pydantic class, and name each fault's place and hint."""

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

A_LIST = Tag("[list]")
A_MAPPING = Tag("[mapping]")
BY_SHAPE = Discriminator(lambda value: (A_MAPPING if isinstance(value, Mapping) else A_LIST).tag)
"""For a union of a list and a mapping, so that only the faults of the form given are reported."""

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


def checked(kind: type[Model], values: Mapping[str, Any], origin: object = "config") -> Model:
    return kind.model_validate(typed(kind, values, origin=origin))


def typed(
    kind: type[BaseModel],
    values: Mapping[str, Any],
    place: Place = (),
    *,
    origin: object = "config",
) -> dict[str, Any]:
    """A valid copy. YAML reads `5e-5` as text, and `--config` reads every nested value so."""
    values = copy.deepcopy(dict(values))
    for error in _errors(kind, values, strict=True):
        holder, key = _holder(values, error["loc"])
        if holder is not None and "[key]" not in error["loc"] and error["type"] != "missing":
            holder[key] = _retyped(holder[key], error["type"])
    # Left to itself, pydantic would take `true` for 1.
    faults = {one["loc"]: one for one in _errors(kind, values, strict=False)} | {
        one["loc"]: one for one in _errors(kind, values, strict=True) if one["type"] in _TYPES
    }
    if faults:
        texts = sorted({f"{origin}{_said(kind, one, place)}" for one in faults.values()})
        raise InputError("\n".join(texts))
    return values


def read_checked(kind: type[Model], path: StrPath) -> Model:
    """A YAML file that users may edit, with its text tidied."""
    return checked(kind, _tidied(read_yaml(path)), path)


def _tidied(value: Any) -> Any:
    if isinstance(value, dict):
        return {_tidied(key): _tidied(one) for key, one in value.items()}
    if isinstance(value, list):
        return list(map(_tidied, value))
    return tidy(value) if isinstance(value, str) else value


def _errors(kind: type[BaseModel], values: Any, *, strict: bool) -> list[ErrorDetails]:
    try:
        kind.model_validate(values, strict=strict)
    except ValidationError as error:
        return error.errors()
    return []


def _holder(values: Any, place: Place) -> tuple[Any, Any]:
    """The innermost container on the way to a place, and the key. A place may name a type too."""
    found: tuple[Any, Any] = (None, None)
    for key in place:
        is_index = isinstance(values, list) and isinstance(key, int)
        if is_index or (isinstance(values, dict) and key in values):
            found, values = (values, key), values[key]
    return found


def _retyped(value: Any, fault: str) -> Any:
    if fault == "string_type":
        return str(value) if type(value) is int else value
    if isinstance(value, str) and value.lower() in _KEYWORDS:
        return _KEYWORDS[value.lower()]
    if fault in ("int_type", "float_type") and isinstance(value, str | float):
        with suppress(ValueError):
            number = float(value)
            return int(number) if number.is_integer() else number
    return value


def _said(kind: type[BaseModel], error: ErrorDetails, prefix: Place) -> str:
    fault, value, context = error["type"], error["input"], error.get("ctx", {})
    place: Place = [key for key in error["loc"] if key not in (A_LIST.tag, A_MAPPING.tag)]
    if fault == "extra_forbidden":
        *place, key = place
        text = f"unknown key '{key}'. {nearest(key, _schema_at(kind, place).get('properties', ()))}"
    elif fault == "missing":
        *place, key = place
        text = f"'{key}' is missing. Add it."
    elif "hint" in context:
        text = f"{value!r} is not allowed. {context['hint']}"
    elif fault == "literal_error" and (choices := _schema_at(kind, place).get("enum")):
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
        text = (
            f"{value!r} is not allowed. {error['msg'].removeprefix('Value error, ').rstrip('.')}."
        )
    if "[key]" in place:
        place = place[:-2]
    where = ".".join(map(str, [*prefix, *place]))
    return f", {where}: {text}" if where else f": {text}"


def _schema_at(kind: type[BaseModel], place: Place) -> dict[str, Any]:
    whole = kind.model_json_schema()

    def opened(schema: Any) -> dict[str, Any]:
        schema = schema.get("anyOf", [schema])[0] if isinstance(schema, dict) else {}
        name = schema.get("$ref", "").rpartition("/")[2]
        return dict(whole["$defs"][name] if name else schema)

    schema = opened(whole)
    for key in place:
        patterned = schema.get("patternProperties", {}).values()
        others = [schema.get("items"), *patterned, schema.get("additionalProperties")]
        schema = opened(schema.get("properties", {}).get(key) or next(filter(None, others), {}))
    return schema


def as_plain(values: Mapping[str, Any]) -> dict[str, Any]:
    """With Python's numbers for NumPy's."""
    return {key: one.item() if isinstance(one, np.generic) else one for key, one in values.items()}
