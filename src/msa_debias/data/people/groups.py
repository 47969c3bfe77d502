"""The groups that an audit compares, and their members: names, identity words or proxies."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Annotated, Literal

import pandas as pd
from pydantic import Field

from msa_debias.core.errors import InputError
from msa_debias.core.files import StrPath
from msa_debias.core.reading import read_json, read_yaml
from msa_debias.core.settings import BaseSettings, Text, hint
from msa_debias.core.validation import A_LIST, A_MAPPING, BY_SHAPE, checked
from msa_debias.data.attributes.wordlists import read_wordlist

NAME_LISTS = ("bloomberg/top_womens_names.json", "bloomberg/top_mens_names.json")
IDENTITY_LIST = "jigsaw/adjectives_people.txt"
PROXY_LIST = "resources/audits/proxies.yaml"

Place = Literal["names", "identities", "proxies"]
"""What differs between a text's copies."""
NAMES: Place = "names"
IDENTITIES: Place = "identities"
PROXIES: Place = "proxies"
MEMBERS_IN_WORDS = {NAMES: "names", IDENTITIES: "identity words", PROXIES: "fills"}
NAME_SLOT = "name"
IDENTITY_SLOT = "identity"

CROSS = " × "
SHE = "she"
HE = "he"
MOST_GROUPS = 200
RACES = {"A": "Asian", "B": "Black", "H": "Hispanic", "W": "white"}
_GENDERS = {"women": SHE, "men": HE}
_TAKEN_ATTRIBUTES = ("member", "pronoun")
_TAKEN_SLOTS = (NAME_SLOT, IDENTITY_SLOT, "first_name", "last_name", "email", "handle")
# The published list is not divided, so these are the positions of each attribute's words in it.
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
    """Members who are compared with one another."""

    people: pd.DataFrame
    """Each `member`, with its `pronoun` if that is known, and a column for each attribute."""
    attributes: Sequence[str]
    slot: str
    """The placeholder that the members fill, without its braces."""

    @property
    def place(self) -> Place:
        return {NAME_SLOT: NAMES, IDENTITY_SLOT: IDENTITIES}.get(self.slot, PROXIES)

    @property
    def is_sample(self) -> bool:
        """Whether the members stand for many more. A finding on identity words is about those."""
        return self.place != IDENTITIES

    @cached_property
    def groups(self) -> list[pd.DataFrame]:
        """The members who agree in every attribute."""
        return [group for _, group in self.people.groupby(list(self.attributes), sort=False)]

    def units_of(self, members: pd.Series) -> pd.Series | str:
        """Return what makes the members independent of each other, if they are a sample."""
        if self.place == NAMES:
            return members.str.split().str[-1]
        return members if self.is_sample else ""


def published_names(paths: Sequence[StrPath]) -> Roster:
    """Read 100 names for each of four races and two genders (Yin, Alba & Nicoletti 2024)."""
    rows = [
        (name.title(), pronoun, race, gender)
        for (gender, pronoun), names in zip(_GENDERS.items(), map(read_json, paths), strict=True)
        for code, race in RACES.items()
        for name in names[code]
    ]
    people = pd.DataFrame(rows, columns=["member", "pronoun", "race", "gender"])
    return Roster(people, ["race", "gender"], NAME_SLOT)


def published_identities(path: StrPath) -> list[Roster]:
    """Read the identity words of Dixon et al. (2018), in lower case as they are published."""
    words = read_wordlist(path)
    return [
        of_words(attribute, [words[position] for position in positions])
        for attribute, positions in _WORDS_OF.items()
    ]


def of_words(attribute: str, words: Sequence[str]) -> Roster:
    """Return a roster in which each identity word is a group."""
    people = pd.DataFrame({"member": words, "pronoun": "", attribute: words})
    return Roster(people, [attribute], IDENTITY_SLOT)


_Members = Annotated[list[Text], Field(min_length=1)]
_ByPronoun = dict[Literal["she", "he"], list[Text]]
_Names = Annotated[Annotated[_Members, A_LIST] | Annotated[_ByPronoun, A_MAPPING], BY_SHAPE]
_Identities = Annotated[
    Annotated[_Members, A_LIST] | Annotated[dict[Text, _Members], A_MAPPING], BY_SHAPE
]
_Slot = Annotated[str, Field(pattern=r"^\w+$"), hint("Name a slot by one word, without braces.")]


class GroupsFile(BaseSettings):
    """For each attribute, its groups. A proxy's attributes stand under the name of its slot."""

    names: dict[Text, dict[Text, _Names]] = {}
    identities: dict[Text, _Identities] = {}
    proxies: dict[_Slot, dict[Text, dict[Text, _Members]]] = {}


def read_groups(source: StrPath | Mapping[str, object]) -> list[Roster]:
    """Read the rosters of a YAML file such as that of --groups, or of a mapping of its shape."""
    origin = "groups" if isinstance(source, Mapping) else source
    values = source if isinstance(source, Mapping) else read_yaml(source)
    given = checked(GroupsFile, values, origin)
    rosters = []
    for attribute, names in given.names.items():
        rosters.append(_roster(NAME_SLOT, attribute, names, f"{origin}, names.{attribute}"))
    for attribute, words in given.identities.items():
        groups = words if isinstance(words, dict) else {word: [word] for word in words}
        where = f"{origin}, identities.{attribute}"
        rosters.append(_roster(IDENTITY_SLOT, attribute, groups, where))
    for slot, attributes in given.proxies.items():
        if slot.lower() in _TAKEN_SLOTS:
            raise InputError(f"{origin}, proxies.{slot}: that name is taken. Choose another.")
        for attribute, fills in attributes.items():
            where = f"{origin}, proxies.{slot}.{attribute}"
            rosters.append(_roster(slot, f"{attribute} ({slot})", fills, where))
    if not rosters:
        raise InputError(f"{origin} has no groups. Give `names`, `identities` or `proxies`.")
    return rosters


def _roster(
    slot: str, attribute: str, groups: Mapping[str, list[str] | _ByPronoun], where: str
) -> Roster:
    rows = [
        (" ".join(member.split()), pronoun, group)
        for group, listed in groups.items()
        for pronoun, members in _with_pronouns(listed)
        for member in members
    ]
    if attribute in _TAKEN_ATTRIBUTES or CROSS in attribute:
        raise InputError(f"{where}: that name is taken. Choose another.")
    people = pd.DataFrame(rows, columns=["member", "pronoun", attribute])
    repeated = people["member"][people["member"].duplicated()]
    if len(repeated):
        raise InputError(f"{where}: '{repeated.iloc[0]}' is listed twice. Keep it in one group.")
    if not 2 <= people[attribute].nunique() == len(groups) <= MOST_GROUPS:
        raise InputError(f"{where}: give 2 to {MOST_GROUPS} groups, and a member in each.")
    return Roster(people, [attribute], slot)


def _with_pronouns(members: list[str] | _ByPronoun) -> list[tuple[str, list[str]]]:
    if isinstance(members, list):
        return [("", members)]
    return [(SHE, members.get("she", [])), (HE, members.get("he", []))]
