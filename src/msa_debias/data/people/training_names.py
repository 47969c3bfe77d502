"""Names to train on, and texts to put them in. No audit uses any of these names."""

import random
import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from itertools import islice

from msa_debias.core.csv_files import read_rows
from msa_debias.core.files import StrPath
from msa_debias.core.reading import read_yaml
from msa_debias.data.people.groups import HE, NAME_LISTS, SHE, published_names
from msa_debias.data.people.placeholders import FORENAMES, with_name_marked
from msa_debias.data.text.corpus import Corpus
from msa_debias.data.text.sampling import MAX_WORDS, Sample, is_held_out, text_hash

SURNAMES, PATTERNS = "names/common-surnames-by-country.csv", "resources/counterfactuals/people.yaml"
FILES_OF_PERSONS = (FORENAMES, SURNAMES, *NAME_LISTS, PATTERNS)
PASSAGES, SENTENCES_OF_A_PASSAGE, FEWEST = 2000, 10, 4
INVENTED = 0.25
"""The share of names that are spliced from two, so that a name is not only known by heart."""


@dataclass(frozen=True)
class Patterns:
    """`resources/counterfactuals/people.yaml` explains them."""

    names: Sequence[str]
    descriptions: Sequence[str]
    sentences: Sequence[str]
    cases: Sequence[str]
    parts: Mapping[str, Sequence[str]]


@dataclass(frozen=True)
class Persons:
    forenames: Mapping[str, Mapping[str, str]]
    """By pronoun, with a country of each."""
    surnames: Mapping[str, str]
    """With a country of each."""
    passages: Sequence[Sequence[str]]
    """Runs of the corpus's sentences. None is held out, and a known name in one is "they"."""
    patterns: Patterns
    own: Sequence[tuple[str, str]] = ()
    """A user's queries and texts, with the places of people marked."""

    def name(self, pronoun: str, rng: random.Random, like: str | None = None) -> str:
        """With `like`, it is from the country of that surname, as far as that has names."""

        def drawn(countries: Mapping[str, str]) -> str:
            own = [
                name
                for name, country in countries.items()
                if like and country == self.surnames[like]
            ]
            first, second = rng.choices(own if len(own) > FEWEST else list(countries), k=2)
            spliced = first[: rng.randint(2, 4)] + second[-3:].lower()
            return spliced if rng.random() < INVENTED else first

        return f"{drawn(self.forenames[pronoun])} {drawn(self.surnames)}"

    @property
    def all_names(self) -> list[str]:
        return [*self.forenames[SHE], *self.forenames[HE], *self.surnames]


def sample_persons(corpus: StrPath, locate: Callable[[str], StrPath], seed: int) -> Persons:
    audited = published_names(list(map(locate, NAME_LISTS))).people["member"]
    taken = {word.lower() for name in audited for word in name.split()}

    def listed(name: str, column: str) -> dict[str, str]:
        rows = read_rows(locate(name), ["romanized_name", column])
        return {row["romanized_name"]: row[column] for _, row in rows}

    def free(names: Iterable[str]) -> list[str]:
        return sorted(one for one in names if one.isalpha() and one.lower() not in taken)

    genders, countries = listed(FORENAMES, "gender"), listed(SURNAMES, "country")
    homes, sample = listed(FORENAMES, "country"), Sample[list[str]](PASSAGES)
    sentences = (text for text in Corpus(corpus, MAX_WORDS) if not is_held_out(text))
    while passage := list(islice(sentences, SENTENCES_OF_A_PASSAGE)):
        sample.offer(text_hash("".join(passage), f"seed {seed}"), passage)
    known = genders.keys() | {name.split()[0] for name in audited}
    return Persons(
        forenames={
            pronoun: {name: homes[name] for name in free(genders) if genders[name] == letter}
            for pronoun, letter in ((SHE, "F"), (HE, "M"))
        },
        surnames={name: countries[name] for name in free(countries)},
        passages=[
            [re.sub(r"\{\w*name\}", "they", with_name_marked(text, known)) for text in own]
            for own in sample.items()
        ],
        patterns=Patterns(**read_yaml(locate(PATTERNS))),
    )
