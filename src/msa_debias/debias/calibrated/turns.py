"""Whose turn it is to fill a frame."""

import random
from collections.abc import Iterator, Sequence

from msa_debias.debias.pairs import take_turns
from msa_debias.sentences.classes import TermClass
from msa_debias.sentences.frames import fitting


def turns(
    classes: Sequence[TermClass], patterns: Sequence[str], chance: random.Random
) -> Iterator[TermClass]:
    """Of the classes that fit one of the patterns: endless, or empty if none does."""
    able = [terms for terms in classes if fitting(patterns, terms)]
    return take_turns([able] if able else [], chance)


def by_share(classes: Sequence[TermClass]) -> list[TermClass]:
    return [terms for terms in classes for _ in range(terms.share)]


def as_class(words: Sequence[str], *slots: str) -> list[TermClass]:
    """None, if there are too few words."""
    forms = {slot: ["{term}"] for slot in slots}
    return [TermClass("", words, [], forms, [], False, 1, 1)] if len(words) > 1 else []
