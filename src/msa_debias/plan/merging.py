"""A user's attribute that has the name of a shipped one. Snakemake merges the two."""

from collections.abc import Iterator, Mapping
from typing import Any

from msa_debias.core.files import StrPath
from msa_debias.core.reading import read_yaml

Place = tuple[str, ...]


def unmerge(config: dict[str, Any], shipped: list[StrPath], *layers: Any) -> Iterator[str]:
    """Drop the shipped part where `replace` says so, and give a notice where it says nothing.

    `layers` are the configs that were laid over the `shipped` files.
    """
    own: dict[str, dict[Place, Any]] = {}
    for place, value in (leaf for layer in layers for leaf in _leaves(layer.get("wordlists"))):
        if len(place) > 1:
            own.setdefault(place[0], {})[place[1:]] = value
    for path in shipped if own else []:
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
