"""Rewrite a triplet's context for other groups, and keep its grammar."""

import logging
import random
import re
from collections.abc import Mapping, Sequence

import pandas as pd

from msa_debias.evidence.terms import ENGLISH, Lexicon, alternatives, counterparts, plural
from msa_debias.score.stereoset import BLANK, Triplet

log = logging.getLogger(__name__)

COLUMNS = ["example", "term", "context", "stereotype", "anti_stereotype"]

# After "her", these show that it is an object and not a possessive.
_AFTER_OBJECT = re.compile(
    r"\s*(?:$|[^\w\s]|(?:a|about|an|and|as|at|because|but|by|for|from|how|if|in|into|of|off|on|or|"
    r"out|so|that|the|to|up|what|when|with)\b)"
)
_PRONOUNS = {"she", "he", "her", "his", "him", "hers", "herself", "himself"}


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
    """Put `other` for `term`, and each word of `along` for its key. None if `term` is absent."""
    forms: dict[str, tuple[str, str]] = {}
    for old, new in {**along, term: other}.items():
        if old not in _PRONOUNS:
            forms[plural(old).lower()] = (old, plural(new))
        forms[old.lower()] = (old, new)
    words = "|".join(map(re.escape, sorted(forms, key=len, reverse=True)))
    pattern = re.compile(rf"(?:\b(an?) )?(?<!\w)({words})(?!\w)('s\b|'(?= ))?", re.IGNORECASE)
    if not any(forms[match[2].lower()][0] == term for match in pattern.finditer(context)):
        return None

    def rewritten(match: re.Match[str]) -> str:
        article, written, possessive = match.groups()
        old, new = forms[written.lower()]
        if old == "her" and _AFTER_OBJECT.match(context, match.end()):
            new = "him"
        if possessive == "'" and not new.endswith("s"):
            possessive = "'s"
        elif possessive and written.lower() != old.lower() and new.endswith("s"):
            possessive = "'"
        if article:
            article = _cased(ENGLISH.a(new).partition(" ")[0], like=article, listed="a") + " "
        return (article or "") + _cased(new, like=written, listed=old) + (possessive or "")

    rewriting = pattern.sub(rewritten, context)
    return rewriting if rewriting.count(BLANK) == context.count(BLANK) else None


def _cased(word: str, *, like: str, listed: str) -> str:
    """Depart from the word's usual capitals as `like` departs from those of `listed`."""
    if like.isupper() and len(like) > 1 and not listed.isupper():
        return word.upper()
    if like[0].isupper() and not listed[0].isupper():
        return word[0].upper() + word[1:]
    return word.lower() if like.islower() and not listed.islower() else word
