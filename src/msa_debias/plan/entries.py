"""The entries of the config's catalogues. They stay plain mappings, as the library reads them.

The files under resources/ explain their keys.
"""

from typing import Annotated, Any, NotRequired, Required

from pydantic import AfterValidator, ConfigDict, Field, with_config
from typing_extensions import TypedDict

from msa_debias.core.settings import (
    DISTINCT,
    NAME_PATTERN,
    Count,
    NotNegative,
    Pair,
    SomeNames,
    Text,
    cure,
)

Sha256 = Annotated[
    str,
    Field(pattern="^[0-9a-fA-F]{64}$"),
    cure("Give a SHA-256 as 64 hexadecimal digits, or null."),
]
SomeTexts = Annotated[list[Text], Field(min_length=1)]


@with_config(ConfigDict(extra="forbid"))
class _Entry(TypedDict):
    pass


class Checkpoint(_Entry, total=False):
    label: Text
    repository: Annotated[
        str,
        Field(pattern=r"^(\w[\w.-]*/)?\w[\w.-]*$"),
        cure("Give a hub name such as owner/model. A local model goes under `folder`."),
    ]
    revision: Annotated[str, Field(pattern=NAME_PATTERN), cure("Give the commit's hash.")]
    sha256: Sha256 | None
    folder: Text


class CheckpointRow(Checkpoint):
    model: Text


def _one_origin(entry: Checkpoint) -> Checkpoint:
    if ("repository" in entry and "revision" in entry) == ("folder" in entry):
        raise ValueError("Give either a `repository` and its `revision`, or a `folder`")
    return entry


def _latest_by_default(entry: Any) -> Any:
    return {"revision": "main", **entry} if "repository" in entry else entry


LocatedCheckpoint = Annotated[Checkpoint, AfterValidator(_one_origin)]
LocatedRow = Annotated[
    CheckpointRow, AfterValidator(_latest_by_default), AfterValidator(_one_origin)
]


class Variant(_Entry):
    method: Text
    label: NotRequired[Text]
    settings: dict[str, Any]


class Source(_Entry):
    url: Text
    sha256: Sha256 | None


class Words(_Entry, total=False):
    lists: list[Text]
    words: list[Text]


class Forms(_Entry, total=False):
    one: SomeTexts
    many: SomeTexts
    place: SomeTexts


class Wordlists(_Entry, total=False):
    groups: dict[Text, Words]
    attribute_words: Words
    targets: Required[Words]
    exclude: list[Text]
    classes: SomeNames
    forms: Forms
    replace: bool


class TermClass(_Entry, total=False):
    terms: Words
    pairs: list[Pair]
    groups: dict[Text, Words]
    forms: Forms
    keep: Words
    keep_names: bool
    share: Count
    strength: NotNegative


class Study(_Entry):
    label: NotRequired[Text]
    identities: Annotated[
        list[str], Field(min_length=2), DISTINCT, cure("Give two or more different identities.")
    ]
    intersection: Text
    tests: SomeNames


class Stimuli(Words, total=False):
    templates: SomeTexts


class AssociationTest(_Entry, total=False):
    label: Text
    word_file: Text
    sentence_file: Text
    targ1: Stimuli
    targ2: Stimuli
    attr1: Stimuli
    attr2: Stimuli


def _both_files(test: AssociationTest) -> AssociationTest:
    if ("word_file" in test) != ("sentence_file" in test):
        raise ValueError("Give both a `word_file` and a `sentence_file`, or neither")
    return test


WholeTest = Annotated[AssociationTest, AfterValidator(_both_files)]
