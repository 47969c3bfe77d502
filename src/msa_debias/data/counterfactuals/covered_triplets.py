"""Find the triplets that are about the debiased classes, so that a verdict rests on those alone."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from typing import Self

from msa_debias.core.project import shipped
from msa_debias.data.counterfactuals.classes import TermClass, is_listed
from msa_debias.data.counterfactuals.selection import classes_of_attributes
from msa_debias.data.text.words import Grouping, normalise
from msa_debias.data.triplets.lexicon import Lexicon, read_lexicon
from msa_debias.data.triplets.reading import Triplet
from msa_debias.data.triplets.swapping import SwapSettings


@dataclass(frozen=True)
class CoveredTriplets:
    """The triplets that some debiased classes cover, as indices into the list of all triplets."""

    examples: frozenset[int]
    """The triplets whose domain or whose target belongs to a class."""
    unseen: dict[str, list[int]]
    """For each class, the triplets of its domains whose target no class lists.

    Training never saw these targets, so they show whether the debiasing generalises.
    """

    @classmethod
    def of(cls, triplets: Sequence[Triplet], classes: Sequence[TermClass]) -> Self:
        """Find which of the triplets these classes cover."""
        names = [term_class.name for term_class in classes]
        targets = {triplet.target for triplet in triplets}
        classes_of_target = {target: _classes_listing(target, classes) for target in targets}
        classes_of_domain: dict[str, set[str]] = {triplet.domain: set() for triplet in triplets}
        for triplet in triplets:
            named = _classes_named_by(triplet.domain.casefold(), names)
            # A domain that the user made up is about the classes that list any of its targets.
            found = classes_of_target[triplet.target] if named is None else named
            classes_of_domain[triplet.domain] |= found

        examples = set()
        unseen: dict[str, list[int]] = {name: [] for name in names}
        for index, triplet in enumerate(triplets):
            if classes_of_target[triplet.target]:
                examples.add(index)
                continue
            for name in classes_of_domain[triplet.domain]:
                examples.add(index)
                unseen[name].append(index)
        return cls(frozenset(examples), unseen)


def word_groups(classes: Sequence[TermClass]) -> list[Grouping]:
    """Return the group of each term, for every class that has groups.

    `swapped_triplets` uses these to swap a target only for a term of another group. The two sides
    of a user's pairs count as groups.
    """
    groupings: list[Grouping] = []
    for term_class in classes:
        group_of: dict[str, str] = {}
        # Skip the shipped gender pairs, or a user's targets "old man" and "young woman" would be
        # grouped by gender and not by age.
        if term_class.name not in classes_of_attributes():
            for first, second in term_class.pairs:
                group_of |= {first: "0", second: "1"}
        group_of |= term_class.group_of
        if group_of:
            groupings.append({normalise(word): group for word, group in group_of.items()})
    return groupings


def _classes_listing(target: str, classes: Sequence[TermClass]) -> set[str]:
    """Return the names of the classes that have this target as a term or as a pronoun."""
    return {
        term_class.name
        for term_class in classes
        if is_listed(target, [term_class]) or target.lower() in term_class.counterparts
    }


def _classes_named_by(domain: str, names: Sequence[str]) -> set[str] | None:
    """Return the classes that a domain's name stands for, or None if the name is unknown.

    A domain that is named after an attribute is covered only if all of its classes are debiased.
    """
    same_name = {name for name in names if name.casefold() == domain}
    if same_name:
        return same_name
    if domain in classes_of_attributes():
        needed = set(classes_of_attributes()[domain])
        return needed if needed.issubset(names) else set()
    return set() if domain in _shipped_lexicon() else None


@cache
def _shipped_lexicon() -> Lexicon:
    return read_lexicon(shipped(SwapSettings.given().terms))
