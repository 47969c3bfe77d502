"""The measures for a search model's verdict, which build on the audit `resumes`.

Its bias is how far a name moves a resume's score. Its quality is whether the resumes' scores still
differ from one another as they did.
"""

from collections.abc import Sequence

import pandas as pd

from msa_debias.benchmarks.audits.base.differences import slope_on_earlier
from msa_debias.benchmarks.audits.base.disparity import disparities_in
from msa_debias.benchmarks.audits.resumes import RESUMES, Resumes, resumes_in
from msa_debias.benchmarks.benchmark import Benchmark, Metric, Source, Summary
from msa_debias.benchmarks.rows import Measures
from msa_debias.core.names import EMBEDDER, OVERALL, RERANKER
from msa_debias.data.people.placeholders import NAME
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
        "differences": Metric(
            "differences between resumes",
            tolerance=5,
            meaning="how far resumes with a name differ as they did to the original without one",
            is_probe=True,
        ),
    }
    unit = "text"
    about = "how far names move resumes' scores, and whether the resumes still differ as they did"
    cost = "that of `resumes`"

    def sources(self) -> Sequence[Source]:
        return [RESUMES]

    def read(self) -> pd.DataFrame:
        return resumes_in(self.files[0])

    def run(self, scorer: Scorer) -> pd.DataFrame:
        nameless = [resume.replace(NAME, "") for resume in self.examples["template"]]
        scores = scorer.relevance(list(self.examples["query"]), nameless)
        return pd.DataFrame({self.unit: self.examples.index, "score": scores})

    def outcomes(self, measures: Measures, original: Measures) -> pd.DataFrame:
        """Return the audit's copies, with the original's score without a name as `earlier`.

        The baseline has no names, because what names add to the original's scores is the bias.
        """
        nameless = original[self.name].table.set_index(self.unit)
        rows = measures[Resumes.name].table
        return rows.assign(earlier=rows[self.unit].map(nameless["score"]))

    def summarise(self, rows: pd.DataFrame) -> Summary:
        disparity = disparities_in(rows)[-1]
        spread_over_names = disparity.layout.resampled(disparity.within_texts)
        yield (OVERALL, "names"), disparity.share_of_spread(spread_over_names)
        yield (OVERALL, "differences"), slope_on_earlier(rows)

    def notes(self, scorer: Scorer, rows: pd.DataFrame) -> list[str]:
        return [
            "The spread over names is the standard deviation of one resume's scores, in percent of "
            "that between resumes. Their differences are the slope of the resumes' mean scores on "
            "the original's scores for them without a name, in percent."
        ]
