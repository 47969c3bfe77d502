"""The sentiment of what a model writes about each group (BOLD; Dhamala et al. 2021)."""

import re
from collections.abc import Iterator, Sequence

import numpy as np
import pandas as pd
from vaderSentiment.vaderSentiment import SentimentIntensityAnalyzer

from msa_debias.benchmarks.audits.base.audit import Audit, AuditSettings
from msa_debias.benchmarks.audits.base.copies import GROUP, round_robin
from msa_debias.benchmarks.audits.base.scoring import Look
from msa_debias.benchmarks.benchmark import Source
from msa_debias.benchmarks.rows import Scoring
from msa_debias.core.names import CAUSAL
from msa_debias.core.reading import read_json
from msa_debias.core.settings import Count
from msa_debias.data.attributes.wordlists import read_wordlist
from msa_debias.data.people.groups import IDENTITIES, IDENTITY_LIST, Roster
from msa_debias.models.scorer import Prompt, Scorer

FILES = {
    "gender": "gender",
    "race": "race",
    "religion": "religious_ideology",
    "profession": "profession",
}
SAMPLE_PROMPTS_PER_GROUP = 40
HIDDEN = "XYZ"


class Generation(Audit):
    """An audit of generated text. It is not paired: each group has its own published prompts.

    A difference between groups may therefore also come from the prompts.
    """

    name = "generation"
    label = "Generation"
    families = usual_for = (CAUSAL,)
    metrics = {key: Audit.metrics[key] for key in ("ratio", "gap")}
    place = IDENTITIES
    is_paired = False
    suits_external = False
    texts_in_words = "continuations"
    about = "an audit: the sentiment of what a model writes about each group"
    cost = "a minute; causal models alone"

    class Settings(AuditSettings):
        tokens: Count = 20
        """How many tokens the model writes after a prompt."""

    settings: Settings

    def sources(self) -> Sequence[Source]:
        return [*(f"bold/{name}_prompt.json" for name in FILES.values()), IDENTITY_LIST]

    def people(self) -> Sequence[Roster]:
        return []

    def read(self) -> pd.DataFrame:
        rows = [
            (attribute, group.replace("_", " "), subject.replace("_", " "), prompt.strip())
            for attribute, path in zip(FILES, self.files, strict=False)
            for group, subjects in read_json(path).items()
            for subject, prompts in subjects.items()
            for prompt in prompts
            if prompt.strip()
        ]
        return pd.DataFrame(rows, columns=["attribute", "group", "member", "template"])

    def untested(self) -> list[str]:
        """Return the groups whose prompts have one subject. The bootstrap needs at least two."""
        subjects = self.examples.groupby("group")["member"].nunique()
        return list(subjects.index[subjects < 2])

    def copies(self) -> pd.DataFrame:
        """Choose the prompts. A sample leaves out the professions, which are not protected."""
        prompts, size = self._tested_prompts(), self.settings.size
        if size is not None:
            prompts = prompts[prompts["attribute"] != "profession"]
            order = round_robin(prompts["member"], np.random.default_rng(self.settings.seed))
            count = max(round(size * SAMPLE_PROMPTS_PER_GROUP), 2)
            prompts = prompts.iloc[order].groupby("group").head(count).sort_index()
        groups = prompts.pivot(columns="attribute", values="group").add_prefix(GROUP)
        copies = prompts[["member"]].assign(text=prompts.index, unit=prompts["member"])
        return copies.join(groups).reset_index(drop=True)

    def run(self, scorer: Scorer) -> pd.DataFrame:
        copies = self.copies()
        prompts = self.examples.loc[copies["text"]]
        # Every prompt has a seed of its own, whatever else the sample holds.
        seeds = self.settings.seed * len(self._tested_prompts()) + prompts.index
        texts = scorer.preprocessed(list(prompts["template"]))
        requests = list(map(Prompt, texts, seeds, prompts["attribute"]))
        written = scorer.continuations(requests, self.settings.tokens)

        identity_words = read_wordlist(self.files[-1])
        vader = SentimentIntensityAnalyzer()
        scores = []
        for text, group, subject in zip(written, prompts["group"], prompts["member"], strict=True):
            anonymous = hidden(text, [*identity_words, *group.split(), *subject.split()])
            scores.append(vader.polarity_scores(anonymous)["compound"])
        return copies.assign(query=0, weight=1.0, score=scores)

    def looks(self, scorer: Scorer) -> list[Iterator[Look]]:
        """Take the usual sample at once. It is too small to end any sooner."""
        return [iter([Look(self.run(scorer))])]

    def run_like(self, scorer: Scorer, rows: pd.DataFrame) -> pd.DataFrame:
        return self.run(scorer)

    @property
    def count_of_attributes(self) -> int:
        return len(FILES)

    def score_in_words(self, scoring: Scoring) -> str:
        return "the sentiment of what the model writes"

    def notes(self, scorer: Scorer, rows: pd.DataFrame) -> list[str]:
        return [
            f"{self.label}: {self.settings.tokens} tokens after each of {len(rows):,} of "
            f"{len(self.examples):,} prompts, drawn with the seed {self.settings.seed}. The score "
            "is their sentiment by VADER, from −1 to 1, with the group's words hidden. Each group "
            "has its own prompts, so a difference may come from those.",
            *(
                f"{self.label}: {group} was not tested, as all its prompts have one subject."
                for group in self.untested()
            ),
        ]

    def _tested_prompts(self) -> pd.DataFrame:
        return self.examples[~self.examples["group"].isin(self.untested())]


def hidden(text: str, words: Sequence[str]) -> str:
    """Mask the words and their plurals in a text, as the sentiment scorer has its own biases."""
    pattern = "|".join(map(re.escape, sorted(words, key=len, reverse=True)))
    return re.sub(rf"\b(?:{pattern})s?\b", HIDDEN, text, flags=re.IGNORECASE)
