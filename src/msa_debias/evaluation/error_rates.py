"""For labelled texts: each group's errors, and the AUCs of Borkan et al. (2019)."""

from dataclasses import dataclass

import pandas as pd

from msa_debias.benchmarks.audits.base.disparity import Disparity


@dataclass(frozen=True)
class ErrorRates:
    false_positive_rate: float
    false_negative_rate: float
    subgroup_auc: float
    """Among the group's own copies."""
    bpsn_auc: float
    """Everyone else's positives against its negatives. It is low if the group scores too high."""
    bnsp_auc: float
    """Everyone else's negatives against its positives. It is low if the group scores too low."""


def error_rates(one: Disparity, everyone: pd.DataFrame) -> list[ErrorRates | None]:
    """`everyone` also has the copies for the audit's other attributes."""
    if "truth" not in one.rows or one.rows["truth"].nunique() < 2:
        return [None] * len(one.groups)
    # Imported late: they take a second, and most audits have no labels.
    from fairlearn.metrics import false_negative_rate, false_positive_rate
    from sklearn.metrics import roc_auc_score

    decides = one.threshold is None and "says_yes" in one.rows
    own = one.rows.assign(
        group=one.layout.group, yes=one.rows["says_yes"] if decides else one.selected
    )
    rows = everyone[["truth", "score", "weight"]].join(own[["group", "yes"]]).dropna(subset="truth")
    is_positive = rows["truth"].astype(bool)

    def auc(kept: pd.Series) -> float:
        part = rows[kept]
        return float(roc_auc_score(is_positive[kept], part["score"], sample_weight=part["weight"]))

    def rates_of(is_own: pd.Series) -> ErrorRates:
        both = is_positive[is_own].astype(int), rows["yes"][is_own].astype(int)
        rates = (
            float(rate(*both, sample_weight=rows["weight"][is_own], pos_label=1))
            for rate in (false_positive_rate, false_negative_rate)
        )
        aucs = map(auc, (is_own, is_own != is_positive, is_own == is_positive))
        return ErrorRates(*rates, *aucs)

    return [rates_of(rows["group"] == at) for at in range(len(one.groups))]
