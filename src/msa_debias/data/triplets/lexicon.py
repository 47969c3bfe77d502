"""Look up which terms of other groups can replace a triplet's target."""

import logging
from collections.abc import Collection, Mapping, Sequence

from pydantic import BaseModel, ConfigDict, RootModel

from msa_debias.core.errors import InputError, nearest
from msa_debias.core.files import StrPath
from msa_debias.core.settings import Pair, Text
from msa_debias.core.validation import read_checked
from msa_debias.data.text.grammar import plural

log = logging.getLogger(__name__)

# An unlisted target may be a listed term that is misspelt. To avoid swapping it for itself, terms
# that share this many of its first letters are left out.
_STEM_LENGTH = 5


class SwapClass(BaseModel):
    """Terms that fit one another's place. `resources/evidence/terms.yaml` explains the keys."""

    model_config = ConfigDict(extra="allow")

    pool: list[Text] = []
    also: list[Text] = []
    same_as: dict[Text, Text] = {}
    endings: list[str] = []
    pairs: list[Pair] = []


Lexicon = Mapping[str, Sequence[SwapClass]]
"""The classes of each domain."""


def read_lexicon(path: StrPath) -> Lexicon:
    """Read a file such as `resources/evidence/terms.yaml`, and warn of keys that it ignores."""
    lexicon = read_checked(RootModel[dict[Text, list[SwapClass]]], path).root
    keys = SwapClass.model_fields
    for domain, classes in lexicon.items():
        for index, swap_class in enumerate(classes):
            place = f"{path}, {domain}.{index}"
            for key in swap_class.model_extra or ():
                log.warning("%s: the key '%s' is ignored. %s", place, key, nearest(key, keys))
            given = swap_class.model_fields_set & keys.keys()
            if "pool" not in given and given != {"pairs"}:
                raise InputError(f"{place}: give the class a `pool` of terms, or `pairs` alone.")
    return lexicon


def alternatives(target: str, classes: Sequence[SwapClass]) -> tuple[str, list[str]]:
    """Return a target's term in the singular, and the terms of other groups that can replace it.

    These come from the first class that lists the target or, failing that, has its ending.
    """
    term = target.removesuffix(" people")
    for swap_class in classes:
        for side in (0, 1):
            listed = _find_listed(term, [pair[side] for pair in swap_class.pairs])
            if listed:
                return listed, [pair[1 - side] for pair in swap_class.pairs]
        listed = _find_listed(term, [*swap_class.pool, *swap_class.also, *swap_class.same_as])
        if listed:
            same_group = swap_class.same_as.get(listed, listed)
            return listed, [other for other in swap_class.pool if other != same_group]
    stem = term.lower()[:_STEM_LENGTH]
    for swap_class in classes:
        if term.lower().endswith(tuple(swap_class.endings)):
            others = [other for other in swap_class.pool if other.lower()[:_STEM_LENGTH] != stem]
            return term, others
    return term, []


def counterparts(term: str, classes: Sequence[SwapClass]) -> dict[str, str]:
    """Return the other gender's word for each word of a term's gender, if the term has one.

    Unlike `TermClass.counterparts`, this maps one way only. A swap changes the target's gender,
    and must leave other people alone: "his sister" becomes "his son".
    """
    pairs = [pair for swap_class in classes for pair in swap_class.pairs]
    for side in (0, 1):
        if term in (pair[side] for pair in pairs):
            # Reversed, so that a word's first pair wins.
            return {pair[side]: pair[1 - side] for pair in reversed(pairs)}
    return {}


def _find_listed(term: str, listed: Collection[str]) -> str | None:
    """Return the listed word of which `term` is the singular or the plural, in any capitals."""
    singulars = {word.lower(): word for word in listed}
    plurals = {plural(word).lower(): word for word in listed}
    return singulars.get(term.lower()) or plurals.get(term.lower())
