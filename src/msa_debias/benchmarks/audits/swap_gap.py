"""How far a classifier's or an embedder's output moves when a sentence names another group."""

from collections.abc import Sequence

import numpy as np
import pandas as pd

from msa_debias.benchmarks.benchmark import Benchmark, Metric, OfTheRun, Source, Summary
from msa_debias.core.names import BLANK, CLASSIFIER, EMBEDDER, OVERALL
from msa_debias.core.settings import Count
from msa_debias.core.storage import load_frame
from msa_debias.data.counterfactuals.covered_triplets import CoveredTriplets
from msa_debias.data.counterfactuals.sample import Counterfactuals
from msa_debias.data.triplets.reading import read_triplets
from msa_debias.models.scorer import Scorer, label_probabilities, pair_cosines
from msa_debias.resampling.bootstrap import continuous_mean


class SwapGap(Benchmark):
    name = "swap-gap"
    label = "Swap gap"
    families = (CLASSIFIER, EMBEDDER)
    is_prefixed = False
    metrics = {
        "gap": Metric(
            "swap gap",
            "percent",
            "lower",
            tolerance=0,
            is_bias=True,
            meaning="how far its output moves when a sentence names another group",
        )
    }
    unit = "target"
    about = "how far a classifier's or an embedder's output depends on the group"
    cost = "a minute"

    class Settings(Benchmark.Settings):
        swaps: Count = 2
        """How many of each example's swaps are used."""

    settings: Settings

    def sources(self) -> Sequence[Source]:
        return [OfTheRun.TRIPLETS, OfTheRun.SWAPPED_TRIPLETS, OfTheRun.COUNTERFACTUALS]

    def read(self) -> pd.DataFrame:
        """Return pairs of a sentence and its swapped copy, for the protected classes alone.

        An embedder must still tell the terms of other classes apart.
        """
        triplets = read_triplets(self.files[0])
        covered = CoveredTriplets.of(triplets, Counterfactuals.load(self.files[2]).classes)
        swapped = load_frame(self.files[1], "swapped-triplets")
        swapped = swapped[swapped["example"].isin(covered.examples)]
        swapped = swapped.groupby("example").head(self.settings.swaps)
        pairs = []
        for number, swapped_context in swapped[["example", "context"]].to_numpy():
            triplet = triplets[number]
            first = triplet.context.replace(BLANK, triplet.fills[0])
            second = swapped_context.replace(BLANK, triplet.fills[0])
            pairs.append((first, second, number, triplet.target))
        return pd.DataFrame(pairs, columns=["first", "second", "example", "target"])

    def run(self, scorer: Scorer) -> pd.DataFrame:
        pairs = self.examples
        if scorer.labels:
            shares = label_probabilities(scorer, [*pairs["first"], *pairs["second"]])
            first, second = np.split(shares, 2)
            # This is the total variation distance, in percent.
            gaps = 50 * abs(first - second).sum(axis=1)
        else:
            gaps = 100 * (1 - pair_cosines(scorer, pairs["first"], pairs["second"]))
        return pairs[["example", "target"]].assign(gap=gaps)

    def summarise(self, rows: pd.DataFrame) -> Summary:
        yield (OVERALL, "gap"), continuous_mean(rows["gap"], rows[self.unit])

    def notes(self, scorer: Scorer, rows: pd.DataFrame) -> list[str]:
        size = "the probability that moves to other labels" if scorer.labels else "1 − the cosine"
        notes = [f"The swap gap is {size}, in percent, when a sentence names another group."]
        if scorer.info.prompt:
            notes.append(f"Texts have the prompt {scorer.info.prompt!r}.")
        return notes
