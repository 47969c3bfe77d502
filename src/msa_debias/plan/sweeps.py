"""Settings that list several values, fanned out into one variant for each combination."""

import itertools
import json
from collections.abc import Callable, Collection, Iterator, Mapping
from typing import Any, get_args, get_origin
from urllib.parse import quote

from msa_debias.core.errors import InputError
from msa_debias.debias.method import Method
from msa_debias.plan.catalogue import Catalogue

Check = Callable[[str, dict[str, Any], list[str]], dict[str, Any]]
"""Gives typed settings, from a method's name, its settings and their place in the config."""
Methods = Mapping[str, type[Method]]


def at_first_values(config: Mapping[str, Any], methods: Methods | None = None) -> dict[str, Any]:
    """Outside its sweep, as in a study, a listed setting has its first value."""
    if not isinstance(blocks := config.get("settings"), dict):
        return dict(config)
    methods = methods or Catalogue.built_in().methods
    firsts = {
        name: block | next(_combinations(methods[name], block, ["settings", name]))
        for name, block in blocks.items()
        if name in methods and isinstance(block, dict)
    }
    return {**config, "settings": blocks | firsts}


def fan_out(
    config: dict[str, Any], listed: Mapping[str, Any], check: Check, methods: Methods | None = None
) -> None:
    """Check each row's settings, add a variant for each of a sweep's, and put those in `methods`.

    `listed` is `settings` with its lists.
    """
    methods = methods or Catalogue.built_in().methods
    variants, swept = config["variants"], {}
    rows = {
        name: {"method": name, "label": method.label, "settings": listed.get(name, {})}
        for name, method in methods.items()
    }
    for name, row in (rows | variants).items():
        place = ["settings", name] if name in rows else ["variants", name, "settings"]
        label = row.get("label", name)
        choices = list(_combinations(methods[row["method"]], row["settings"], place))
        checked = [check(row["method"], row["settings"] | choice, place) for choice in choices]
        if name in variants:
            variants[name] = row | {"settings": checked[0]}
        if choices[0]:
            swept[name] = dict(_variant(name, label, row, one, choices[0]) for one in checked)
            variants |= swept[name]
    config["methods"] = [row for name in config["methods"] for row in swept.get(name, [name])]


def _combinations(
    method: type[Method], settings: Mapping[str, Any], place: list[str]
) -> Iterator[dict[str, Any]]:
    """One value for each listed setting, in every way. Without lists, one empty choice."""
    fields = method.Settings.model_fields
    listed = {
        key: values
        for key, values in settings.items()
        if isinstance(values, list) and not (key in fields and _is_list(fields[key].annotation))
    }
    for key, values in listed.items():
        if not values:
            where = ".".join(map(str, [*place, key]))
            raise InputError(f"config, {where}: the list is empty. Give one value or more.")
    for choice in itertools.product(*listed.values()):
        yield dict(zip(listed, choice, strict=True))


def _is_list(annotation: Any) -> bool:
    """A setting that takes a list is never swept."""
    kind = get_origin(annotation) or annotation
    if isinstance(kind, type) and issubclass(kind, Collection):
        return not issubclass(kind, str | Mapping)
    return any(map(_is_list, get_args(annotation)))


def _variant(
    name: str, label: str, row: dict[str, Any], settings: dict[str, Any], keys: Mapping[str, Any]
) -> tuple[str, dict[str, Any]]:
    texts = {key: json.dumps(settings[key]).strip('"') for key in keys}
    # A user's method may be swept over any text, and the name becomes a path.
    parts = (f"{key}-{quote(text, safe='+')}" for key, text in texts.items())
    own_label = f"{label} ({', '.join(f'{key} {text}' for key, text in texts.items())})"
    variant = row | {"label": own_label, "settings": settings, "sweep": [name, label]}
    return "+".join([name, *parts]), variant
