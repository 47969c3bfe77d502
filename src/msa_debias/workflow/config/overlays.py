"""What goes wrong when Snakemake merges configs: a taken name, or a value of another type."""

from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from typing import Any

import yaml

from msa_debias.core.errors import InputError
from msa_debias.core.files import StrPath
from msa_debias.core.reading import read_yaml, yaml_nodes

Place = tuple[str, ...]

WORDLISTS = ["resources/wordlists/attributes.yaml", "resources/wordlists/identities.yaml"]
CATALOGUES = [
    "resources/sources.yaml",
    *WORDLISTS,
    "resources/counterfactuals/classes.yaml",
    "resources/studies.yaml",
]
"""The files that config.yaml is laid over."""


def with_nulls(overlays: Mapping[str, Any], command_line: Mapping[str, Any]) -> dict[str, Any]:
    """Return the overlays with None where the command line has `null`, which it reads as text."""
    config = dict(overlays)
    for key, value in command_line.items():
        if isinstance(value, Mapping) and isinstance(config.get(key), Mapping):
            config[key] = with_nulls(config[key], value)
        elif value in ("null", "~") and config.get(key) == value:
            config[key] = None
    return config


def unmerge(config: dict[str, Any], *layers: Any) -> Iterator[str]:
    """Drop the shipped part where `replace` says so, and give a notice where it says nothing.

    `layers` are the configs that were laid over the shipped word lists.
    """
    own: dict[str, dict[Place, Any]] = {}
    for place, value in (leaf for layer in layers for leaf in _leaves(layer.get("wordlists"))):
        if len(place) > 1:
            own.setdefault(place[0], {})[place[1:]] = value
    for path in WORDLISTS if own else []:
        for name, recipe in read_yaml(path).get("wordlists", {}).items():
            theirs = own.get(name, {})
            left = {place: value for place, value in _leaves(recipe) if place not in theirs}
            if theirs.get(("replace",)) is True:
                config["wordlists"][name] = _nested(theirs)
            elif _words(theirs) and _words(left) and ("replace",) not in theirs:
                yield (
                    f"wordlists.{name} is merged with the one in {path}.\n"
                    f"  Yours: {_words(theirs)}\n  Shipped: {_words(left)}\n"
                    "  Add `replace: true` to it to use yours alone, or `replace: false` for both."
                )


def _leaves(value: Any, place: Place = ()) -> Iterator[tuple[Place, Any]]:
    if not isinstance(value, Mapping):
        yield place, value
        return
    for key, inner in value.items():
        yield from _leaves(inner, (*place, key))


def _nested(leaves: Mapping[Place, Any]) -> dict[str, Any]:
    whole: dict[str, Any] = {}
    for (*parents, key), value in leaves.items():
        inner = whole
        for parent in parents:
            inner = inner.setdefault(parent, {})
        inner[key] = value
    return whole


def _words(leaves: Mapping[Place, Any]) -> str:
    return "; ".join(
        f"{'.'.join(map(str, place[:-1]))}: {', '.join(map(str, value))}"
        for place, value in leaves.items()
        if place[-1] in ("lists", "words") and isinstance(value, list) and value
    )


def require_quotes(
    given: Any, checked: Any, files: Iterable[StrPath], arguments: Iterable[str]
) -> None:
    """Refuse such a number where the `checked` config has made text of it."""
    written = dict([*_in_arguments(arguments), *(one for path in files for one in _in_file(path))])
    for place, number in _made_text(given, checked, ()):
        if number in written:
            text, quoted = written[number]
            raise InputError(
                f"config, {'.'.join(place)}: {text} was read as {number}. Quote it: {quoted}"
            )


def _in_arguments(arguments: Iterable[str]) -> Iterator[tuple[int, tuple[str, str]]]:
    for key, _, value in (argument.partition("=") for argument in arguments):
        text = value.strip("'\"")
        with suppress(ValueError):
            if str(number := int(text)) != text:
                yield number, (text, f'{key}: "{text}" in an overlay, as --config drops quotes.')


def _in_file(path: StrPath) -> Iterator[tuple[int, tuple[str, str]]]:
    for node in yaml_nodes(path):
        if node.tag.endswith(":int") and str(number := yaml.safe_load(node.value)) != node.value:
            yield (
                number,
                (node.value, f'"{node.value}" in {path}, line {node.start_mark.line + 1}.'),
            )


def _made_text(
    given: Any, checked: Any, place: tuple[str, ...]
) -> Iterator[tuple[tuple[str, ...], int]]:
    if type(given) is int and isinstance(checked, str):
        yield place, given
    elif isinstance(given, dict) and isinstance(checked, dict):
        for key in given.keys() & checked.keys():
            yield from _made_text(given[key], checked[key], (*place, str(key)))
    elif isinstance(given, list) and isinstance(checked, list):
        for one, other in zip(given, checked, strict=False):
            yield from _made_text(one, other, place)
