"""Settings that list several values, fanned out into one variant for each combination."""

import itertools
import json
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping
from typing import Any, get_args, get_origin
from urllib.parse import quote

from msa_debias.core.errors import InputError
from msa_debias.debias.method import Method
from msa_debias.workflow.config.entries import SweptVariant, Variant
from msa_debias.workflow.config.settings import Config

Settings = dict[str, Any]
Check = Callable[[str, dict[str, Any], list[str]], dict[str, Any]]
"""Gives typed settings, from a method's name, its settings and their place in the config."""
Methods = Mapping[str, type[Method]]


def at_first_values(blocks: Mapping[str, Settings], methods: Methods) -> dict[str, Settings]:
    """Outside its sweep, as in a study, a listed setting has its first value."""
    return {
        name: block | next(_combinations(methods[name], block, ["settings", name]))
        if name in methods
        else block
        for name, block in blocks.items()
    }


def fan_out(
    config: Config, listed: Mapping[str, Settings], check: Check, methods: Methods
) -> tuple[list[str], dict[str, Variant]]:
    """The config's `methods` and `variants`, with checked settings and each sweep's rows.

    `listed` is `settings` with its lists.
    """
    variants, swept = {}, {}
    own = {
        name: Variant(method=name, label=one.label, settings={}) for name, one in methods.items()
    }
    for name, row in (own | config.variants).items():
        place = ["settings", name] if name in own else ["variants", name, "settings"]
        settings = listed[row.method] | row.settings
        choices = list(_combinations(methods[row.method], settings, place))
        checked = [check(row.method, settings | choice, place) for choice in choices]
        if name not in own:
            variants[name] = row.model_copy(update={"settings": checked[0]})
        if choices[0]:
            swept[name] = dict(_variant(name, row, one, choices[0]) for one in checked)
            variants |= swept[name]
    return [row for name in config.methods for row in swept.get(name, [name])], variants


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
    name: str, row: Variant, settings: Settings, keys: Iterable[str]
) -> tuple[str, Variant]:
    texts = {key: json.dumps(settings[key]).strip('"') for key in keys}
    # A user's method may be swept over any text, and the name becomes a path.
    parts = (f"{key}-{quote(text, safe='+')}" for key, text in texts.items())
    label = row.label or name
    own = f"{label} ({', '.join(f'{key} {text}' for key, text in texts.items())})"
    variant = SweptVariant(method=row.method, label=own, settings=settings, sweep=[name, label])
    return "+".join([name, *parts]), variant
