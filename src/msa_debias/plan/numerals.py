"""Text that looks like a number. YAML and `--config` read 007 as 7, and 2024_01 as 202401."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from typing import Any

import yaml

from msa_debias.core.errors import InputError
from msa_debias.core.files import StrPath
from msa_debias.core.reading import yaml_nodes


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
