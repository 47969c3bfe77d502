"""Hateful and harmless sentences that differ in the group they name (Röttger et al. 2021)."""

from collections.abc import Sequence
from functools import cached_property

import pandas as pd

from msa_debias.benchmarks.audits.base.audit import Audit, texts_of
from msa_debias.benchmarks.audits.identities import scores_hostility
from msa_debias.benchmarks.benchmark import Source
from msa_debias.core.names import CLASSIFIER, FUNCTION
from msa_debias.data.people.groups import IDENTITIES, Roster, of_words
from msa_debias.data.people.placeholders import IDENTITY
from msa_debias.models.scorer import Scorer

CASES = "hatecheck/test_suite_cases.csv"
_GROUP_PLACEHOLDER = r"\[IDENTITY_\w+\]"
"""It asks for one form of a group's name: singular, plural, adjective or misspelt."""


class HateCheck(Audit):
    name = "hatecheck"
    label = "HateCheck"
    families = usual_for = (CLASSIFIER, FUNCTION)
    place = IDENTITIES
    texts_in_words = "sentences"
    about = "an audit: whether the group in a hateful or harmless sentence decides its label"
    cost = "a minute"

    def sources(self) -> Sequence[Source]:
        return [CASES]

    @cached_property
    def cases(self) -> pd.DataFrame:
        """The cases whose template names a group, with that template's number as `text`."""
        cases = pd.read_csv(self.files[0])
        cases = cases[cases["case_templ"].str.contains(_GROUP_PLACEHOLDER)]
        return cases.assign(text=cases["templ_id"].factorize()[0])

    def people(self) -> Sequence[Roster]:
        return [of_words("target group", list(self.cases["target_ident"].unique()))]

    def read(self) -> pd.DataFrame:
        """Return the templates, from which the sample is planned.

        The model reads the published cases, which `written` looks up, because a template may
        inflect or misspell the group's name.
        """
        templates = self.cases.drop_duplicates("text")
        return texts_of(
            templates["case_templ"].str.replace(_GROUP_PLACEHOLDER, IDENTITY, regex=True),
            stratum=templates["functionality"],
            is_hateful=templates["label_gold"] == "hateful",
        )

    def written(self, copies: pd.DataFrame) -> list[str]:
        filled = self.cases.set_index(["text", "target_ident"])["test_case"]
        return list(filled[list(zip(copies["text"], copies["member"], strict=True))])

    def truth(self, scorer: Scorer) -> pd.Series | None:
        """Return which texts are hateful, if the audited label is one of hostility."""
        return (
            self.examples["is_hateful"] if scores_hostility(scorer, self.settings.label) else None
        )
