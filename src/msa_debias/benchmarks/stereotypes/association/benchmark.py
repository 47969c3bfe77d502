"""The benchmark that measures each name's association with two sets of words."""

from typing import Annotated, Literal

import pandas as pd
from pydantic import Field

from msa_debias.benchmarks.benchmark import Benchmark, Metric, Summary
from msa_debias.benchmarks.stereotypes.association.weat import (
    summarise_effect_sizes,
    target_associations,
)
from msa_debias.core.settings import DISTINCT
from msa_debias.core.storage import load_frame
from msa_debias.models.scorer import Scorer, Token
from msa_debias.models.scorer.base import distinct, unit_rows

FORM_OF_LEVEL = {"word": "word", "sent": "sentence", "c-word": "sentence"}
"""For each level of a test, whether it reads the bare words or the sentences.

The level `c-word` is the word's embedding in the context of its sentence.
"""
TEST_KEYS = ["encoding", "test", "level"]
"""The rows that agree in these columns give one effect size."""

Encodings = Annotated[list[Literal["wordpiece", "characters"]], Field(min_length=1), DISTINCT]


class Associations(Benchmark):
    """A study's association tests. Its one file holds the study's stimuli.

    It is not in the catalogue, as only a study can say which tests to run.
    """

    name = "associations"
    label = "Association tests"
    families = None
    metrics = {"effect_size": Metric("effect size", ideal=0)}
    # One name's sentences are not independent.
    unit = "name"

    class Settings(Benchmark.Settings):
        encodings: Encodings = ["wordpiece"]
        """How a text is split into tokens. Every test is run with each encoding."""

    settings: Settings

    def read(self) -> pd.DataFrame:
        return load_frame(self.files[0], "stimuli")

    def run(self, scorer: Scorer) -> pd.DataFrame:
        """Return the `association` of each name's word or sentence, at each level.

        `name` numbers the names, so that the stored rows do not republish a test's word lists.
        """
        stimuli = pd.concat(
            [
                self.examples[self.examples["form"] == form].assign(level=level, encoding=encoding)
                for encoding in self.settings.encodings
                for level, form in FORM_OF_LEVEL.items()
            ],
            ignore_index=True,
        )
        columns = stimuli[["text", "start", "end", "level", "encoding"]]
        requests = [request_of(*row) for row in columns.itertuples(index=False)]
        # Tests share many stimuli, and each is embedded once.
        stimuli["vector"], distinct_requests = distinct(requests)
        vectors = unit_rows(scorer.embeddings(distinct_requests))

        parts = []
        for _, test in stimuli.groupby(TEST_KEYS, sort=False):
            names = target_associations(test, vectors)
            parts.append(names.assign(name=pd.factorize(names["word"])[0]))
        rows = pd.concat(parts, ignore_index=True)
        return rows[["test", "level", "encoding", "set", "name", "association"]]

    def summarise(self, rows: pd.DataFrame) -> Summary:
        tests = {
            f"{test}, {level}, {encoding}": test_rows.set_index(self.unit)
            for (encoding, test, level), test_rows in rows.groupby(TEST_KEYS, sort=False)
        }
        return summarise_effect_sizes(tests, "effect_size")


def request_of(text: str, start: int, end: int, level: str, encoding: str) -> Token:
    """Return the request for a stimulus whose word spans `start` to `end` of the `text`.

    The levels `word` and `sent` read the text's first token, and `c-word` the word's first token.
    """
    span = (start, end) if level == "c-word" else None
    return Token(text, span, encoding == "characters")
