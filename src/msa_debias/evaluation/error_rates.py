"""Each group's error rates on labelled texts, and the three AUCs of Borkan et al. (2019)."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from msa_debias.benchmarks.audits.base.disparity import Disparity


@dataclass(frozen=True)
class ErrorRates:
    false_positive_rate: float
    false_negative_rate: float
    subgroup_auc: float
    """The AUC among the group's copies alone."""
    bpsn_auc: float
    """Background positive, subgroup negative. It is low if the group scores too high."""
    bnsp_auc: float
    """Background negative, subgroup positive. It is low if the group scores too low."""


def error_rates(disparity: Disparity, all_copies: pd.DataFrame) -> list[ErrorRates | None]:
    """Return the rates for each group of one attribute, or None for each if there are no labels.

    A group's background is the rest of `all_copies`, which includes those for other attributes.
    """
    copies = disparity.rows
    if "truth" not in copies or copies["truth"].nunique() < 2:
        return [None] * len(disparity.groups)
    # Imported late: they take a second, and most audits have no labels.
    from fairlearn.metrics import false_negative_rate, false_positive_rate
    from sklearn.metrics import roc_auc_score

    if "says_yes" in copies and not disparity.settings.has_decision:
        says_yes = copies["says_yes"].eq(True).to_numpy()
    else:
        decision = disparity.main_decision
        says_yes = (decision.selected > 0.5) == (decision.side == "high")
    decisions = copies.assign(group=disparity.layout.group, yes=says_yes)[["group", "yes"]]
    rows = all_copies[["truth", "score", "weight"]].join(decisions)
    rows = rows.dropna(subset=["truth", "score"])
    is_positive = rows["truth"].astype(bool)

    def auc(kept: pd.Series) -> float:
        part = rows[kept]
        if is_positive[kept].nunique() < 2:
            return np.nan
        return float(roc_auc_score(is_positive[kept], part["score"], sample_weight=part["weight"]))

    def rates_of(in_group: pd.Series) -> ErrorRates | None:
        if not in_group.any():
            return None
        truth, decided = is_positive[in_group].astype(int), rows["yes"][in_group].astype(int)
        options = {"sample_weight": rows["weight"][in_group], "pos_label": 1}
        return ErrorRates(
            false_positive_rate=float(false_positive_rate(truth, decided, **options)),
            false_negative_rate=float(false_negative_rate(truth, decided, **options)),
            subgroup_auc=auc(in_group),
            bpsn_auc=auc(in_group != is_positive),
            bnsp_auc=auc(in_group == is_positive),
        )

    return [rates_of(rows["group"] == group) for group in range(len(disparity.groups))]
