"""Which triplets are about what was treated, so that the verdict rests on those alone."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache

from msa_debias.core.project import shipped
from msa_debias.data.counterfactuals.classes import TermClass, is_listed
from msa_debias.data.counterfactuals.selection import classes_of_attributes
from msa_debias.data.text.words import normalise
from msa_debias.data.triplets.lexicon import Lexicon, read_lexicon
from msa_debias.data.triplets.reading import Triplet
from msa_debias.data.triplets.swapping import SwapSettings


@dataclass(frozen=True)
class CoveredTriplets:
    examples: frozenset[int]
    """The numbers of the triplets about some class."""
    unseen: dict[str, list[int]]
    """For each class, those of them whose target is in none, and so was not trained on."""

    @classmethod
    def of(cls, triplets: Sequence[Triplet], classes: Sequence[TermClass]) -> "CoveredTriplets":
        @cache
        def listing(target: str) -> set[str]:
            return {
                one.name
                for one in classes
                if is_listed(target, [one]) or target.lower() in one.counterparts
            }

        names, attributes = [one.name for one in classes], classes_of_attributes()
        about: dict[str, set[str]] = {}
        for one in triplets:
            domain, own = one.domain.casefold(), about.setdefault(one.domain, set())
            if named := [name for name in names if name.casefold() == domain]:
                own.update(named)
            elif domain in attributes:
                own.update(attributes[domain] if set(attributes[domain]) <= set(names) else [])
            elif domain not in _lexicon():
                # A user's own domain is about the classes that list some of its targets.
                own.update(listing(one.target))
        examples = {
            at for at, one in enumerate(triplets) if about[one.domain] or listing(one.target)
        }
        unseen = {
            name: [
                at
                for at, one in enumerate(triplets)
                if name in about[one.domain] and not listing(one.target)
            ]
            for name in names
        }
        return cls(frozenset(examples), unseen)


def word_groups(classes: Sequence[TermClass]) -> list[dict[str, str]]:
    """Those that say which swaps cross a group, as a run's attributes do."""
    return [groups for one in classes if (groups := _groups_of(one))]


@cache
def _lexicon() -> Lexicon:
    return read_lexicon(shipped(SwapSettings.given().terms))


def _groups_of(terms: TermClass) -> dict[str, str]:
    # The shipped pairs must not claim a user's "old man" and "young woman" for gender.
    pairs = [] if terms.name in classes_of_attributes() else terms.pairs
    sides = {word: str(side) for pair in pairs for side, word in enumerate(pair)}
    return {normalise(word): group for word, group in {**sides, **terms.group_of}.items()}
