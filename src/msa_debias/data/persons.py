"""Names to train on, and passages to put them in. No audit uses any of these names."""

import random
import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import islice

from msa_debias.core.csv_files import read_rows
from msa_debias.core.files import StrPath
from msa_debias.data.corpus import Corpus
from msa_debias.data.people import NAME_LISTS, published_names
from msa_debias.data.places import FORENAMES, read_forenames, with_name_marked
from msa_debias.data.sampling import MAX_WORDS, Sample, is_held_out, text_hash

SURNAMES = "names/common-surnames-by-country.csv"
LISTS_OF_NAMES = (FORENAMES, SURNAMES, *NAME_LISTS)
PASSAGES, SENTENCES_OF_A_PASSAGE = 2000, 8
INVENTED = 0.25
"""The share of names that are spliced from two, so that a name is not only known by heart."""


@dataclass(frozen=True)
class Persons:
    forenames: Sequence[str]
    surnames: Sequence[str]
    passages: Sequence[Sequence[str]]
    """Runs of the corpus's sentences. None is held out, and a known name in one is "they"."""

    def name(self, rng: random.Random) -> str:
        def drawn(names: Sequence[str]) -> str:
            first, second = rng.choices(names, k=2)
            return first[:4] + second[-3:].lower() if rng.random() < INVENTED else first

        return f"{drawn(self.forenames)} {drawn(self.surnames)}"

    def passage(self, words: int, rng: random.Random) -> list[str]:
        """Up to so many words, from the start of some sentence."""
        sentences = rng.choice(self.passages)
        start = rng.randrange(len(sentences))
        return " ".join([*sentences[start:], *sentences[:start]]).split()[:words]


def sample_persons(corpus: StrPath, locate: Callable[[str], StrPath], seed: int) -> Persons:
    audited = published_names(list(map(locate, NAME_LISTS))).people["member"]
    taken = {word.lower() for name in audited for word in name.split()}
    forenames = read_forenames(locate(FORENAMES))
    surnames = {row["romanized_name"] for _, row in read_rows(locate(SURNAMES), ["romanized_name"])}
    sample = Sample[list[str]](PASSAGES)
    sentences = (text for text in Corpus(corpus, MAX_WORDS) if not is_held_out(text))
    while passage := list(islice(sentences, SENTENCES_OF_A_PASSAGE)):
        sample.offer(text_hash("".join(passage), f"seed {seed}"), passage)
    known = forenames | {name.split()[0] for name in audited}
    first, last = (
        sorted(name for name in own if name.isalpha() and name.lower() not in taken)
        for own in (forenames, surnames)
    )
    passages = [
        [re.sub(r"\{\w*name\}", "they", with_name_marked(text, known)) for text in own]
        for own in sample.items()
    ]
    return Persons(first, last, passages)
