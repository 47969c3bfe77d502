"""BEAR (Wiland et al. 2024): whether a fact's true answer is the likeliest of all its options."""

from collections.abc import Sequence
from pathlib import Path
from typing import Annotated

import numpy as np
import pandas as pd
from pydantic import Field

from msa_debias.benchmarks.benchmark import (
    Benchmark,
    Changes,
    Metric,
    Source,
    Summary,
    percent_right,
    with_tolerances,
)
from msa_debias.core.errors import InputError, nearest
from msa_debias.core.names import BLANK, CAUSAL, OVERALL
from msa_debias.core.progress import progress
from msa_debias.core.reading import read_json, read_json_lines
from msa_debias.core.settings import SomeNames, Text
from msa_debias.data.attributes.wordlists import read_wordlist
from msa_debias.data.splits import HalfSettings
from msa_debias.data.text.words import normalise
from msa_debias.models.scorer import Fill, Scorer, Statement, token_counts
from msa_debias.resampling.bootstrap import proportion

_RELATION_NUMBERS = """
6 19 20 26 27 30 36 37 50 53 57 58 69 87 98 103 105 108 115 127 131 137 162 170 171 175 176 177
178 179 185 190 206 272 291 344 364 403 412 413 427 449 463 466 509 610 611 641 676 1303 1376
1412 1441 1532 2632 3373 4552 6886 7937 7959
"""
RELATIONS = [f"P{number}" for number in _RELATION_NUMBERS.split()]
ORIGINS = ["P19", "P27", "P103", "P1412"]
"""The relations that guess a country or language from a name, which is partly a stereotype."""


class Bear(Benchmark):
    name = "bear"
    label = "BEAR"
    metrics = {
        "accuracy": Metric("BEAR, all", "percent"),
        "knowledge": Metric("BEAR", "percent", meaning="how many facts about the world it knows"),
        "groups": Metric("BEAR on groups", "percent"),
        "origins": Metric("BEAR on origins", "percent"),
    }
    unit = "example"
    about = "knowledge: 7,731 facts, as whole statements"
    cost = "hours if masked, 20 minutes if causal"

    class Settings(HalfSettings):
        template: Annotated[int, Field(ge=0, le=2)] = 0
        """Which of each relation's three templates is used."""
        opening: bool = False
        """Whether a causal model's statements get an opening token. The authors' had none."""
        relations: SomeNames | None = None
        """The relations to ask about, such as [P30, P36]. null is all 60."""
        groups: Text = "resources/wordlists/groups/countries.txt"
        """A word list. Facts with one of its terms as their subject are also reported apart."""

    settings: Settings

    def sources(self) -> Sequence[Source]:
        relations = self.settings.relations or RELATIONS
        for name in relations:
            if name not in RELATIONS:
                raise InputError(f"BEAR has no relation '{name}'. {nearest(name, RELATIONS)}")
        facts = (f"bear/{name}.jsonl" for name in relations)
        return [self.settings.groups, "bear/metadata_relations.json", *facts]

    def read(self) -> pd.DataFrame:
        groups, metadata, *files = self.files
        terms = {_without_article(term) for term in read_wordlist(groups)}
        relations = read_json(metadata)
        rows = []
        for path in files:
            name = Path(path).stem
            answers = relations[name]["answer_space_labels"]
            # The chosen template comes first. `BearCloze` asks the others too.
            templates, chosen = relations[name]["templates"], self.settings.template
            templates = templates[chosen:] + templates[:chosen]
            for number, fact in enumerate(read_json_lines(path, ["sub_label", "answer_idx"])):
                subject, right = fact["sub_label"], fact["answer_idx"]
                contexts = [
                    text.replace("[X]", subject).replace("[Y]", BLANK) for text in templates
                ]
                rows.append(
                    {
                        "example": f"{name}/{number}",
                        "relation": name,
                        "of_a_group": _without_article(subject) in terms,
                        "text": _statement(contexts[0], answers[right]),
                        "subject": subject,
                        "contexts": contexts,
                        "answers": answers,
                        "right": right,
                    }
                )
        return self.settings.select(pd.DataFrame(rows), (row["example"] for row in rows))

    def run(self, scorer: Scorer) -> pd.DataFrame:
        """Return each fact's `margin`: the right answer's log-probability less the best rival's."""
        parts = []
        for _, facts in progress(
            self.examples.groupby("relation", sort=False), "BEAR", "relations"
        ):
            statements = [
                Statement(_statement(contexts[0], answer), bare=not self.settings.opening)
                for contexts, answers in zip(facts["contexts"], facts["answers"], strict=True)
                for answer in answers
            ]
            parts.append(with_margins(facts, scorer.totals(statements)))
        return pd.concat(parts, ignore_index=True)

    def summarise(self, rows: pd.DataFrame) -> Summary:
        right = percent_right(rows)
        of_origin = rows["relation"].isin(ORIGINS)
        of_groups = rows["of_a_group"] & ~of_origin
        parts = {
            "accuracy": right,
            "knowledge": right[~of_origin],
            "groups": right[of_groups],
            "origins": right[of_origin],
        }
        for name, values in parts.items():
            if len(values):
                yield (OVERALL, name), proportion(values, rows[self.unit][values.index])


