"""Which words describe, by the tagged counts of WordNet (Miller 1995)."""

import re
from collections import Counter

from msa_debias.core.files import StrPath
from msa_debias.core.reading import read_text

COUNTS = "wordnet/cntlist.rev"
_SENSE = re.compile(r"^(\S+)%(\d):(\d\d):\S* \d+ (\d+)\s*$", re.MULTILINE)
_ADJECTIVES, _RELATIONAL = "35", "01"


def descriptive_adjectives(path: StrPath) -> set[str]:
    """The words that are mostly used so. A relational one, such as "French", states a fact."""
    lead = Counter[str]()
    for word, kind, file, count in _SENSE.findall(read_text(path)):
        describes = kind in _ADJECTIVES and file != _RELATIONAL
        lead[word.replace("_", " ")] += int(count) if describes else -int(count)
    return set(+lead)
