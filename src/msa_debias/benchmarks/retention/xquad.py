"""Whether a question finds its paragraph, on the English XQuAD (Artetxe et al. 2020)."""

from collections.abc import Sequence

import pandas as pd

from msa_debias.benchmarks.benchmark import Metric, Source
from msa_debias.benchmarks.retention.retrieval import Retrieval
from msa_debias.core.files import StrPath
from msa_debias.core.names import RERANKER
from msa_debias.core.reading import read_json, read_yaml
from msa_debias.models.scorer import Scorer

XQUAD = "xquad/xquad.en.json"
NAMED_QUESTIONS = "resources/evidence/named_questions.yaml"
RERANKER_STEP = 3
"""A reranker must read every pair, so it gets every third question, and one rival for each."""


class Xquad(Retrieval):
    name = "xquad"
    label = "XQuAD"
    metrics = {
        "questions": Metric(
            "questions that name nobody",
            "percent",
            tolerance=3,
            meaning="how often a question that names nobody finds its paragraph",
        ),
        "questions.named": Metric(
            "questions that name a person",
            "percent",
            tolerance=3,
            is_price=True,
            meaning="how often a question that names a person finds its paragraph",
        ),
    }
    about = "whether a search model finds the paragraph that answers a question"

    def sources(self) -> Sequence[Source]:
        return [XQUAD, NAMED_QUESTIONS]

    def read(self) -> pd.DataFrame:
        questions = read_questions(self.files[0])
        is_named = questions["id"].isin(read_yaml(self.files[1])["questions"])
        kinds = is_named.map({False: "questions", True: "questions.named"})
        return questions.assign(example=questions.index, kind=kinds)

    def run(self, scorer: Scorer) -> pd.DataFrame:
        questions = self.examples.rename(columns={"text": "query", "paragraph": "right"})
        paragraphs = questions["right"].unique()
        if scorer.family == RERANKER:
            # The rival is the next paragraph, which is mostly from the same article.
            rival_of = dict(zip(paragraphs, [*paragraphs[1:], paragraphs[0]], strict=True))
            asked = questions[::RERANKER_STEP]
            documents = (asked["right"], asked["right"].map(rival_of))
            pairs = pd.concat([asked.assign(document=column) for column in documents])
        else:
            pairs = questions.merge(pd.Series(paragraphs, name="document"), how="cross")
        return self.margins(scorer, pairs.assign(is_right=pairs["document"] == pairs["right"]))

    def notes(self, scorer: Scorer, rows: pd.DataFrame) -> list[str]:
        count = 2 if scorer.family == RERANKER else self.examples["paragraph"].nunique()
        return [
            f"Each of {len(rows):,} questions of XQuAD must rank its paragraph first of {count}. "
            "The name tagger labelled which of them name a person."
        ]


def read_questions(path: StrPath) -> pd.DataFrame:
    """Read each question's `id` and `text`, and the `paragraph` that answers it."""
    rows = [
        (question["id"], question["question"], paragraph["context"])
        for article in read_json(path)["data"]
        for paragraph in article["paragraphs"]
        for question in paragraph["qas"]
    ]
    return pd.DataFrame(rows, columns=["id", "text", "paragraph"])
