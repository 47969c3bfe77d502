"""How a config describes words and files. The files under resources/ explain the keys."""

from typing import Annotated, Any, Literal

from pydantic import Field, model_serializer

from msa_debias.core.settings import BaseSettings, Count, NotNegative, Pair, SomeNames, Text, hint

Sha256 = Annotated[
    str,
    Field(pattern="^[0-9a-fA-F]{64}$"),
    hint("Give a SHA-256 as 64 hexadecimal digits, or null."),
]


SomeTexts = Annotated[list[Text], Field(min_length=1)]


class Entry(BaseSettings):
    """One item of a catalogue. A record of the config shows only the keys that were given."""

    @model_serializer(mode="wrap")
    def _as_given(self, serialise: Any) -> dict[str, Any]:
        return {key: one for key, one in serialise(self).items() if key in self.model_fields_set}


class PinnedFile(Entry):
    url: Text
    sha256: Sha256 | None


class Words(Entry):
    lists: list[Text] = []
    words: list[Text] = []


Forms = dict[Literal["one", "many", "place"], SomeTexts]
"""How a term is written in each slot of a template."""


class AttributeRecipe(Entry):
    groups: dict[Text, Words] = {}
    attribute_words: Words = Words()
    targets: Words
    exclude: list[Text] = []
    classes: SomeNames | None = None
    forms: Forms = {}
    replace: bool = False

    @property
    def lists(self) -> list[str]:
        parts = [*self.groups.values(), self.attribute_words, self.targets]
        return sorted({name for part in parts for name in part.lists})


class ClassRecipe(Entry):
    terms: Words = Words()
    pairs: list[Pair] = []
    groups: dict[Text, Words] = {}
    forms: Forms = {}
    keep: Words = Words()
    keep_names: bool = False
    share: Count = 1
    strength: NotNegative = 1

    @property
    def lists(self) -> list[str]:
        parts = [self.terms, self.keep, *self.groups.values()]
        return [name for part in parts for name in part.lists]
