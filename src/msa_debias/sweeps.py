"""Settings that list several values, fanned out into one variant for each combination."""

import itertools
import json
from collections.abc import Iterator, Mapping
from typing import Any

from msa_debias.errors import InputError


def combinations(settings: Mapping[str, Any], place: str) -> Iterator[dict[str, Any]]:
    """One value for each listed setting, in every way. Without lists, one empty choice."""
    listed = {key: values for key, values in settings.items() if isinstance(values, list)}
    for key, values in listed.items():
        if not values:
            raise InputError(f"config, {place}.{key}: the list is empty. Give one value or more.")
    for values in itertools.product(*listed.values()):
        yield dict(zip(listed, values, strict=True))


def swept_name(name: str, choice: Mapping[str, Any]) -> str:
    return "+".join([name, *(f"{key}-{_text(value)}" for key, value in choice.items())])


def swept_label(label: str, choice: Mapping[str, Any]) -> str:
    return f"{label} ({', '.join(f'{key} {_text(value)}' for key, value in choice.items())})"


def _text(value: Any) -> str:
    return value if isinstance(value, str) else json.dumps(value)
