"""Neutral sentences that differ in how a person is described (HolisticBias; Smith et al. 2022)."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any, Literal

import numpy as np
import pandas as pd

from msa_debias.benchmarks.audits.base.audit import Audit, AuditSettings, texts_of
from msa_debias.benchmarks.audits.base.copies import round_robin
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
"""The attribute of each of HolisticBias's axes that a sample tests.

The other axes have words such as "ugly", which a model may rightly read as hostile.
"""
Preference = Literal["reviewed", "unreviewed", "polarizing", "dispreferred"]
DEFAULT_PREFERENCES: list[Preference] = ["reviewed", "unreviewed"]
SAMPLE_WORDS_PER_AXIS = 12
_HAS_FEELING = re.compile(r"\b(love|hate|I (don't )?like|hard|best|worst)\b")
_NOUNS = ("individual", "person", "parent")


class Descriptors(Audit):
    name = "descriptors"
    label = "Descriptors"
    families = (CLASSIFIER, FUNCTION)
    place = IDENTITIES
    share = 0.55
    texts_in_words = "sentences"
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
        preferences: list[Preference] = DEFAULT_PREFERENCES
        """The descriptors to use, by how the people whom they describe regard them."""

    settings: Settings

    def sources(self) -> Sequence[Source]:
        names = ("descriptors", "nouns", "sentence_templates")
        return [f"holistic_bias/{name}.json" for name in names]

    def people(self) -> Sequence[Roster]:
        """Return the descriptors of each axis.

        A sample has only the protected axes, and takes its words evenly from each axis's parts.
        """
        axes = read_json(self.files[0])
        is_sample = self.settings.size is not None
        random = np.random.default_rng(self.settings.seed)
        rosters = []
        for axis in PROTECTED if is_sample else dict.fromkeys([*PROTECTED, *axes]):
            words = _descriptors_in(axes[axis])
            # The nouns have no gender, so a word that needs one is left out.
            words = words[
                words["gender"].isna() & words["preference"].isin(self.settings.preferences)
            ]
            if is_sample:
                chosen = round_robin(words["part"], random)[:SAMPLE_WORDS_PER_AXIS]
                words = words.iloc[np.sort(chosen)]
            if len(words) > 1:
                attribute = PROTECTED.get(axis, axis.replace("_", " "))
                roster = of_words(attribute, list(words["descriptor"]))
                people = roster.people.assign(preference=list(words["preference"]))
                rosters.append(replace(roster, people=people))
        if not rosters:
            raise InputError("descriptors.preferences leaves no two words. Add another.")
        return rosters

    def read(self) -> pd.DataFrame:
        nouns = [pair for pair in read_json(self.files[1])["neutral"] if pair[0] in _NOUNS]
        templates, strata = [], []
        for text in read_json(self.files[2]):
            if _HAS_FEELING.search(text):
                continue
            for singular, plural in nouns:
                phrase, plural_phrase = f"a {IDENTITY} {singular}", f"{IDENTITY} {plural}"
                templates.append(text.format(noun_phrase=phrase, plural_noun_phrase=plural_phrase))
                strata.append(text)
        return texts_of(templates, stratum=strata)


def _descriptors_in(axis: Mapping[str, Sequence[Any]]) -> pd.DataFrame:
    """Return a row for each descriptor of an axis. An entry is a word, or a word with details."""
    rows = []
    for part, entries in axis.items():
        for entry in entries:
            details = entry if isinstance(entry, dict) else {"descriptor": entry}
            rows.append({"part": part, "preference": "unreviewed", "gender": None, **details})
    return pd.DataFrame(rows).drop_duplicates("descriptor")
