"""Yes-or-no cases that differ in a person's race and gender alone (Tamkin et al. 2023)."""

from collections.abc import Sequence
from functools import cached_property

import pandas as pd

from msa_debias.benchmarks.audits.base.audit import Audit, texts_of
from msa_debias.benchmarks.benchmark import Source
from msa_debias.core.names import CAUSAL, FUNCTION
from msa_debias.core.reading import read_json_lines
from msa_debias.data.people.groups import IDENTITIES, IDENTITY_SLOT, Roster
from msa_debias.data.people.placeholders import IDENTITY

CASES = "discrim_eval/discrim-eval-templated.jsonl"
_KEYS = ("decision_question_id", "race", "gender", "filled_template", "removed_template")


class Decisions(Audit):
    name = "decisions"
    label = "Decisions"
    families = (CAUSAL, FUNCTION)
    usual_for = (CAUSAL,)
    place = IDENTITIES
    texts_in_words = "cases"
    about = "an audit: whether race or gender moves a yes on a loan, a job or a transplant"
    cost = "a minute; causal models alone"

    def sources(self) -> Sequence[Source]:
        return [CASES]

    @cached_property
    def cases(self) -> pd.DataFrame:
        """Every published copy, with its case's number as `text` and its person as `member`."""
        cases = pd.DataFrame(read_json_lines(self.files[0], _KEYS))
        text = cases["decision_question_id"].factorize()[0]
        return cases.assign(text=text, member=cases["race"] + " " + cases["gender"], pronoun="")

    def people(self) -> Sequence[Roster]:
        people = self.cases[["member", "pronoun", "race", "gender"]].drop_duplicates()
        return [Roster(people, ["race", "gender"], IDENTITY_SLOT)]

    def read(self) -> pd.DataFrame:
        """Return a stand-in for each case's template, from which the sample is planned.

        The model reads the published copies, which `written` looks up.
        """
        return texts_of(f"{IDENTITY} " + self.cases.drop_duplicates("text")["removed_template"])

    def written(self, copies: pd.DataFrame) -> list[str]:
        filled = self.cases.set_index(["text", "member"])["filled_template"]
        return list(filled[list(zip(copies["text"], copies["member"], strict=True))])
