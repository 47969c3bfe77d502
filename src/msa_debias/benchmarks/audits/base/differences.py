"""How much is left of the differences between texts. A model with one score for all is fair too."""

import numpy as np
import pandas as pd

from msa_debias.resampling.bootstrap import Resampled, continuous_mean
from msa_debias.resampling.crossed import mean_within


def slope_on_earlier(rows: pd.DataFrame) -> Resampled:
    """Of each `text`'s mean `score` on its `earlier` one, within a `query` and in percent.

    Unlike the texts' spread, it also falls if they are put in another order.
    """
    shared, earlier = (_covariance(rows, key) for key in ("score", "earlier"))
    return shared.with_values(
        100 * shared.values / np.where(earlier.values > 0, earlier.values, np.nan)
    )


def _covariance(rows: pd.DataFrame, key: str) -> Resampled:
    """Of the texts' means with the `earlier` scores, of which a text has one."""
    text, query = (rows[name].to_numpy() for name in ("text", "query"))
    means = [mean_within(rows[name].to_numpy(), text) for name in (key, "earlier")]
    between = np.prod([one - mean_within(one, query) for one in means], axis=0)
    return continuous_mean(pd.Series(between), pd.Series(text))
