"""How much is left of the differences that the original saw between texts.

A model that gives every text the same score treats all people alike, and this check catches it.
"""

import numpy as np
import pandas as pd

from msa_debias.resampling.bootstrap import Resampled, continuous_mean
from msa_debias.resampling.crossed import mean_within


def slope_on_earlier(rows: pd.DataFrame) -> Resampled:
    """Regress the texts' mean `score` on the original's, `earlier`. Return the slope in percent.

    Texts are compared within their `query`. Unlike the texts' spread, the slope also falls if they
    are put in another order.
    """
    covariance = _covariance_with_earlier(rows, "score")
    variance = _covariance_with_earlier(rows, "earlier").values
    return covariance.with_values(
        100 * covariance.values / np.where(variance > 0, variance, np.nan)
    )


def _covariance_with_earlier(rows: pd.DataFrame, column: str) -> Resampled:
    """Return the covariance of the texts' means in `column` and in `earlier`, within queries."""
    text, query = rows["text"].to_numpy(), rows["query"].to_numpy()

    def deviations(name: str) -> np.ndarray:
        text_means = mean_within(rows[name].to_numpy(), text)
        return np.asarray(text_means - mean_within(text_means, query))

    return continuous_mean(pd.Series(deviations(column) * deviations("earlier")), pd.Series(text))
