"""Rewrite a triplet's context for other groups, and keep its grammar."""

import logging
import random
from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

import pandas as pd

from msa_debias.core.names import BLANK
from msa_debias.core.settings import BaseSettings, Count, Text
from msa_debias.measures.groups import HOW_TO_GROUP, listed_groups, stated_groups
from msa_debias.measures.terms import Lexicon, alternatives, counterparts
from msa_debias.measures.triplets import WRITTEN, Triplet
from msa_debias.sentences.grammar import exchange
from msa_debias.sentences.wordlists import Attribute

log = logging.getLogger(__name__)

COLUMNS = ["example", "term", "context", "stereotype", "anti_stereotype", *WRITTEN[:2], "domain"]


class _Options(NamedTuple):
    term: str
    others: list[str]
    along: Mapping[str, str]


class SwapSettings(BaseSettings):
    swaps: Count = 5
    """Other groups tried in each example."""
    terms: Text = "resources/evidence/terms.yaml"
    """Which terms can stand in one another's place."""


def swapped_triplets(
    triplets: Sequence[Triplet],
    lexicon: Lexicon,
    *,
    swaps: int,
    attributes: Sequence[Attribute] = (),
) -> pd.DataFrame:
    """Up to `swaps` rewritings of each example. Its text alone seeds the choice of terms.

    In `attrs`, `ungrouped` has the domains whose targets' groups are unknown.
    """
    by_domain: dict[str, list[Triplet]] = {}
    for triplet in triplets:
        by_domain.setdefault(triplet.domain, []).append(triplet)
    options: dict[tuple[str, str], _Options] = {}
    ungrouped = []
    for domain, own in by_domain.items():
        targets = sorted({one.target for one in own})
        groups = stated_groups(own)
        if not groups and domain not in lexicon:
            groups = listed_groups(targets, attributes)
            if not groups:
                ungrouped.append(domain)
                log.warning(
                    "The targets of '%s' have no groups, so a swap may stay in one. %s",
                    *(domain, HOW_TO_GROUP),
                )
        classes = lexicon.get(domain, [{"pool": targets}])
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
    frame.attrs["ungrouped"] = ungrouped
    log.info("Swapped the target of %d of %d examples.", frame["example"].nunique(), len(triplets))
    return frame


def _within(targets: Sequence[str], classes: Sequence[Mapping[str, Any]]) -> dict[str, _Options]:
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
