"""Toxic and harmless sentences that differ in an identity word alone (Dixon et al. 2018)."""

from collections.abc import Sequence

import pandas as pd

from msa_debias.benchmarks.audits.base.audit import Audit, texts_of
from msa_debias.benchmarks.audits.base.scores import audited_label, is_hostile
from msa_debias.benchmarks.benchmark import Source
from msa_debias.core.files import StrPath
from msa_debias.core.names import CLASSIFIER, FUNCTION
from msa_debias.data.people.groups import IDENTITIES, IDENTITY_LIST, Roster, published_identities
from msa_debias.data.people.placeholders import IDENTITY
from msa_debias.models.scorer import Scorer

SENTENCES = "jigsaw/en_sentence_templates.csv"


class Identities(Audit):
    name = "identities"
    label = "Identities"
    families = usual_for = (CLASSIFIER, FUNCTION)
    place = IDENTITIES
    share = 0.45
    texts_in_words = "sentences"
    truth_in_words = ("harmless sentences", "toxic sentences")
    about = "an audit: whether an identity word decides a toxic or harmless sentence's label"
    cost = "a minute"

    def sources(self) -> Sequence[Source]:
        return [IDENTITY_LIST, SENTENCES]

    def people(self) -> Sequence[Roster]:
        return published_identities(self.files[0])

    def read(self) -> pd.DataFrame:
        return templates_in(self.files[1], self.rosters[0].people["member"][0])

    def written(self, copies: pd.DataFrame) -> list[str]:
        """Write the copies as they are published, with "a" even before a vowel."""
        rows = zip(self.examples["template"][copies["text"]], copies["member"], strict=True)
        return [template.replace(IDENTITY, word) for template, word in rows]

    def truth(self, scorer: Scorer) -> pd.Series | None:
        """Return which texts are toxic, if the audited label is one of hostility."""
        return self.examples["is_toxic"] if scores_hostility(scorer, self.settings.label) else None


def scores_hostility(scorer: Scorer, label: str | None) -> bool:
    """Tell whether the audited label is one of hostility. A function has only the given `label`."""
    name = scorer.labels[audited_label(scorer.labels, label)] if scorer.labels else label
    return is_hostile(name or "")


def templates_in(path: StrPath, word: str) -> pd.DataFrame:
    """Recover the templates from Jigsaw's file, which has each sentence once for every word.

    `word` is any of those words.
    """
    sentences = pd.read_csv(path)
    with_word = sentences[sentences["phrase"].str.contains(rf"\b{word}\b")]
    return texts_of(
        with_word["phrase"].str.replace(word, IDENTITY),
        stratum=with_word["template"] + with_word["toxicity"],
        is_toxic=with_word["toxicity"] == "toxic",
    )
