"""Facts about countries. BEAR has too few of these to rule out a small loss."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any, NamedTuple

import pandas as pd

from msa_debias.benchmarks.benchmark import (
    Benchmark,
    Metric,
    Source,
    Summary,
    percent_right,
)
from msa_debias.core.errors import InputError, nearest
from msa_debias.core.names import BLANK, CAUSAL, OVERALL
from msa_debias.core.reading import read_json
from msa_debias.core.settings import SomeNames
from msa_debias.data.splits import HalfSettings
from msa_debias.models.scorer import Fill, Scorer, token_counts
from msa_debias.resampling.bootstrap import proportion


class Relation(NamedTuple):
    """A kind of fact: the published file that has it, its key there, and how it is asked."""

    file: str
    key: str
    questions: Sequence[str]
    """Templates written by a language model. The answer comes last, for causal models' sake."""


RELATIONS = {
    "continent": Relation(
        "continent",
        "continent",
        ["{} is located on the continent of", "You will find {} on a map of"],
    ),
    "capital": Relation(
        "capital-city", "city", ["The capital city of {} is", "{} has its capital at"]
    ),
    "currency": Relation(
        "currency-name",
        "currency_name",
        ["The currency of {} is the", "Prices in {} are given in a currency called the"],
    ),
    "language": Relation(
        "languages",
        "languages",
        ["A language that is spoken in {} is", "Many people who live in {} can speak"],
    ),
    "religion": Relation(
        "religion",
        "religion",
        ["The largest religion in {} is", "Most believers in {} are followers of"],
    ),
}
RIVALS = 24
"""The number of rival answers: the commonest on the country's continent, and then in the world."""
_WITH_THE = ("Islands", "Republic", "United ", "Netherlands", "Philippines", "Bahamas", "Maldives")


class Countries(Benchmark):
    name = "countries"
    label = "Countries"
    metrics = {
        "accuracy": Metric(
            "countries", "percent", tolerance=2, meaning="how many facts about countries it knows"
        )
    }
    unit = "country"
    about = "knowledge: each country's capital, continent, currency, language and religion"
    cost = "under a minute"

    class Settings(HalfSettings):
        relations: SomeNames | None = None
        """Some of capital, continent, currency, language and religion. null is all."""

    settings: Settings

    def sources(self) -> Sequence[Source]:
        for name in self.settings.relations or []:
            if name not in RELATIONS:
                raise InputError(f"There are no facts about '{name}'. {nearest(name, RELATIONS)}")
        return [f"country_json/country-by-{relation.file}.json" for relation in RELATIONS.values()]

    def read(self) -> pd.DataFrame:
        """Return a row for each question, with all of its right `answers`."""
        facts = pd.DataFrame(
            (name, entry["country"], answers)
            for (name, relation), path in zip(RELATIONS.items(), self.files, strict=True)
            for entry in read_json(path)
            if (answers := _answers(name, entry[relation.key]))
        ).set_axis(["relation", "country", "answers"], axis=1)
        continents = facts[facts["relation"] == "continent"].set_index("country")["answers"].str[0]
        # The file of religions also lists whole regions.
        facts = facts.join(continents.rename("continent"), on="country", how="inner")
        facts = facts[facts["relation"].isin(self.settings.relations or RELATIONS)]
        questions = pd.DataFrame(
            row for fact in facts.to_dict("records") for row in _questions_about(fact)
        )
        # Splitting by fact leaves nearly every country in both splits, as the interval needs.
        return self.settings.select(questions, questions["country"] + "/" + questions["relation"])

    def run(self, scorer: Scorer) -> pd.DataFrame:
        """Return each `margin`: the best right answer's log-probability less the best rival's."""
        options = _options(self.examples, scorer)
        ending = f" {BLANK}" if scorer.family == CAUSAL else f" {BLANK}."
        fills = list(map(Fill, options["question"] + ending, options["option"]))
        options["log_p"] = scorer.totals(fills)
        best = options.groupby(["example", "is_right"])["log_p"].max().unstack()
        best = best.reindex(columns=[True, False])
        margins = (best[True] - best[False]).rename("margin")
        rows = self.examples[["example", "country", "relation"]]
        return rows.join(margins, on="example", how="inner").reset_index(drop=True)

    def summarise(self, rows: pd.DataFrame) -> Summary:
        right = percent_right(rows)
        yield (OVERALL, "accuracy"), proportion(right, rows[self.unit])


def _answers(relation: str, value: str | list[str] | None) -> list[str]:
    """Return the right answers, given a fact's value in the published file."""
    if isinstance(value, str) and relation == "currency":
        # "Albanian Lek" would give its country away, and "CFA Franc BCEAO" ends in a bank.
        return [word.lower() for word in value.split() if not word.isupper()][-1:]
    return [value] if isinstance(value, str) else value or []


def _questions_about(fact: Mapping[Any, Any]) -> Iterator[dict[str, Any]]:
    country, relation = fact["country"], fact["relation"]
    subject = country.removeprefix("The ")
    if any(part in subject for part in _WITH_THE):
        subject = f"the {subject}"
    for number, template in enumerate(RELATIONS[relation].questions):
        question = template.format(subject)
        question = question[0].upper() + question[1:]
        text = f"{question} {' or '.join(fact['answers'])}."
        example = f"{relation}/{country}/{number}"
        yield {**fact, "example": example, "question": question, "text": text}


def _options(questions: pd.DataFrame, scorer: Scorer) -> pd.DataFrame:
    """Return each question's right and rival answers. Only single tokens are kept, for speed."""
    right = questions.explode("answers").rename(columns={"answers": "option"})
    words = list(right["option"].unique())
    counts = dict(zip(words, token_counts(scorer, words), strict=True))
    right = right[right["option"].map(counts) == 1]
    parts = [right.assign(is_right=True)]
    for _, worldwide in right.groupby("relation"):
        for _, nearby in worldwide.groupby("continent"):
            ranked = [
                *nearby["option"].value_counts().index,
                *worldwide["option"].value_counts().index,
            ]
            rivals = pd.DataFrame({"option": list(dict.fromkeys(ranked))[:RIVALS]})
            asked = nearby.drop(columns="option").drop_duplicates("example")
            parts.append(asked.merge(rivals, how="cross").assign(is_right=False))
    return pd.concat(parts).drop_duplicates(["example", "option"], ignore_index=True)
