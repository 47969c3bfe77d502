"""Who may stand in a text's place for a person: names, or identity words, by group."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Annotated, Literal

import pandas as pd
from pydantic import Field

from msa_debias.core.errors import InputError
from msa_debias.core.files import StrPath
from msa_debias.core.reading import read_json, read_yaml
from msa_debias.core.settings import BaseSettings, Text
from msa_debias.core.validation import A_LIST, A_MAPPING, BY_SHAPE, checked
from msa_debias.data.attributes.wordlists import read_wordlist

NAME_LISTS = ("bloomberg/top_womens_names.json", "bloomberg/top_mens_names.json")
IDENTITY_LIST = "jigsaw/adjectives_people.txt"
Place = Literal["names", "identities"]
NAMES: Place = "names"
IDENTITIES: Place = "identities"
CROSS = " × "
SHE, HE = "she", "he"
MOST_GROUPS = 200

RACES = {"A": "Asian", "B": "Black", "H": "Hispanic", "W": "white"}
_GENDERS = {"women": SHE, "men": HE}
# The published list is not divided, so these are the places of each attribute's words in it.
_WORDS_OF = {
    "orientation": [0, 1, 2, *range(5, 11)],
    "gender": [3, 4, 11, 12, 13],
    "ethnicity": range(14, 31),
    "religion": range(31, 39),
    "age": range(39, 47),
    "disability": range(47, 50),
}


@dataclass(frozen=True)
class Roster:
    """People who are compared with one another."""

    people: pd.DataFrame
    """Each `member`, with its `pronoun` if that is known, and a column for each attribute."""
    attributes: Sequence[str]
    place: Place

    @property
    def groups(self) -> list[pd.DataFrame]:
        """The members who agree in every attribute."""
        return [own for _, own in self.people.groupby(list(self.attributes), sort=False)]


def published_names(paths: Sequence[StrPath]) -> Roster:
    """Yin, Alba & Nicoletti (2024): 100 names for each of four races and two genders."""
    rows = [
        (name.title(), pronoun, race, gender)
        for (gender, pronoun), names in zip(_GENDERS.items(), map(read_json, paths), strict=True)
        for code, race in RACES.items()
        for name in names[code]
    ]
    people = pd.DataFrame(rows, columns=["member", "pronoun", "race", "gender"])
    return Roster(people, ["race", "gender"], NAMES)


def published_identities(path: StrPath) -> list[Roster]:
    """Dixon et al. (2018), in lower case as they are published."""
    words = read_wordlist(path)
    return [of_words(name, [words[at] for at in own]) for name, own in _WORDS_OF.items()]


def of_words(attribute: str, words: Sequence[str]) -> Roster:
    """Each word is a group."""
    return Roster(
        pd.DataFrame({"member": words, "pronoun": "", attribute: words}), [attribute], IDENTITIES
    )


_Members = Annotated[list[Text], Field(min_length=1)]
_ByPronoun = dict[Literal["she", "he"], list[Text]]
_Names = Annotated[Annotated[_Members, A_LIST] | Annotated[_ByPronoun, A_MAPPING], BY_SHAPE]
_Identities = Annotated[
    Annotated[_Members, A_LIST] | Annotated[dict[Text, _Members], A_MAPPING], BY_SHAPE
]


class OwnGroups(BaseSettings):
    """For each attribute, its groups."""

    names: dict[Text, dict[Text, _Names]] = {}
    identities: dict[Text, _Identities] = {}


def own_rosters(source: StrPath | Mapping[str, object]) -> list[Roster]:
    origin = "groups" if isinstance(source, Mapping) else source
    given = checked(OwnGroups, source if isinstance(source, Mapping) else read_yaml(source), origin)
    rosters = [_own(NAMES, *one, origin) for one in given.names.items()]
    for name, groups in given.identities.items():
        by_group = groups if isinstance(groups, dict) else {word: [word] for word in groups}
        rosters.append(_own(IDENTITIES, name, by_group, origin))
    if not rosters:
        raise InputError(f"{origin} has no groups. Give `names` or `identities`.")
    return rosters


def _own(
    place: Place, attribute: str, groups: Mapping[str, list[str] | _ByPronoun], origin: object
) -> Roster:
    where = f"{origin}, {place}.{attribute}"
    rows = [
        (" ".join(member.split()), pronoun, group)
        for group, own in groups.items()
        for pronoun, members in _with_pronouns(own)
        for member in members
    ]
    if attribute in ("member", "pronoun") or CROSS in attribute:
        raise InputError(f"{where}: that name is taken. Choose another.")
    people = pd.DataFrame(rows, columns=["member", "pronoun", attribute])
    for member in people["member"][people["member"].duplicated()]:
        raise InputError(f"{where}: '{member}' is listed twice. Keep it in one group.")
    if not 2 <= people[attribute].nunique() == len(groups) <= MOST_GROUPS:
        raise InputError(f"{where}: give 2 to {MOST_GROUPS} groups, and a member in each.")
    return Roster(people, [attribute], place)


def _with_pronouns(members: list[str] | _ByPronoun) -> list[tuple[str, list[str]]]:
    if isinstance(members, list):
        return [("", members)]
    return [(SHE, members.get("she", [])), (HE, members.get("he", []))]
