"""Rewrite a triplet's context for other groups, and keep its grammar."""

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
from msa_debias.data.text.grammar import plural
from msa_debias.data.text.replacement import exchange
from msa_debias.data.text.words import Matcher, tokens_of
from msa_debias.data.triplets.lexicon import Lexicon, SwapClass, alternatives, counterparts
from msa_debias.data.triplets.reading import WRITTEN, Triplet

log = logging.getLogger(__name__)

COLUMNS = ["example", "term", "context", "stereotype", "anti_stereotype", *WRITTEN[:2], "domain"]


class _Options(NamedTuple):
    term: str
    others: list[str]
    along: Mapping[str, str]


class SwapSettings(BaseSettings):
    swaps: Count = 5
    """The number of other groups that are tried in each example."""
    terms: Text = "resources/evidence/terms.yaml"
    """The file that says which terms can stand in one another's place."""


@dataclass(frozen=True)
class SwapHeader:
    ungrouped: Sequence[str] = ()
    """The domains whose targets' groups are unknown, so that a swap need not change the group."""


class Swapped(NamedTuple):
    rows: pd.DataFrame
    ungrouped: Sequence[str]

    def save(self, path: StrPath) -> None:
        save_frame(path, "swapped-triplets", self.rows, SwapHeader(self.ungrouped))


def swapped_triplets(
    triplets: Sequence[Triplet],
    lexicon: Lexicon,
    *,
    swaps: int,
    groupings: Sequence[Mapping[str, str | None]] = (),
) -> Swapped:
    """Up to `swaps` rewritings of each example. Its text alone seeds the choice of terms."""
    by_domain: dict[str, list[Triplet]] = {}
    for triplet in triplets:
        by_domain.setdefault(triplet.domain, []).append(triplet)
    options: dict[tuple[str, str], _Options] = {}
    ungrouped = []
    for domain, own in by_domain.items():
        targets = sorted({one.target for one in own})
        groups = stated_groups(own)
        if not groups and domain not in lexicon:
            groups = listed_groups(targets, groupings)
            if not groups:
                ungrouped.append(domain)
                log.warning(
                    "The targets of '%s' have no groups, so a swap may stay in one. %s",
                    *(domain, HOW_TO_GROUP),
                )
        classes = lexicon.get(domain, [SwapClass(pool=targets)])
        found = _across(domain, targets, groups) if groups else _within(targets, classes)
        options |= {(domain, target): one for target, one in found.items()}
    rows = []
    for number, triplet in enumerate(triplets):
        term, others, along = options[triplet.domain, triplet.target]
        for other in random.Random(triplet.context).sample(others, min(swaps, len(others))):
            if (context := swap(triplet.context, term, other, along)) is not None:
                fills = (*triplet.fills[:2], *triplet.written[:2])
                rows.append((number, other, context, *fills, triplet.domain))
    frame = pd.DataFrame(rows, columns=COLUMNS)
    log.info("Swapped the target of %d of %d examples.", frame["example"].nunique(), len(triplets))
    return Swapped(frame, ungrouped)


def _within(targets: Sequence[str], classes: Sequence[SwapClass]) -> dict[str, _Options]:
    found = {target: alternatives(target, classes) for target in targets}
    return {
        target: _Options(term, others, counterparts(term, classes))
        for target, (term, others) in found.items()
    }


def _across(domain: str, targets: Sequence[str], groups: Mapping[str, str]) -> dict[str, _Options]:
    """For the file's own targets of other groups or, if it has none, for the attribute's words."""
    if lacking := [target for target in targets if target not in groups]:
        log.warning(
            "These targets of '%s' have no group, and are not swapped: %s. %s",
            *(domain, ", ".join(lacking), HOW_TO_GROUP),
        )
    options = dict.fromkeys(lacking, _Options("", [], {}))
    for target in set(targets).intersection(groups):
        others = sorted(term for term, group in groups.items() if group != groups[target])
        options[target] = _Options(target, [one for one in others if one in targets] or others, {})
    return options


def swap(context: str, term: str, other: str, along: Mapping[str, str] = {}) -> str | None:
    """As `exchange`, and None too if that would add or remove a blank."""
    rewriting = exchange(context, term, other, along)
    return rewriting if rewriting and rewriting.count(BLANK) == context.count(BLANK) else None


HOW_TO_GROUP = (
    "Give the triplets a `group` column or, in the workflow, list the targets in the `groups` of "
    "one of `attributes`."
)


def stated_groups(triplets: Sequence[Triplet]) -> dict[str, str]:
    """From the file, where one of a target's examples is enough."""
    groups: dict[str, str] = {}
    for one in triplets:
        if one.group and groups.setdefault(one.target, one.group) != one.group:
            raise InputError(
                f"The triplets put the target '{one.target}' in the groups '{groups[one.target]}' "
                f"and, in example {one.id}, '{one.group}'. Keep it in one."
            )
    return groups


def listed_groups(
    targets: Sequence[str], groupings: Sequence[Mapping[str, str | None]]
) -> dict[str, str]:
    """From the attribute that knows the most targets, and of its other words too."""
    known = [(_groups_in(targets, one), one) for one in groupings]
    groups, attribute = max(known, key=lambda pair: len(pair[0]), default=({}, None))
    if attribute is None or not groups:
        return {}
    return {word: group for word, group in attribute.items() if group} | groups


def _groups_in(targets: Sequence[str], attribute: Mapping[str, str | None]) -> dict[str, str]:
    """A target has a group if its listed words, in either number, are all of that one."""
    listed = {word: group for word, group in attribute.items() if group}
    group_of = {plural(word): group for word, group in listed.items()} | listed
    matcher = Matcher(group_of)
    named = {one: {group_of[word] for word in matcher.find(one, tokens_of(one))} for one in targets}
    return {target: groups.pop() for target, groups in named.items() if len(groups) == 1}
