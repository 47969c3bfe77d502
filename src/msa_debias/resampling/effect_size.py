"""The effect size of the Word Embedding Association Test (Caliskan et al. 2017).

It is the difference of two samples' means, over the sample standard deviation of both together.
"""

from collections.abc import Sequence

import numpy as np
import pandas as pd

from msa_debias.resampling.bootstrap import Resampled, resampled_mean


def effect_size(first: np.ndarray, second: np.ndarray) -> float:
    """Return the effect size of two samples. It is 0 if all their values are equal."""
    spread = np.concatenate([first, second]).std(ddof=1)
    return float((first.mean() - second.mean()) / spread) if spread else 0.0


def resampled_effect_size(samples: Sequence[pd.Series], *, first_stream: int) -> Resampled:
    """Return the effect size of two samples, with its bootstrap resamples.

    Each sample is indexed by its units, and is resampled within itself. The two take the random
    streams `first_stream` and the next.
    """

    def moments(power: int) -> np.ndarray:
        means = []
        for stream, sample in enumerate(samples, start=first_stream):
            values, units = pd.Series(sample.to_numpy() ** power), pd.Series(sample.index)
            means.append(resampled_mean(values, units, pooled=True, stream=stream).values)
        return np.stack(means)

    sizes = np.array([len(sample) for sample in samples])
    means, squares = moments(1), moments(2)
    variance = (sizes @ squares - (sizes @ means) ** 2 / sizes.sum()) / (sizes.sum() - 1)
    values = (means[0] - means[1]) / np.sqrt(variance.clip(min=1e-30))
    return Resampled(values, min(sample.index.nunique() for sample in samples))
