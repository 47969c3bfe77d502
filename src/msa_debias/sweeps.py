"""Settings that list several values, fanned out into one variant for each combination."""

import itertools
import json
from collections.abc import Callable, Iterator, Mapping
from typing import Any

from msa_debias.debias.registry import METHODS
from msa_debias.errors import InputError

Check = Callable[[str, dict[str, Any], list[str]], dict[str, Any]]
"""Gives typed settings, from a method's name, its settings and their place in the config."""


def at_first_values(config: Mapping[str, Any]) -> dict[str, Any]:
    """Outside its sweep, as in a study, a listed setting has its first value."""
    if not isinstance(blocks := config.get("settings"), dict):
        return dict(config)
    firsts = {
        name: block | next(_combinations(block, ["settings", name]))
        for name, block in blocks.items()
        if isinstance(block, dict)
    }
    return {**config, "settings": blocks | firsts}


def fan_out(config: dict[str, Any], listed: Mapping[str, Any], check: Check) -> None:
    """Check each row's settings, add a variant for each of a sweep's, and put those in `methods`.

    `listed` is `settings` with its lists.
    """
    variants, swept = config["variants"], {}
    rows = {
        name: {"method": name, "label": method.label, "settings": listed.get(name, {})}
        for name, method in METHODS.items()
    }
    for name, row in (rows | variants).items():
        place = ["settings", name] if name in rows else ["variants", name, "settings"]
        label, choices = row.get("label", name), list(_combinations(row["settings"], place))
        checked = [check(row["method"], row["settings"] | choice, place) for choice in choices]
        if name in variants:
            variants[name] = row | {"settings": checked[0]}
        if choices[0]:
            swept[name] = dict(_variant(name, label, row, one, choices[0]) for one in checked)
            variants |= swept[name]
    config["methods"] = [row for name in config["methods"] for row in swept.get(name, [name])]


def _combinations(settings: Mapping[str, Any], place: list[str]) -> Iterator[dict[str, Any]]:
    """One value for each listed setting, in every way. Without lists, one empty choice."""
    listed = {key: values for key, values in settings.items() if isinstance(values, list)}
    for key, values in listed.items():
        if not values:
            where = ".".join(map(str, [*place, key]))
            raise InputError(f"config, {where}: the list is empty. Give one value or more.")
    for choice in itertools.product(*listed.values()):
        yield dict(zip(listed, choice, strict=True))


def _variant(
    name: str, label: str, row: dict[str, Any], settings: dict[str, Any], keys: Mapping[str, Any]
) -> tuple[str, dict[str, Any]]:
    texts = {key: json.dumps(settings[key]).strip('"') for key in keys}
    own_name = "+".join([name, *(f"{key}-{text}" for key, text in texts.items())])
    own_label = f"{label} ({', '.join(f'{key} {text}' for key, text in texts.items())})"
    return own_name, row | {"label": own_label, "settings": settings, "sweep": [name, label]}
