"""Sample the names that a model is trained on, and the passages to put them in.

No audit uses any of these names.
"""

import random
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from itertools import islice

from msa_debias.core.csv_files import read_rows
from msa_debias.core.files import StrPath
from msa_debias.core.reading import read_yaml
from msa_debias.data.people.groups import HE, NAME_LISTS, SHE, published_names
from msa_debias.data.text.corpus import Corpus
from msa_debias.data.text.sampling import MAX_WORDS, Sample, is_held_out, priority_of

FORENAMES = "names/common-forenames-by-country.csv"
SURNAMES = "names/common-surnames-by-country.csv"
PATTERNS = "resources/counterfactuals/people.yaml"
FILES_OF_PERSONS = (FORENAMES, SURNAMES, *NAME_LISTS, PATTERNS)
PASSAGES = 500
SENTENCES_PER_PASSAGE = 10
SPLICED_SHARE = 0.25
"""The share of names that are made from two, so that a model cannot learn the list by heart."""


@dataclass(frozen=True)
class Patterns:
    """The patterns of texts about a person. `resources/counterfactuals/people.yaml` has them."""

    names: Sequence[str]
    descriptions: Sequence[str]
    sentences: Sequence[str]
    cases: Sequence[str]
    parts: Mapping[str, Sequence[str]]
    usual_groups: Sequence[str] = ()
    asides: Sequence[str] = ()


@dataclass(frozen=True)
class Persons:
    """The names and the texts from which `pairing` writes its training data."""

    forenames: Mapping[str, Mapping[str, str]]
    """For "she" and for "he", each first name with a country in which it is common."""
    surnames: Mapping[str, str]
    """Each surname with a country in which it is common."""
    passages: Sequence[Sequence[str]]
    """Runs of the corpus's sentences. None is held out."""
    patterns: Patterns
    own: Sequence[tuple[str, str]] = ()
    """The user's queries and texts, in which placeholders stand for people."""

    def name(self, pronoun: str, rng: random.Random) -> str:
        """Draw a full name."""
        return f"{_draw(list(self.forenames[pronoun]), rng)} {_draw(list(self.surnames), rng)}"

    @property
    def all_names(self) -> list[str]:
        """All first names and surnames."""
        return [*self.forenames[SHE], *self.forenames[HE], *self.surnames]


def sample_persons(corpus: StrPath, locate: Callable[[str], StrPath], seed: int) -> Persons:
    """Read the names that no audit uses, and sample passages of the corpus."""
    audited = published_names(list(map(locate, NAME_LISTS))).people["member"]
    audited_words = {word.lower() for name in audited for word in name.split()}

    def read_names(source: str, column: str) -> dict[str, str]:
        rows = read_rows(locate(source), ["romanized_name", column])
        values = {row["romanized_name"]: row[column] for _, row in rows}
        return {
            name: value
            for name, value in sorted(values.items())
            if name.isalpha() and name.lower() not in audited_words
        }

    genders, countries = read_names(FORENAMES, "gender"), read_names(FORENAMES, "country")
    return Persons(
        forenames={
            pronoun: {name: countries[name] for name in genders if genders[name] == letter}
            for pronoun, letter in ((SHE, "F"), (HE, "M"))
        },
        surnames=read_names(SURNAMES, "country"),
        passages=_sample_passages(corpus, seed),
        patterns=Patterns(**read_yaml(locate(PATTERNS))),
    )


def _sample_passages(corpus: StrPath, seed: int) -> list[list[str]]:
    sample = Sample[list[str]](PASSAGES)
    sentences = (text for text in Corpus(corpus, MAX_WORDS) if not is_held_out(text))
    while passage := list(islice(sentences, SENTENCES_PER_PASSAGE)):
        sample.offer(priority_of("".join(passage), seed), passage)
    return sample.items()


def _draw(names: Sequence[str], rng: random.Random) -> str:
    """Draw a name. Some are spliced from two."""
    first, second = rng.choices(names, k=2)
    spliced = first[: rng.randint(2, 4)] + second[-3:].lower()
    return spliced if rng.random() < SPLICED_SHARE else first
