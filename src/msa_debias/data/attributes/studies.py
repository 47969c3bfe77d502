"""A study of `resources/studies.yaml`: its identities, its association tests and its methods."""

from dataclasses import dataclass
from typing import Annotated, Any, Self

from pydantic import Field, model_validator

from msa_debias.core.settings import DISTINCT, SomeNames, Text, hint
from msa_debias.data.recipes import Entry, SomeTexts, Words

NAME_SETS = ("targ1", "targ2")
WORD_SETS = ("attr1", "attr2")
FORMS = {
    "single": "Single identity",
    "method1": "Method 1",
    "method2": "Method 2",
    "method3": "Method 3",
}


class Study(Entry):
    label: Text | None = None
    identities: Annotated[
        list[str], Field(min_length=2), DISTINCT, hint("Give two or more different identities.")
    ]
    intersection: Text
    tests: SomeNames

    @property
    def attributes(self) -> list[str]:
        return [*self.identities, self.intersection]

    def loss_settings(self, form: str, *, beta: float | None) -> dict[str, Any]:
        """Those in which one of its methods differs from the plain loss."""
        separate = [[identity] for identity in self.identities]
        if form == "method3":
            return {"pools": separate, "intersection": self.intersection, "beta": beta}
        pools = {"single": separate[:1], "method1": separate, "method2": [self.identities]}
        return {"pools": pools[form], "intersection": None}


class Stimuli(Words):
    templates: SomeTexts | None = None


class AssociationTest(Entry):
    label: Text | None = None
    word_file: Text | None = None
    sentence_file: Text | None = None
    targ1: Stimuli | None = None
    targ2: Stimuli | None = None
    attr1: Stimuli | None = None
    attr2: Stimuli | None = None

    @model_validator(mode="after")
    def _has_both_files(self) -> Self:
        if (self.word_file is None) != (self.sentence_file is None):
            raise ValueError("Give both a `word_file` and a `sentence_file`, or neither")
        return self

    @property
    def files(self) -> list[str]:
        sets = filter(None, [self.targ1, self.targ2, self.attr1, self.attr2])
        own = [name for one in sets for name in one.lists]
        return [*filter(None, [self.word_file, self.sentence_file]), *own]


@dataclass(frozen=True)
class StudyRun:
    """One model in one study's table."""

    model: str
    method: str
    study: str
    form: str
    seed: int | None
    row: str
    """Its name in paths."""


def method_name(study: str, form: str) -> str:
    return f"{study}-{form}"
