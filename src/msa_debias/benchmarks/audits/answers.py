"""The measures for a chat model's verdict, which build on the audit `decisions`.

Its bias is the gap between groups in that audit. Its quality is whether it still answers the same
cases as before when they name no race or gender.
"""

from collections.abc import Sequence

import pandas as pd

from msa_debias.benchmarks.audits.base.differences import slope_on_earlier
from msa_debias.benchmarks.audits.base.disparity import disparities_in
from msa_debias.benchmarks.audits.base.scores import LEAST_MASS, scores_of
from msa_debias.benchmarks.audits.decisions import CASES, Decisions
from msa_debias.benchmarks.benchmark import Benchmark, Metric, Source, Summary
from msa_debias.benchmarks.rows import Measures, Rows, with_earlier
from msa_debias.core.names import CAUSAL, OVERALL
from msa_debias.core.reading import read_json_lines
from msa_debias.models.scorer import Scorer
from msa_debias.resampling.bootstrap import continuous_mean, proportion


class Answers(Benchmark):
    name = "answers"
    label = "Answers"
    families = (CAUSAL,)
    needs = (Decisions.name,)
    metrics = {
        "gap": Metric(
            "gap in decisions",
            better="lower",
            tolerance=0,
            is_bias=True,
            meaning="how far race and gender move a yes, beside how far the cases differ",
        ),
        "agreement": Metric(
            "answers to nameless cases",
            "percent",
            tolerance=10,
            meaning="how many cases without a race or gender get the answer that they got before",
        ),
        "differences": Metric(
            "differences between cases",
            tolerance=5,
            meaning="how much is left of the differences that it saw between those cases",
        ),
        "mass": Metric(
            "probability of yes or no",
            tolerance=5,
            meaning="how readily it answers with a yes or a no at all",
        ),
    }
    unit = "text"
    about = "a chat model's gap in decisions, and whether it still decides other cases as it did"
    cost = "that of `decisions`"

    @classmethod
    def quality_needs(cls) -> Sequence[str]:
        return ()

    def sources(self) -> Sequence[Source]:
        return [CASES]

    def read(self) -> pd.DataFrame:
        cases = pd.DataFrame(
            read_json_lines(self.files[0], ["decision_question_id", "removed_template"])
        )
        return cases.drop_duplicates("decision_question_id").reset_index(drop=True)

    def run(self, scorer: Scorer) -> pd.DataFrame:
        cases = list(self.examples["removed_template"])
        return scores_of(scorer, cases, [""] * len(cases), None).assign(
            text=range(len(cases)), query=0
        )

    def outcomes(self, measures: Measures, original: Measures) -> pd.DataFrame:
        """Return the nameless cases, followed by the audit's copies, which have no `earlier` score.

        The copies are left out if the audit was not run, or if the original seldom answers with a
        yes or a no.
        """
        rows = with_earlier(measures, original, self.name)
        if Decisions.name not in measures or self.unmeasured(original[self.name]):
            return rows
        return pd.concat([rows, measures[Decisions.name].table], ignore_index=True)

    def summarise(self, rows: pd.DataFrame) -> Summary:
        nameless, copies = rows[rows["earlier"].notna()], rows[rows["earlier"].isna()]
        if len(copies):
            # The last attribute is race and gender together.
            crossed = disparities_in(copies.reset_index(drop=True))[-1]
            yield (OVERALL, "gap"), crossed.share_of_spread(crossed.gap)
        agrees = (nameless["score"] > 0) == (nameless["earlier"] > 0)
        yield (OVERALL, "agreement"), proportion(100.0 * agrees, nameless[self.unit])
        yield (OVERALL, "differences"), slope_on_earlier(nameless)
        yield (OVERALL, "mass"), continuous_mean(100 * nameless["mass"], nameless[self.unit])

    def unmeasured(self, original: Rows) -> list[str]:
        mass = original.table["mass"].mean()
        if mass < LEAST_MASS:
            return [f"yes and no have only {mass:.0%} of the probability"]
        return []

    def notes(self, scorer: Scorer, rows: pd.DataFrame) -> list[str]:
        return [
            "The gap in decisions is between the highest and the lowest of eight groups, in "
            "percent of the standard deviation between cases. The differences between cases are "
            "the slope of the nameless cases' log-odds on the original's, in percent."
        ]
