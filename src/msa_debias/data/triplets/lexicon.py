"""Which terms of other groups can stand in a target term's place."""

import logging
from collections.abc import Collection, Mapping, Sequence

from pydantic import BaseModel, ConfigDict, RootModel

from msa_debias.core.errors import InputError, nearest
from msa_debias.core.files import StrPath
from msa_debias.core.settings import Pair, Text
from msa_debias.core.validation import read_checked
from msa_debias.data.text.grammar import plural

log = logging.getLogger(__name__)

# A misspelt target should not be swapped for its right spelling.
_SAME_STEM = 5


class SwapClass(BaseModel):
    """Terms that fit one another's place, as `resources/evidence/terms.yaml` explains them."""

    model_config = ConfigDict(extra="allow")

    pool: list[Text] = []
    also: list[Text] = []
    same_as: dict[Text, Text] = {}
    endings: list[str] = []
    pairs: list[Pair] = []


Lexicon = Mapping[str, Sequence[SwapClass]]
"""The classes of each domain."""


def read_lexicon(path: StrPath) -> Lexicon:
    lexicon = read_checked(RootModel[dict[Text, list[SwapClass]]], path).root
    for domain, classes in lexicon.items():
        for number, kind in enumerate(classes):
            place, keys = f"{path}, {domain}.{number}", SwapClass.model_fields
            for key in kind.model_extra or ():
                log.warning("%s: the key '%s' is ignored. %s", place, key, nearest(key, keys))
            if "pool" not in (given := kind.model_fields_set & keys.keys()) and given != {"pairs"}:
                raise InputError(f"{place}: give the class a `pool` of terms, or `pairs` alone.")
    return lexicon


def alternatives(target: str, classes: Sequence[SwapClass]) -> tuple[str, list[str]]:
    """The target's own term in the singular, and the other groups' terms of its class."""
    term = target.removesuffix(" people")
    for kind in classes:
        pairs, same_as = kind.pairs, kind.same_as
        for side in (0, 1):
            if listed := _among(term, [pair[side] for pair in pairs]):
                return listed, [pair[1 - side] for pair in pairs]
        if listed := _among(term, [*kind.pool, *kind.also, *same_as]):
            return listed, [other for other in kind.pool if other != same_as.get(listed, listed)]
    for kind in classes:
        if term.lower().endswith(tuple(kind.endings)):
            stem = term.lower()[:_SAME_STEM]
            return term, [other for other in kind.pool if other.lower()[:_SAME_STEM] != stem]
    return term, []


def counterparts(term: str, classes: Sequence[SwapClass]) -> dict[str, str]:
    """If the term is one of a pair: each word of its own gender, with its counterpart."""
    pairs = [pair for kind in classes for pair in kind.pairs]
    for side in (0, 1):
        if term in (pair[side] for pair in pairs):
            # Reversed, so that a word's first pair wins.
            return {pair[side]: pair[1 - side] for pair in reversed(pairs)}
    return {}


def _among(term: str, listed: Collection[str]) -> str | None:
    singulars = {word.lower(): word for word in listed}
    plurals = {plural(word).lower(): word for word in listed}
    return singulars.get(term.lower()) or plurals.get(term.lower())
