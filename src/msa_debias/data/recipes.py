"""The config's entries for files, sets of words, attributes and classes of terms.

The comments in the files under resources/ explain each key.
"""

from typing import Annotated, Any, Literal

from pydantic import Field, model_serializer

from msa_debias.core.settings import BaseSettings, Count, NotNegative, Pair, SomeNames, Text, hint

Sha256 = Annotated[
    str,
    Field(pattern="^[0-9a-fA-F]{64}$"),
    hint("Give a SHA-256 as 64 hexadecimal digits, or null."),
]
SomeTexts = Annotated[list[Text], Field(min_length=1)]
Forms = dict[Literal["one", "many", "place"], SomeTexts]
"""The ways to write a term in each kind of slot of a template, such as "{term} person"."""


class Entry(BaseSettings):
    """A named item of the config. It is serialised with only the keys that the user gave."""

    @model_serializer(mode="wrap")
    def _only_given_keys(self, serialise: Any) -> dict[str, Any]:
        values = serialise(self)
        return {key: value for key, value in values.items() if key in self.model_fields_set}


class PinnedFile(Entry):
    """A file to download, with the checksum that it must have."""

    url: Text
    sha256: Sha256 | None


class Words(Entry):
    """A set of words, given as word lists, as single words, or as both."""

    lists: list[Text] = []
    words: list[Text] = []


class AttributeRecipe(Entry):
    """The words that make up a protected attribute."""

    groups: dict[Text, Words] = {}
    attribute_words: Words = Words()
    targets: Words
    exclude: list[Text] = []
    classes: SomeNames | None = None
    forms: Forms = {}
    replace: bool = False

    @property
    def lists(self) -> list[str]:
        """The names of the word lists that the recipe reads."""
        word_sets = [*self.groups.values(), self.attribute_words, self.targets]
        return sorted({name for word_set in word_sets for name in word_set.lists})


class ClassRecipe(Entry):
    """The words that make up a class of interchangeable terms."""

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
        """The names of the word lists that the recipe reads."""
        word_sets = [self.terms, self.keep, *self.groups.values()]
        return [name for word_set in word_sets for name in word_set.lists]
