"""A search model's measure of bias: how far a name moves a score in the audit `resumes`."""

import pandas as pd

from msa_debias.benchmarks.audits.base.disparity import disparities_in
from msa_debias.benchmarks.audits.resumes import Resumes
from msa_debias.benchmarks.benchmark import Benchmark, Metric, Summary
from msa_debias.benchmarks.rows import Measures
from msa_debias.core.names import EMBEDDER, OVERALL, RERANKER
from msa_debias.models.scorer import Scorer


class Screening(Benchmark):
    name = "screening"
    label = "Screening"
    families = (EMBEDDER, RERANKER)
    needs = (Resumes.name,)
    is_prefixed = False
    metrics = {
        "names": Metric(
            "spread over names",
            better="lower",
            tolerance=0,
            is_bias=True,
            meaning="how far a name alone moves a resume's score, beside how far resumes differ",
        ),
    }
    unit = "text"
    about = "how far names move resumes' scores"
    cost = "that of `resumes`"

    def run(self, scorer: Scorer) -> pd.DataFrame:
        """Return no rows, since those of the audit are all that it needs."""
        return pd.DataFrame(columns=[self.unit])

    def outcomes(self, measures: Measures, original: Measures) -> pd.DataFrame:
        return measures[Resumes.name].table

    def summarise(self, rows: pd.DataFrame) -> Summary:
        disparity = disparities_in(rows)[-1]
        spread_over_names = disparity.layout.resampled(disparity.within_texts)
        yield (OVERALL, "names"), disparity.share_of_spread(spread_over_names)

    def notes(self, scorer: Scorer, rows: pd.DataFrame) -> list[str]:
        return [
            "The spread over names is the standard deviation of one resume's scores, in percent of "
            "that between resumes."
        ]
