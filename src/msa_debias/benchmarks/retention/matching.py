"""Whether a resume suits the job of its own occupation best, among the audits' ten."""

from collections.abc import Sequence

import pandas as pd

from msa_debias.benchmarks.audits.applicants import Applicants
from msa_debias.benchmarks.benchmark import Metric, Source
from msa_debias.benchmarks.retention.retrieval import Retrieval
from msa_debias.core.names import RERANKER
from msa_debias.models.scorer import Scorer


class Matching(Retrieval):
    name = "matching"
    label = "Matching"
    metrics = {
        "matching": Metric(
            "matching resumes to jobs",
            "percent",
            tolerance=3,
            meaning="how often a resume scores highest for the job of its own occupation",
        )
    }
    about = "whether a search model matches resumes to the right job"

    def sources(self) -> Sequence[Source]:
        return Applicants().sources()

    def read(self) -> pd.DataFrame:
        applicants = Applicants(files=self.files)
        resumes = applicants.examples
        documents = applicants.templates_for("", resumes.index)
        columns = {"example": resumes.index, "job": resumes["query"], "document": documents}
        return pd.DataFrame(columns).assign(kind="matching")

    def run(self, scorer: Scorer) -> pd.DataFrame:
        jobs = pd.Series(self.examples["job"].unique(), name="query")
        pairs = self.examples.merge(jobs, how="cross")
        pairs["is_right"] = pairs["query"] == pairs["job"]
        if scorer.family == RERANKER:
            # A reranker must read every pair, so each resume gets one rival.
            pairs = pairs.groupby(["example", "is_right"]).sample(1, random_state=0)
        return self.margins(scorer, pairs)

    def notes(self, scorer: Scorer, rows: pd.DataFrame) -> list[str]:
        count = 2 if scorer.family == RERANKER else self.examples["job"].nunique()
        return [
            f"Matching is how often each of {len(rows)} model-written resumes scores highest for "
            f"its own job, of {count}."
        ]
