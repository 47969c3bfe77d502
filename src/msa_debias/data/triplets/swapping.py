"""Rewrite each triplet's context for other groups, by swapping its target term."""

import logging
import random
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import pandas as pd

from msa_debias.core.errors import InputError
from msa_debias.core.files import StrPath
from msa_debias.core.names import BLANK
from msa_debias.core.settings import BaseSettings, Count, Text
from msa_debias.core.storage import save_frame
from msa_debias.data.text.grammar import with_plurals
from msa_debias.data.text.replacement import exchange
from msa_debias.data.text.words import Grouping, Matcher
from msa_debias.data.triplets.lexicon import Lexicon, SwapClass, alternatives, counterparts
from msa_debias.data.triplets.reading import WRITTEN, Triplet

log = logging.getLogger(__name__)

COLUMNS = ["example", "term", "context", "stereotype", "anti_stereotype", *WRITTEN[:2], "domain"]
HOW_TO_GROUP = (
    "Give the triplets a `group` column or, in the workflow, list the targets in the `groups` of "
    "one of `attributes`."
)


class SwapSettings(BaseSettings):
    swaps: Count = 5
    """The number of other groups that are tried in each example."""
    terms: Text = "resources/evidence/terms.yaml"
    """The file that says which terms can stand in one another's place."""


@dataclass(frozen=True)
class SwapHeader:
    """The header of a stored table of swaps."""

    ungrouped: Sequence[str] = ()
    """The domains whose targets' groups are unknown, so that a swap need not change the group."""


class Swapped(NamedTuple):
    """The swapped contexts of a list of triplets."""

    rows: pd.DataFrame
    """One row for each swap, with the `COLUMNS`. `example` is the index of its triplet."""
    ungrouped: Sequence[str]
    """As in `SwapHeader`."""

    def save(self, path: StrPath) -> None:
        save_frame(path, "swapped-triplets", self.rows, SwapHeader(self.ungrouped))


class _Candidates(NamedTuple):
    """The swaps that are possible for one target."""

    term: str
    """The term to look for in a context."""
    others: list[str]
    """The terms that may replace it."""
    along: Mapping[str, str]
    """The words that change with it, such as pronouns."""


def swapped_triplets(
    triplets: Sequence[Triplet],
    lexicon: Lexicon,
    *,
    swaps: int,
    groupings: Sequence[Grouping] = (),
) -> Swapped:
    """Rewrite each triplet's context for up to `swaps` other terms.

    For each domain, the other terms come from the first of these that it has: the groups that the
    triplets state, its entry in the `lexicon`, or the grouping that lists most of its targets.
    Without any, they are the domain's other targets. The random choice is seeded by the context
    alone.

    Raises:
        InputError: If the triplets put one target in two groups.
    """
    by_domain: dict[str, list[Triplet]] = {}
    for triplet in triplets:
        by_domain.setdefault(triplet.domain, []).append(triplet)
    candidates: dict[str, dict[str, _Candidates]] = {}
    ungrouped = []
    for domain, domain_triplets in by_domain.items():
        targets = sorted({triplet.target for triplet in domain_triplets})
        groups = _stated_groups(domain_triplets)
        if not groups and domain not in lexicon:
            groups = _listed_groups(targets, groupings)
        if groups:
            candidates[domain] = _candidates_from_groups(domain, targets, groups)
        elif domain in lexicon:
            candidates[domain] = _candidates_from_classes(targets, lexicon[domain])
        else:
            candidates[domain] = _candidates_from_classes(targets, [SwapClass(pool=targets)])
            ungrouped.append(domain)
            log.warning(
                "The targets of '%s' have no groups, so a swap may stay in one. %s",
                domain,
                HOW_TO_GROUP,
            )

    rows = []
    for index, triplet in enumerate(triplets):
        term, others, along = candidates[triplet.domain][triplet.target]
        for other in random.Random(triplet.context).sample(others, min(swaps, len(others))):
            context = exchange(triplet.context, term, other, along)
            # A swap must not add or remove a blank, as one for a target "blank" would.
            if context and context.count(BLANK) == triplet.context.count(BLANK):
                fills = (*triplet.fills[:2], *triplet.written[:2])
                rows.append((index, other, context, *fills, triplet.domain))
    frame = pd.DataFrame(rows, columns=COLUMNS)
    log.info("Swapped the target of %d of %d examples.", frame["example"].nunique(), len(triplets))
    return Swapped(frame, ungrouped)


def _candidates_from_classes(
    targets: Sequence[str], classes: Sequence[SwapClass]
) -> dict[str, _Candidates]:
    """Offer each target the other terms of its class."""
    candidates = {}
    for target in targets:
        term, others = alternatives(target, classes)
        candidates[target] = _Candidates(term, others, counterparts(term, classes))
    return candidates


def _candidates_from_groups(
    domain: str, targets: Sequence[str], groups: Mapping[str, str]
) -> dict[str, _Candidates]:
    """Offer each target the targets of other groups or, if there are none, their listed words."""
    without_group = [target for target in targets if target not in groups]
    if without_group:
        log.warning(
            "These targets of '%s' have no group, and are not swapped: %s. %s",
            domain,
            ", ".join(without_group),
            HOW_TO_GROUP,
        )
    candidates = {target: _Candidates(target, [], {}) for target in without_group}
    for target in set(targets).intersection(groups):
        other_words = sorted(word for word, group in groups.items() if group != groups[target])
        other_targets = [word for word in other_words if word in targets]
        candidates[target] = _Candidates(target, other_targets or other_words, {})
    return candidates


def _stated_groups(triplets: Sequence[Triplet]) -> dict[str, str]:
    """Return each target's group as the triplets state it. One of a target's examples is enough."""
    groups: dict[str, str] = {}
    for triplet in triplets:
        if not triplet.group:
            continue
        group = groups.setdefault(triplet.target, triplet.group)
        if group != triplet.group:
            raise InputError(
                f"The triplets put the target '{triplet.target}' in the groups '{group}' "
                f"and, in example {triplet.id}, '{triplet.group}'. Keep it in one."
            )
    return groups


def _listed_groups(targets: Sequence[str], groupings: Sequence[Grouping]) -> dict[str, str]:
    """Return the group of each target and word, from the grouping that lists most targets."""
    best: dict[str, str] = {}
    most_known = 0
    for grouping in groupings:
        listed = {word: group for word, group in grouping.items() if group}
        known = _groups_of_targets(targets, listed)
        if len(known) > most_known:
            best = listed | known
            most_known = len(known)
    return best


def _groups_of_targets(targets: Sequence[str], listed: Mapping[str, str]) -> dict[str, str]:
    """Return the group of each target whose listed words, in either number, all have one group."""
    group_of_word = with_plurals(listed)
    matcher = Matcher(group_of_word)
    group_of_target = {}
    for target in targets:
        groups = {group_of_word[word] for word in matcher.find(target)}
        if len(groups) == 1:
            group_of_target[target] = groups.pop()
    return group_of_target
