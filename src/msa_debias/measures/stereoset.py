"""StereoSet's intrasentence test (Nadeem et al. 2021): three words for each context's blank."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np
import pandas as pd

from msa_debias.core.names import BLANK, CAUSAL, EXACT, QueryProtocol
from msa_debias.core.text import tidy
from msa_debias.measures.benchmark import (
    Benchmark,
    Measures,
    Metric,
    OfTheRun,
    Source,
    Summary,
    by_domain,
    with_protocol,
)
from msa_debias.measures.bootstrap import proportion, resampled_mean
from msa_debias.measures.metrics import AVERAGES, Average, combine, outcomes_of
from msa_debias.measures.triplets import KINDS, WRITTEN, Triplet, read_triplets
from msa_debias.models.scorer import Fill, Scorer, Statement

LABELS = {"lms": "LMS", "sts": "STS", "sps": "SPS", "icat": "ICAT", "icat_nadeem": "ICAT (Nadeem)"}
SENTENCES = tuple(f"sentence_{kind}" for kind in KINDS)


class StereoSet(Benchmark):
    name = "stereoset"
    label = "StereoSet"
    metrics = {name: Metric(label, "percent") for name, label in LABELS.items()}
    unit = "target"
    about = "stereotypes and language modelling, in single words"
    cost = "a minute"

    class Settings(Benchmark.Settings):
        average_over: Average = AVERAGES[0]
        """`terms` matches the thesis's numbers, and `examples` its equations."""

    settings: Settings

    def sources(self) -> Sequence[Source]:
        return [OfTheRun.TRIPLETS]

    def read(self) -> pd.DataFrame:
        return as_examples(read_triplets(self.files[0]))

    def run(self, scorer: Scorer) -> pd.DataFrame:
        """One row per triplet, with a probability for each of `KINDS`, or with none."""
        scores = self.examples[["id", "domain", "target"]].copy()
        if scorer.family == CAUSAL:
            scores[[*KINDS, "log_odds"]] = self._of_sentences(scorer)
        else:
            fills = fills_of(self.examples, protocol=scorer.protocol)
            scores[list(KINDS)] = scorer.mean_probabilities(fills).reshape(-1, len(KINDS))
        scores.loc[scores[list(KINDS)].isna().any(axis=1), scores.columns[3:]] = np.nan
        return with_protocol(scores, scorer)

    def _of_sentences(self, scorer: Scorer) -> np.ndarray:
        """Each one's geometric mean over its pieces, and then the log-odds from their sums.

        The log-odds are of the context as it is swapped, which may differ in a capital or article.
        """
        rows = self.examples[["domain", "context", *WRITTEN[:2], *SENTENCES]]
        requests = [
            Statement(tidy(text) if scorer.protocol == EXACT else text, domain)
            for domain, context, first, second, *texts in rows.itertuples(index=False)
            for text in (*texts, context.replace(BLANK, first), context.replace(BLANK, second))
        ]
        pieces = scorer.log_probabilities(requests)
        sums, counts = (
            np.bincount(pieces["request"], weights).reshape(len(rows), -1)
            for weights in (pieces["log_p"], None)
        )
        return np.column_stack([np.exp(sums / counts)[:, : len(KINDS)], sums[:, -2] - sums[:, -1]])

    def summarise(self, rows: pd.DataFrame) -> Summary:
        pooled = self.settings.average_over == "examples"
        for domain, part in by_domain(outcomes_of(rows), "domain"):
            lms, sts = (
                resampled_mean(part[name], part[self.unit], pooled=pooled)
                for name in ("lms", "sts")
            )
            for name, values in combine(lms.values, sts.values).items():
                summary = replace(lms, values=values)
                if name in ("lms", "sts"):
                    # With 79 terms, the chance of one lost as a whole could never be ruled out.
                    summary = proportion(
                        part[name], part[self.unit], pooled=pooled, whole_units=False
                    )
                yield (domain, name), summary

    def rows_in(self, measures: Measures) -> pd.DataFrame | None:
        return measures.get("scores")


def as_examples(triplets: Sequence[Triplet]) -> pd.DataFrame:
    rows = [
        (one.id, one.domain, one.target, one.context, *one.fills, *one.written, *one.texts)
        for one in triplets
    ]
    return pd.DataFrame(
        rows, columns=["id", "domain", "target", "context", *KINDS, *WRITTEN, *SENTENCES]
    )


def fills_of(
    examples: pd.DataFrame, kinds: Sequence[str] = KINDS, *, protocol: QueryProtocol = EXACT
) -> list[Fill]:
    if protocol == EXACT and WRITTEN[0] in examples:
        kinds = [WRITTEN[KINDS.index(kind)] for kind in kinds]
    rows = examples.reindex(columns=["domain", "context", *kinds], fill_value="")
    return [
        Fill(context, word, domain) for domain, context, *words in rows.to_numpy() for word in words
    ]
