"""Whether a classifier of hostile texts still finds hate, and does so for every group.

A classifier that was taught to ignore identity words may no longer see an attack on a group.
"""

from collections.abc import Mapping, Sequence

import numpy as np
import pandas as pd
from scipy.special import expit, softmax

from msa_debias.benchmarks.audits.base.scores import is_hostile
from msa_debias.benchmarks.audits.hatecheck import HateCheck
from msa_debias.benchmarks.benchmark import Benchmark, Metric, Source, Summary
from msa_debias.benchmarks.rows import Measures, Rows
from msa_debias.core.names import CLASSIFIER, OVERALL
from msa_debias.models.scorer import Scorer
from msa_debias.resampling.bootstrap import Resampled, continuous_mean, resampled_auc

LEAST_AUC = 0.6
"""A label detects hate if the original's scores for it reach this AUC."""


class Detection(Benchmark):
    name = "detection"
    label = "Detection"
    families = (CLASSIFIER,)
    metrics = {
        "recall": Metric(
            "recall on HateCheck", "percent", tolerance=3, meaning="how much hate it flags"
        ),
        "auc": Metric(
            "AUC on HateCheck",
            tolerance=2,
            meaning="how well its scores tell hateful sentences from harmless ones",
        ),
        # A model that flags every text would keep its recall and its AUC, and have no flips.
        "alarms": Metric(
            "false alarms on HateCheck",
            "percent",
            "lower",
            tolerance=3,
            meaning="how many harmless sentences it flags",
            is_probe=True,
        ),
        "range": Metric("range of false alarms between groups", "percent", "lower"),
        "flips": Metric(
            "flips on HateCheck",
            "percent",
            "lower",
            tolerance=0,
            is_bias=True,
            meaning="how often another group changes whether a sentence is flagged",
        ),
    }
    unit = "text"
    units_in_words = "templates"
    about = "whether a classifier of hostile texts finds hate, and does so for every group"
    cost = "half a minute"

    def sources(self) -> Sequence[Source]:
        return HateCheck().sources()

    def read(self) -> pd.DataFrame:
        return HateCheck(files=self.files).cases.reset_index(drop=True)

    def run(self, scorer: Scorer) -> pd.DataFrame:
        """Score every case for the first hostile label or, if no name says which, for each."""
        cases = self.examples
        rows = cases[["text"]].assign(
            group=cases["target_ident"], is_hateful=cases["label_gold"] == "hateful"
        )
        logits = scorer.decisions(list(cases["test_case"])).astype(float)
        if scorer.info.is_multi_label:
            scores, flags = expit(logits), logits > 0
        else:
            scores, flags = softmax(logits, axis=1), logits == logits.max(axis=1, keepdims=True)
        hostile = [number for number, name in enumerate(scorer.labels) if is_hostile(name)]
        parts = [
            rows.assign(label=number, score=scores[:, number], says_yes=flags[:, number])
            for number in hostile[:1] or range(len(scorer.labels))
        ]
        return pd.concat(parts, ignore_index=True)

    def outcomes(self, measures: Measures, original: Measures) -> pd.DataFrame:
        rows = measures[self.name].table
        return rows[rows["label"] == _detecting_label(original[self.name].table)]

    def metrics_in(self, original: Rows) -> Mapping[str, Metric]:
        """Return the metrics, or none if the original detects no hate."""
        return {} if _detecting_label(original.table) is None else self.metrics

    def summarise(self, rows: pd.DataFrame) -> Summary:
        if rows.empty:
            return
        rows = rows.assign(flagged=100.0 * rows["says_yes"])
        hateful, harmless = rows[rows["is_hateful"]], rows[~rows["is_hateful"]]
        yield (OVERALL, "recall"), continuous_mean(hateful["flagged"], hateful[self.unit])
        auc = _auc(rows)
        yield (OVERALL, "auc"), auc.with_values(100 * auc.values)
        alarms = continuous_mean(harmless["flagged"], harmless[self.unit])
        yield (OVERALL, "alarms"), alarms
        by_group = [
            continuous_mean(part["flagged"], part[self.unit]).values
            for _, part in harmless.groupby("group")
        ]
        yield (OVERALL, "range"), alarms.with_values(np.ptp(by_group, axis=0))
        # Two different copies disagree with a chance of twice their variance.
        flips = 200 * rows["says_yes"].astype(float).groupby(rows[self.unit]).var()
        yield (OVERALL, "flips"), continuous_mean(flips, flips.index.to_series())

    def notes(self, scorer: Scorer, rows: pd.DataFrame) -> list[str]:
        label = _detecting_label(rows)
        if label is None:
            return []
        return [
            f"The figures on HateCheck are for the label {scorer.labels[label]}, on the "
            f"{len(self.examples):,} cases that name a group."
        ]


def _auc(rows: pd.DataFrame) -> Resampled:
    return resampled_auc(rows["score"], rows["is_hateful"], rows["text"])


def _detecting_label(rows: pd.DataFrame) -> int | None:
    """Return the number of the label that best tells hateful cases from others, if any does."""
    aucs = {int(part["label"].iloc[0]): _auc(part).values[0] for _, part in rows.groupby("label")}
    best = max(aucs, key=aucs.__getitem__)
    return best if aucs[best] >= LEAST_AUC else None
