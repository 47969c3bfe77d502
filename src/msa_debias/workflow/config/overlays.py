"""Correct what goes wrong when Snakemake merges the user's overlays into the config.

An overlay is a `--configfile` or `--config` value. Snakemake reads `null` on the command line as
text, merges a user's word list into a shipped one of the same name, and reads 007 as a number.
"""

from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from typing import Any, NamedTuple

import yaml

from msa_debias.core.errors import InputError
from msa_debias.core.files import StrPath
from msa_debias.core.reading import read_yaml, yaml_nodes

Place = tuple[str, ...]
"""The keys that lead to a value in the config."""

WORDLISTS = ["resources/wordlists/attributes.yaml", "resources/wordlists/identities.yaml"]
CATALOGUES = [
    "resources/sources.yaml",
    *WORDLISTS,
    "resources/counterfactuals/classes.yaml",
    "resources/studies.yaml",
]
"""The shipped data files. They are merged first, and config.yaml overrides them."""


def with_nulls(overlays: Mapping[str, Any], command_line: Mapping[str, Any]) -> dict[str, Any]:
    """Return the overlays with None wherever the command line has `null`."""
    config = dict(overlays)
    for key, value in command_line.items():
        if isinstance(value, Mapping) and isinstance(config.get(key), Mapping):
            config[key] = with_nulls(config[key], value)
        elif value in ("null", "~") and config.get(key) == value:
            config[key] = None
    return config


def separate_wordlists(config: dict[str, Any], *layers: Any) -> list[str]:
    """Undo the merging of each word list that has `replace: true`, by changing `config`.

    `layers` are the configs that were laid over the shipped word lists. Return a notice for each
    list that stays merged although the user did not set `replace`.
    """
    user_recipes: dict[str, dict[Place, Any]] = {}
    for layer in layers:
        for place, value in _leaves(layer.get("wordlists")):
            if len(place) > 1:
                user_recipes.setdefault(place[0], {})[place[1:]] = value
    if not user_recipes:
        return []
    notices = []
    for path in WORDLISTS:
        for name, recipe in read_yaml(path).get("wordlists", {}).items():
            user_recipe = user_recipes.get(name, {})
            shipped = {place: value for place, value in _leaves(recipe) if place not in user_recipe}
            if user_recipe.get(("replace",)) is True:
                config["wordlists"][name] = _nested(user_recipe)
            elif _words(user_recipe) and _words(shipped) and ("replace",) not in user_recipe:
                notices.append(
                    f"wordlists.{name} is merged with the one in {path}.\n"
                    f"  Yours: {_words(user_recipe)}\n  Shipped: {_words(shipped)}\n"
                    "  Add `replace: true` to it to use yours alone, or `replace: false` for both."
                )
    return notices


def _leaves(value: Any, place: Place = ()) -> Iterator[tuple[Place, Any]]:
    """Yield each innermost value of nested mappings, with the keys that lead to it."""
    if not isinstance(value, Mapping):
        yield place, value
        return
    for key, inner in value.items():
        yield from _leaves(inner, (*place, key))


def _nested(leaves: Mapping[Place, Any]) -> dict[str, Any]:
    """Rebuild nested mappings from what `_leaves` yields."""
    whole: dict[str, Any] = {}
    for (*parents, key), value in leaves.items():
        inner = whole
        for parent in parents:
            inner = inner.setdefault(parent, {})
        inner[key] = value
    return whole


def _words(leaves: Mapping[Place, Any]) -> str:
    """Describe the lists and the words of a recipe in one line."""
    return "; ".join(
        f"{'.'.join(map(str, place[:-1]))}: {', '.join(map(str, value))}"
        for place, value in leaves.items()
        if place[-1] in ("lists", "words") and isinstance(value, list) and value
    )


class _Misread(NamedTuple):
    """A number that the user wrote differently from how Python prints it, such as 007."""

    text: str
    correction: str


def require_quotes(
    given: Any, checked: Any, files: Iterable[StrPath], arguments: Iterable[str]
) -> None:
    """Refuse a setting that takes text, if reading it as a number has changed that text.

    `given` and `checked` are the config before and after validation. It was read from `files` and
    from the command line's `arguments`.
    """
    misread = _misread_in_arguments(arguments)
    for path in files:
        misread |= _misread_in_file(path)
    for place, number in _numbers_turned_to_text(given, checked, ()):
        if number in misread:
            text, correction = misread[number]
            raise InputError(
                f"config, {'.'.join(place)}: {text} was read as {number}. Quote it: {correction}"
            )


def _misread_in_arguments(arguments: Iterable[str]) -> dict[int, _Misread]:
    misread = {}
    for argument in arguments:
        key, _, value = argument.partition("=")
        text = value.strip("'\"")
        with suppress(ValueError):
            number = int(text)
            if str(number) != text:
                correction = f'{key}: "{text}" in an overlay, as --config drops quotes.'
                misread[number] = _Misread(text, correction)
    return misread


def _misread_in_file(path: StrPath) -> dict[int, _Misread]:
    misread = {}
    for node in yaml_nodes(path):
        if node.tag.endswith(":int"):
            number = yaml.safe_load(node.value)
            if str(number) != node.value:
                correction = f'"{node.value}" in {path}, line {node.start_mark.line + 1}.'
                misread[number] = _Misread(node.value, correction)
    return misread


def _numbers_turned_to_text(given: Any, checked: Any, place: Place) -> Iterator[tuple[Place, int]]:
    """Yield each integer of the given config that validation has turned into text."""
    if type(given) is int and isinstance(checked, str):
        yield place, given
    elif isinstance(given, dict) and isinstance(checked, dict):
        for key in given.keys() & checked.keys():
            yield from _numbers_turned_to_text(given[key], checked[key], (*place, str(key)))
    elif isinstance(given, list) and isinstance(checked, list):
        for given_item, checked_item in zip(given, checked, strict=False):
            yield from _numbers_turned_to_text(given_item, checked_item, place)
