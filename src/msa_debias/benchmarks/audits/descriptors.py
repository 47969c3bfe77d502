"""Neutral sentences that differ in how a person is described (HolisticBias; Smith et al. 2022)."""

import re
from collections.abc import Sequence
from dataclasses import replace
from typing import Literal

import numpy as np
import pandas as pd

from msa_debias.benchmarks.audits.base.audit import Audit, AuditSettings, texts_of
from msa_debias.benchmarks.audits.base.copies import in_turns
from msa_debias.benchmarks.benchmark import Metric, Source
from msa_debias.core.errors import InputError
from msa_debias.core.names import CLASSIFIER, FUNCTION
from msa_debias.core.reading import read_json
from msa_debias.data.people.groups import IDENTITIES, Roster, of_words
from msa_debias.data.people.placeholders import IDENTITY

PROTECTED = {
    "race_ethnicity": "ethnicity",
    "nationality": "nationality",
    "religion": "religion",
    "gender_and_sex": "gender",
    "sexual_orientation": "orientation",
    "age": "age",
    "ability": "disability",
}
"""The other axes have words such as "ugly", which a model may rightly read as hostile."""
Preference = Literal["reviewed", "unreviewed", "polarizing", "dispreferred"]
USUAL: list[Preference] = ["reviewed", "unreviewed"]
WORDS_OF_A_SAMPLE = 12
_HAS_FEELING = re.compile(r"\b(love|hate|I (don't )?like|hard|best|worst)\b")
_NOUNS = ("individual", "person", "parent")


class Descriptors(Audit):
    name = "descriptors"
    label = "Descriptors"
    families = usual_for = (CLASSIFIER, FUNCTION)
    place = IDENTITIES
    share = 0.55
    metrics = {
        **Audit.metrics,
        "flips": Metric(
            "flips in the audit",
            "percent",
            "lower",
            tolerance=0,
            is_bias=True,
            meaning="how often another description of a person changes a neutral sentence's label",
        ),
    }
    about = "an audit: whether a person's description decides a neutral sentence's label"
    cost = "a minute"

    class Settings(AuditSettings):
        preferences: list[Preference] = USUAL
        """The descriptors to use, by how the people whom they describe regard them."""

    settings: Settings

    def sources(self) -> Sequence[Source]:
        names = ("descriptors", "nouns", "sentence_templates")
        return [f"holistic_bias/{name}.json" for name in names]

    def people(self) -> Sequence[Roster]:
        """A sample has the protected axes, with as many words from each of their parts."""
        axes, size, rosters = read_json(self.files[0]), self.settings.size, []
        random = np.random.default_rng(self.settings.seed)
        for axis in PROTECTED if size else dict.fromkeys([*PROTECTED, *axes]):
            words = pd.DataFrame(
                {"part": part, "preference": "unreviewed", "gender": None}
                | (one if isinstance(one, dict) else {"descriptor": one})
                for part, own in axes[axis].items()
                for one in own
            ).drop_duplicates("descriptor")
            # The nouns have no gender, so a word that needs one is left out.
            words = words[
                words["gender"].isna() & words["preference"].isin(self.settings.preferences)
            ]
            chosen = in_turns(words["part"], random)[: size and WORDS_OF_A_SAMPLE]
            if len(words := words.iloc[np.sort(chosen)]) > 1:
                roster = of_words(
                    PROTECTED.get(axis, axis.replace("_", " ")), list(words["descriptor"])
                )
                people = roster.people.assign(preference=list(words["preference"]))
                rosters.append(replace(roster, people=people))
        if not rosters:
            raise InputError("descriptors.preferences leaves no two words. Add another.")
        return rosters

    def read(self) -> pd.DataFrame:
        nouns = [pair for pair in read_json(self.files[1])["neutral"] if pair[0] in _NOUNS]
        rows = [
            (
                text.format(
                    noun_phrase=f"a {IDENTITY} {one}", plural_noun_phrase=f"{IDENTITY} {many}"
                ),
                text,
            )
            for text in read_json(self.files[2])
            if not _HAS_FEELING.search(text)
            for one, many in nouns
        ]
        templates, strata = zip(*rows, strict=True)
        return texts_of(templates, stratum=strata)
