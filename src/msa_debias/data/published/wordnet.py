"""Find descriptive adjectives from the counts of tagged senses in WordNet (Miller 1995)."""

import re
from collections import Counter

from msa_debias.core.files import StrPath
from msa_debias.core.reading import read_text

COUNTS = "wordnet/cntlist.rev"
# The groups are the word, its part of speech, its lexicographer's file and its count.
_SENSE = re.compile(r"^(\S+)%(\d):(\d\d):\S* \d+ (\d+)\s*$", re.MULTILINE)
_ADJECTIVE_TYPES = ("3", "5")
_RELATIONAL_FILE = "01"


def descriptive_adjectives(path: StrPath) -> set[str]:
    """Return the words that are used as descriptive adjectives more often than in any other way.

    A relational adjective such as "French" states a fact, and does not count as descriptive.
    """
    descriptive = Counter[str]()
    other = Counter[str]()
    for word, part_of_speech, file, count in _SENSE.findall(read_text(path)):
        is_descriptive = part_of_speech in _ADJECTIVE_TYPES and file != _RELATIONAL_FILE
        counts = descriptive if is_descriptive else other
        counts[word.replace("_", " ")] += int(count)
    return {word for word, count in descriptive.items() if count > other[word]}
