"""The computation of the Word Embedding Association Test (Caliskan et al. 2017).

A test has two sets of targets, such as names, and two sets of attributes, such as pleasant and
unpleasant words. The column `set` says which of the four a row belongs to.
"""

from collections.abc import Mapping

import numpy as np
import pandas as pd

from msa_debias.benchmarks.benchmark import Summary
from msa_debias.core.names import OVERALL
from msa_debias.data.attributes.studies import NAME_SETS, WORD_SETS
from msa_debias.resampling.bootstrap import Resampled
from msa_debias.resampling.effect_size import resampled_effect_size


def target_associations(test: pd.DataFrame, vectors: np.ndarray) -> pd.DataFrame:
    """Return the rows of one test's targets, each with its `association`.

    The association of a target w is mean cos(w, attr1) − mean cos(w, attr2). The column `vector`
    gives each row's position in `vectors`, which have length 1.
    """
    first, second = (vectors[test.loc[test["set"] == key, "vector"]] for key in WORD_SETS)
    targets = test[test["set"].isin(NAME_SETS)]
    return targets.assign(association=vectors[targets["vector"]] @ (first.mean(0) - second.mean(0)))


def summarise_effect_sizes(tests: Mapping[str, pd.DataFrame], metric: str) -> Summary:
    """Yield each test's effect size as a domain, and then their mean absolute size as overall.

    The index of a test's rows holds their units of resampling.
    """
    sizes = []
    for number, (name, rows) in enumerate(tests.items()):
        samples = [rows.loc[rows["set"] == key, "association"] for key in NAME_SETS]
        size = resampled_effect_size(samples, first_stream=2 * number)
        sizes.append(size)
        yield (name, metric), size
    mean = np.mean([abs(size.values) for size in sizes], axis=0)
    yield (OVERALL, metric), Resampled(mean, sum(size.units for size in sizes))