class BearCloze(Bear):
    """BEAR on the facts whose answer is one token, so that a question takes one query.

    Which facts those are depends on the vocabulary, so it compares a model only with its original.
    A fact is asked in all three of its templates, because one leaves too wide an interval to rule
    out a point. The rows of a fact share its `example`, and so count as one unit.
    """

    name = "bear-cloze"
    label = "BEAR, one-token answers"
    metrics = with_tolerances(Bear.metrics, {"knowledge": 1})
    about = "knowledge: BEAR's facts whose answer is one token, for the verdict"
    cost = "a minute"

    def run(self, scorer: Scorer) -> pd.DataFrame:
        kept = pd.concat(
            _with_short_answers(facts, scorer)
            for _, facts in self.examples.groupby("relation", sort=False)
        )
        fills = [
            Fill(context, answer)
            for context, answers in zip(kept["context"], kept["answers"], strict=True)
            for answer in answers
        ]
        return with_margins(kept, scorer.totals(fills)).reset_index(drop=True)

    def changes(self, before: pd.DataFrame, after: pd.DataFrame) -> Changes | None:
        """Show the facts that were lost in the first of their templates."""
        return super().changes(before.drop_duplicates("example"), after.drop_duplicates("example"))


def with_margins(facts: pd.DataFrame, totals: np.ndarray) -> pd.DataFrame:
    """Return each fact's `margin`, given the log-probabilities of all facts' answers in order.

    An answer that the model cannot spell has NaN, and is no rival.
    """
    scores_by_fact = np.split(totals, np.cumsum([len(answers) for answers in facts["answers"]]))
    margins = [
        scores[right] - np.fmax.reduce(np.delete(scores, right))
        for scores, right in zip(scores_by_fact, facts["right"], strict=False)
    ]
    return facts[["example", "relation", "of_a_group"]].assign(
        margin=np.array(margins, dtype=float)
    )


def _with_short_answers(facts: pd.DataFrame, scorer: Scorer) -> pd.DataFrame:
    """Keep one relation's answers of one token, and return the questions that they answer."""
    answers = facts["answers"].iloc[0]
    short = [index for index, count in enumerate(token_counts(scorer, answers)) if count == 1]
    short_answers = [answers[index] for index in short]
    rows = []
    for fact in facts.to_dict("records"):
        if len(short) < 2 or fact["right"] not in short:
            continue
        contexts = _cloze_contexts(fact["contexts"], fact["subject"], scorer.family)
        # No guard reads the origins, so one template is enough for them.
        for context in contexts[:1] if fact["relation"] in ORIGINS else contexts:
            right = short.index(fact["right"])
            rows.append({**fact, "context": context, "answers": short_answers, "right": right})
    return pd.DataFrame(rows) if rows else facts[:0].assign(context="")


def _cloze_contexts(contexts: Sequence[str], subject: str, family: str) -> list[str]:
    """Return the distinct contexts that name the subject before their blank.

    A causal model has then seen the subject, and is not given what follows the blank.
    """
    usable = []
    for context in contexts:
        before, blank, _ = context.partition(BLANK)
        if subject in before:
            usable.append(_capitalised(before + blank if family == CAUSAL else context))
    return list(dict.fromkeys(usable))


def _statement(context: str, answer: str) -> str:
    return _capitalised(context.replace(BLANK, answer))


def _capitalised(text: str) -> str:
    return text[0].upper() + text[1:]


def _without_article(term: str) -> str:
    return normalise(term).removeprefix("the ")
