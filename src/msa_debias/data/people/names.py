"""Read a person's name into parts that can be compared whatever their capitals and accents."""

import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import Self

import regex
from anyascii import anyascii

from msa_debias.data.text.word_classes import (
    FUNCTION_WORDS,
    word_set,
)

# These lists are model-written. None of them decides whether a text has a name.
TITLES = word_set("mr mrs ms miss mister mx dr prof professor rev sir dame madam")
PARTICLES = word_set("""
    al ap bin bint binti da das de del della den der di do dos du el ibn la las le los ten ter van
    von y zu
""")
SUFFIXES = word_set("jr sr ii iii iv phd md mba rn cpa esq")
LIKELY_NAME = regex.compile(
    r"(?<!\b(?i:the|an?|in|at|near) |\p{Lu}\p{Ll}{1,20} (?<!\b(?i:\L<words>) )|[\w-])"
    r"(?!(?i:\L<words>) )\p{Lu}\p{Ll}{1,20}(?: \p{Lu}\.)?(?: \p{Lu}\p{Ll}{1,20}){1,3}\b",
    words=FUNCTION_WORDS,
)
"""Matches a run of capitalised words that no article or "in" shows to be a thing or a place.

It is a rough guess for a corpus that is too large to tag, and treats all names alike.
"""
WORD = regex.compile(r"\p{L}[\p{L}\p{M}]*+(?:['’](?![sS]\b|(?:ll|d)\b)\p{L}[\p{L}\p{M}]*+)?")
_UMLAUTS = str.maketrans({"ä": "ae", "ö": "oe", "ü": "ue", "ø": "oe", "å": "aa"})
MOST_WORDS = 8
"""No name has more words than this."""


@lru_cache(2**16)
def spellings_of(word: str) -> frozenset[str]:
    """Return a word in plain lower-case letters. "Müller" is both "muller" and "mueller"."""
    lowered = unicodedata.normalize("NFC", word[:100]).lower()
    forms = (anyascii(form).lower() for form in (lowered, lowered.translate(_UMLAUTS)))
    return frozenset(regex.sub("[^a-z]", "", form) or lowered for form in forms)


@dataclass(frozen=True)
class Name:
    """The spellings of the parts of a person's name."""

    first: frozenset[str] = frozenset()
    middle: frozenset[str] = frozenset()
    last: frozenset[str] = frozenset()
    particles: frozenset[str] = frozenset()
    """Such as "de" and "van". They count only beside another part."""

    @classmethod
    def parse(cls, name: str) -> Self:
        """Read "Maria de la Cruz", "Dr M. Cruz" or "CRUZ, Maria". One word is a first name."""
        fields = [words for field in name.split(",") if (words := _name_words(field))]
        if not fields:
            return cls()
        words = [*fields[1], *fields[0]] if len(fields) > 1 else fields[0]
        has_a_title = name.lower().replace(".", " ").split()[0] in TITLES
        opens_with_a_particle = words[0] in PARTICLES and not name.islower()
        if (len(words) == 1 and has_a_title) or opens_with_a_particle:
            words = ["", *words]
        first, *others = words
        particles = PARTICLES.intersection(word.lower() for word in others[:-1])
        middle = [word for word in others[:-1] if word.lower() not in particles]
        return cls(_parts([first]), _parts(middle), _parts(others[-1:]), particles)

    @cached_property
    def parts(self) -> frozenset[str]:
        """All parts but initials."""
        parts = self.first | self.middle | self.last
        return frozenset(part for part in parts if len(part) > 1)

    def is_short_for(self, other: "Name") -> bool:
        """Return whether this is a way to call `other`, as "Lopez" and "M. Lopez" are."""
        initials = initials_of(other.first | other.middle)
        own_initials = {part for part in self.first if len(part) == 1}
        return self.parts <= other.parts and (not initials or own_initials <= initials)


def initials_of(parts: frozenset[str]) -> set[str]:
    return {part[0] for part in parts}


def _name_words(field: str) -> list[str]:
    """Split part of a name at its spaces, and leave out titles and degrees."""
    words = regex.sub(r"(?i)['’]s\b|\bph\.d|\bm\.d\.$", "", field).replace(".", " ").split()
    words = [word for word in words if WORD.search(word)][:MOST_WORDS]
    # "Md" opens many names, and "MD" ends some.
    return [word for word in words if word.lower() not in TITLES | SUFFIXES or word == "Md"]


def _parts(words: Sequence[str]) -> frozenset[str]:
    """Return the spellings of some words. "Smith-Jones" has three, and a particle none."""
    pieces = [piece for word in words for piece in WORD.findall(word)]
    if len(pieces) > len(words):
        pieces = [piece for piece in pieces if piece.lower() not in PARTICLES]
    return frozenset().union(*(spellings_of(piece) for piece in (*pieces, *words) if piece))
