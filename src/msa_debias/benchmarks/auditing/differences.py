"""How much is left of the differences between texts. A model with one score for all is fair too."""

import numpy as np
import pandas as pd

from msa_debias.benchmarks.auditing.resampling import mean_within, size_of
from msa_debias.benchmarks.bootstrap import Resampled, resampled_size


def slope_on_earlier(rows: pd.DataFrame) -> Resampled:
    """Of each `text`'s mean `score` on its `earlier` one, within a `query` and in percent.

    Unlike the texts' spread, it also falls if they are put in another order.
    """
    shared, earlier = (_covariance(rows, key) for key in ("score", "earlier"))
    return shared.with_values(
        100 * shared.values / np.where(earlier.values > 0, earlier.values, np.nan)
    )


def _covariance(rows: pd.DataFrame, key: str) -> Resampled:
    """Of the texts' means with the original's, less what their sample of people adds to it."""
    text, query = (rows[name].to_numpy() for name in ("text", "query"))
    scores = rows[[key, "earlier"]].to_numpy().T
    means = np.array([mean_within(one, text) for one in scores])
    between = np.prod([one - mean_within(one, query) for one in means], axis=0)
    of_people = np.prod(scores - means, axis=0) / (size_of(text) - 1).clip(1)
    return resampled_size(pd.Series(between - of_people), pd.Series(text))
