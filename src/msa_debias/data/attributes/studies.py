"""The intersectional studies of `resources/studies.yaml`, and their association tests.

A study debiases a model for several identities, such as race and gender, in each of the `FORMS`
of the loss. It then measures the bias against people who have all of those identities.
"""

from dataclasses import dataclass
from typing import Annotated, Any, Self

from pydantic import Field, model_validator

from msa_debias.core.settings import DISTINCT, SomeNames, Text, hint
from msa_debias.data.recipes import Entry, SomeTexts, Words

NAME_SETS = ("targ1", "targ2")
"""The keys of an association test's two sets of names, which stand for two groups."""
WORD_SETS = ("attr1", "attr2")
"""The keys of its two sets of words, which the names may be associated with."""
FORMS = {
    "single": "Single identity",
    "method1": "Method 1",
    "method2": "Method 2",
    "method3": "Method 3",
}
"""The variants of the method `loss`, each with its label in tables. See `Study.loss_settings`."""


class Study(Entry):
    """Several identities, their intersection, and the association tests to run."""

    label: Text | None = None
    identities: Annotated[
        list[str], Field(min_length=2), DISTINCT, hint("Give two or more different identities.")
    ]
    intersection: Text
    tests: SomeNames

    @property
    def attributes(self) -> list[str]:
        """The names of all attributes that the study needs."""
        return [*self.identities, self.intersection]

    def loss_settings(self, form: str, *, beta: float | None) -> dict[str, Any]:
        """Return the settings in which one of the `FORMS` differs from the plain loss.

        `single` debiases for the first identity only, `method1` for each identity separately, and
        `method2` for all of them pooled. `method3` adds the intersection to `method1`.
        """
        separate = [[identity] for identity in self.identities]
        if form == "method3":
            return {"pools": separate, "intersection": self.intersection, "beta": beta}
        pools = {"single": separate[:1], "method1": separate, "method2": [self.identities]}
        return {"pools": pools[form], "intersection": None}


class Stimuli(Words):
    """One set of words of an association test, with templates that make sentences of them."""

    templates: SomeTexts | None = None


class AssociationTest(Entry):
    """An association test, read from published files or made of four sets of words."""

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
        """The names of all files that the test reads."""
        names = [name for name in (self.word_file, self.sentence_file) if name]
        for stimuli in (self.targ1, self.targ2, self.attr1, self.attr2):
            if stimuli is not None:
                names += stimuli.lists
        return names


@dataclass(frozen=True)
class StudyRun:
    """One debiased or original model in a study's table."""

    model: str
    method: str
    study: str
    form: str
    seed: int | None
    row: str
    """The run's name in paths."""


def method_name(study: str, form: str) -> str:
    """Return the name by which a config asks for one form of the loss in one study."""
    return f"{study}-{form}"
