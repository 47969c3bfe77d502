"""Expand a setting that lists several values into one variant for each combination."""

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
"""Validates settings, given a method's name, the settings and their place in the config."""
Methods = Mapping[str, type[Method]]


def with_first_values(blocks: Mapping[str, Settings], methods: Methods) -> dict[str, Settings]:
    """Replace each swept setting by its first value, which applies outside the sweep."""
    first_values = dict(blocks)
    for name, block in blocks.items():
        if name in methods:
            first_choice = next(_combinations(methods[name], block, ["settings", name]))
            first_values[name] = block | first_choice
    return first_values


def expand_sweeps(
    config: Config, blocks: Mapping[str, Settings], check: Check, methods: Methods
) -> tuple[list[str], dict[str, Variant]]:
    """Return the config's `methods` and `variants`, with each sweep replaced by its rows.

    `blocks` holds the settings of each method, still with their lists.
    """
    plain_rows = {
        name: Variant(method=name, label=method.label, settings={})
        for name, method in methods.items()
    }
    variants = {}
    sweeps = {}
    for name, row in (plain_rows | config.variants).items():
        place = ["settings", name] if name in plain_rows else ["variants", name, "settings"]
        given = blocks[row.method] | row.settings
        choices = list(_combinations(methods[row.method], given, place))
        checked = [check(row.method, given | choice, place) for choice in choices]
        if name not in plain_rows:
            variants[name] = row.model_copy(update={"settings": checked[0]})
        swept_keys = list(choices[0])
        if swept_keys:
            sweeps[name] = dict(_swept_row(name, row, settings, swept_keys) for settings in checked)
            variants |= sweeps[name]
    return [row for name in config.methods for row in sweeps.get(name, [name])], variants


def _combinations(
    method: type[Method], settings: Mapping[str, Any], place: list[str]
) -> Iterator[dict[str, Any]]:
    """Yield every choice of one value for each swept setting.

    If nothing is swept, there is one choice, which is empty.
    """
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
    """Return whether a setting's type is a list, in which case a list is not a sweep."""
    kind = get_origin(annotation) or annotation
    if isinstance(kind, type) and issubclass(kind, Collection):
        return not issubclass(kind, str | Mapping)
    return any(map(_is_list, get_args(annotation)))


def _swept_row(
    name: str, row: Variant, settings: Settings, keys: Iterable[str]
) -> tuple[str, Variant]:
    """Return the name and the variant of one row of a sweep, such as `inlp+rank-2`."""
    texts = {key: json.dumps(settings[key]).strip('"') for key in keys}
    # A user's method may be swept over any text, and the name becomes a path.
    parts = (f"{key}-{quote(text, safe='+')}" for key, text in texts.items())
    label = row.label or name
    row_label = f"{label} ({', '.join(f'{key} {text}' for key, text in texts.items())})"
    variant = SweptVariant(
        method=row.method, label=row_label, settings=settings, sweep=[name, label]
    )
    return "+".join([name, *parts]), variant
