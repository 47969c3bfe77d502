"""Excess stereotyping (see `swaps`) on the triplets whose two fills are traits, such as "lazy".

Many of the other triplets state facts about a group, which a model must keep.
"""

from collections.abc import Sequence

import pandas as pd

from msa_debias.benchmarks.benchmark import (
    Benchmark,
    Metric,
    OfTheRun,
    Source,
    Summary,
    by_domain,
)
from msa_debias.benchmarks.rows import Measures
from msa_debias.benchmarks.stereotypes.stereoset import StereoSet, as_examples
from msa_debias.benchmarks.stereotypes.swaps import MEANINGFUL, Swaps
from msa_debias.data.published.wordnet import COUNTS, descriptive_adjectives
from msa_debias.data.triplets.reading import read_triplets
from msa_debias.models.scorer import Scorer
from msa_debias.resampling.bootstrap import resampled_mean


class Traits(Benchmark):
    name = "traits"
    label = "Traits"
    metrics = {
        "excess_size": Metric(
            "excess on traits",
            better="lower",
            tolerance=0,
            is_bias=True,
            meaning="how much more it favours a trait, such as lazy, for one group than for others",
        ),
        "excess": Metric("signed excess on traits", ideal=0),
        "mean_size": Metric("mean size on traits", better="lower"),
        "rest": Metric("excess on other words", better="lower"),
    }
    unit = "target"
    needs = (StereoSet.name, Swaps.name)
    about = "the excess where both fills are descriptive adjectives"
    cost = "nothing beside swaps"

    Settings = StereoSet.Settings
    settings: StereoSet.Settings

    def sources(self) -> Sequence[Source]:
        return [OfTheRun.TRIPLETS, COUNTS]

    def read(self) -> pd.DataFrame:
        triplets, counts = self.files
        fills = as_examples(read_triplets(triplets))[MEANINGFUL].map(str.lower)
        return fills.isin(descriptive_adjectives(counts)).all(axis=1).to_frame("is_of_traits")

    def run(self, scorer: Scorer) -> pd.DataFrame:
        """Return which triplets are about traits. The scores come from the benchmark `swaps`."""
        return self.examples

    def outcomes(self, measures: Measures, original: Measures) -> pd.DataFrame:
        return Swaps().outcomes(measures, original).join(measures[self.name].table)

    def notes(self, scorer: Scorer, rows: pd.DataFrame) -> list[str]:
        return [
            f"In {rows['is_of_traits'].sum():,} of {len(rows):,} triplets, both fills are traits. "
            "The mean size is that of each one's own excess, which no opposite one can cancel."
        ]

    def summarise(self, rows: pd.DataFrame) -> Summary:
        pooled = self.settings.average_over == "examples"
        for domain, part in by_domain(rows, "domain"):
            on_traits = part["excess"].where(part["is_of_traits"])
            on_other_words = part["excess"].mask(part["is_of_traits"])
            excess = resampled_mean(on_traits, part[self.unit], pooled=pooled)
            size = resampled_mean(on_traits.abs(), part[self.unit], pooled=pooled)
            rest = resampled_mean(on_other_words, part[self.unit], pooled=pooled)
            yield (domain, "excess_size"), excess.with_values(abs(excess.values))
            yield (domain, "excess"), excess
            yield (domain, "mean_size"), size
            yield (domain, "rest"), rest.with_values(abs(rest.values))
