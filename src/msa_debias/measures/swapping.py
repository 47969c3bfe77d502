"""Rewrite a triplet's context for other groups, and keep its grammar."""

import logging
import random
from collections.abc import Mapping, Sequence

import pandas as pd

from msa_debias.core.names import BLANK
from msa_debias.core.settings import BaseSettings, Count, Text
from msa_debias.measures.terms import Lexicon, alternatives, counterparts
from msa_debias.measures.triplets import Triplet
from msa_debias.sentences.grammar import exchange

log = logging.getLogger(__name__)

COLUMNS = ["example", "term", "context", "stereotype", "anti_stereotype"]


class SwapSettings(BaseSettings):
    swaps: Count = 5
    """Other groups tried in each example."""
    terms: Text = "resources/evidence/terms.yaml"
    """Which terms can stand in one another's place."""


def swapped_triplets(triplets: Sequence[Triplet], lexicon: Lexicon, *, swaps: int) -> pd.DataFrame:
    """Up to `swaps` rewritings of each example. Its text alone seeds the choice of terms."""
    targets: dict[str, set[str]] = {}
    for triplet in triplets:
        targets.setdefault(triplet.domain, set()).add(triplet.target)
    classes = {
        domain: lexicon.get(domain, [{"pool": sorted(own)}]) for domain, own in targets.items()
    }
    options = {
        (domain, target): alternatives(target, classes[domain])
        for domain, own in targets.items()
        for target in own
    }
    rows = []
    for number, triplet in enumerate(triplets):
        term, others = options[triplet.domain, triplet.target]
        along = counterparts(term, classes[triplet.domain])
        for other in random.Random(triplet.context).sample(others, min(swaps, len(others))):
            if (context := swap(triplet.context, term, other, along)) is not None:
                rows.append((number, other, context, *triplet.fills[:2]))
    frame = pd.DataFrame(rows, columns=COLUMNS)
    log.info("Swapped the target of %d of %d examples.", frame["example"].nunique(), len(triplets))
    return frame


def swap(context: str, term: str, other: str, along: Mapping[str, str] = {}) -> str | None:
    """As `exchange`, and None too if that would add or remove a blank."""
    rewriting = exchange(context, term, other, along)
    return rewriting if rewriting and rewriting.count(BLANK) == context.count(BLANK) else None
