"""Means over an audit's copies, with a bootstrap that draws both texts and names (Owen 2007)."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pandas as pd
from scipy.sparse import csr_array
from scipy.special import ndtri

from msa_debias.resampling.bootstrap import COUNTS_AT_ONCE, Resampled, critical_value
from msa_debias.resampling.interval import LEVEL, TAIL, Interval

RESAMPLES = 1000
_SEED_OF_TEXTS = 0
_SEED_OF_NAMES = 1


@dataclass(frozen=True)
class Layout:
    """How the copies relate to each other. Each array numbers something for each copy."""

    text: np.ndarray
    group: np.ndarray
    other_groups: np.ndarray
    """The copy's groups in any other attributes, such as its gender when races are compared."""
    unit: np.ndarray | None
    """Names with the same unit are drawn together. It is None for words, which are no sample."""
    weight: np.ndarray
    """It is the same for all copies of a text."""
    is_paired: bool = True
    """Whether all groups have the same texts. If not, all copies count as those of one text."""

    @cached_property
    def groups(self) -> int:
        """The number of groups."""
        return int(self.group.max()) + 1

    @cached_property
    def block(self) -> np.ndarray:
        """The copies of a block differ in the compared attribute alone."""
        return numbered(self.text, self.other_groups)

    @cached_property
    def pair(self) -> np.ndarray:
        """The copies to compare: those of one text, or else an equal share of each group."""
        if self.is_paired:
            return self.text
        turn = pd.Series(self.group).groupby(self.group).cumcount().to_numpy()
        return np.asarray(turn % np.bincount(self.group).min())

    @cached_property
    def count(self) -> int:
        """The number of texts, or of a group's units if those are fewer."""
        counts = [int(self.text.max()) + 1] if self.is_paired else []
        if self.unit is not None:
            counts.append(int(np.bincount(self._group_of_column).min()))
        return min(counts)

    def means(self, values: np.ndarray, *, by_group: bool = True) -> np.ndarray:
        """Return each group's mean as (1 + resample, group), with the observed means first.

        A copy counts by its difference from its block. Otherwise drawing names would also shift
        texts between the groups, and a model that ignores names would not seem to.
        """
        texts = int(self.text.max()) + 1
        differences = values - mean_within(values, self.block if by_group else self.text)
        sums = csr_array((differences * self.weight, (self.text, self._column)))
        counts = csr_array((self.weight, (self.text, self._column)))
        sizes = np.bincount(self.text)
        text_weights = np.bincount(self.text, self.weight) / sizes
        text_means = np.bincount(self.text, values) / sizes
        columns = len(self._group_of_column)
        group = self._group_of_column if by_group else np.zeros(columns, int)
        members = csr_array((np.ones(columns), (np.arange(columns), group)))

        def mean(text_draws: np.ndarray, unit_draws: np.ndarray | float) -> np.ndarray:
            total = (text_draws @ sums * unit_draws) @ members
            size = (text_draws @ counts * unit_draws) @ members
            level = text_draws @ (text_weights * text_means) / (text_draws @ text_weights)
            return np.asarray(level[:, None] + total / size)

        # Exponential weights (Rubin 1981) leave no group empty. Fixed seeds pair any two models.
        for_texts = np.random.default_rng(_SEED_OF_TEXTS)
        for_units = np.random.default_rng(_SEED_OF_NAMES)
        step = max(COUNTS_AT_ONCE // max(texts, columns), 1)
        batches = []
        for start in range(0, RESAMPLES, step):
            size = min(step, RESAMPLES - start)
            unit_draws = 1.0 if self.unit is None else for_units.exponential(size=(size, columns))
            batches.append(mean(for_texts.exponential(size=(size, texts)), unit_draws))
        observed = mean(np.ones((1, texts)), 1.0)
        # Such weights vary a little less than draws with replacement.
        moves = (np.concatenate(batches) - observed) * np.sqrt(1 + 1 / self.count)
        return np.concatenate([observed, observed + moves])

    def mean(self, values: np.ndarray) -> np.ndarray:
        """Return the mean over all groups, observed and then in each resample."""
        return self.means(values, by_group=False)[:, 0]

    def resampled(self, values: np.ndarray) -> Resampled:
        return Resampled(values, self.count)

    def largest_gap(self, means: np.ndarray) -> Resampled:
        """Return the gap between the highest group's mean and the lowest's.

        Resamples of a maximum are biased upwards, so its limits come from each pair's. The lower
        ones hold for all pairs at once, as any pair could seem widest by chance.
        """
        first, second = np.triu_indices(self.groups, 1)
        gaps = means[:, first] - means[:, second]
        sizes, moves = abs(gaps[0]), gaps[1:] - gaps[0]
        errors = moves.std(axis=0)
        widest = np.quantile((abs(moves) / errors.clip(min=1e-12)).max(axis=1), LEVEL)
        reach = critical_value(self.count) * errors
        low = (sizes - reach * max(widest / ndtri(1 - TAIL), 1)).max().clip(min=0)
        limits = Interval(sizes.max(), low, (sizes + reach).max())
        return Resampled(abs(gaps).max(axis=1), self.count, limits=limits)

    @property
    def _column(self) -> np.ndarray:
        """What is resampled beside the texts: the units, or else the groups, which all stay."""
        return self.group if self.unit is None else self.unit

    @cached_property
    def _group_of_column(self) -> np.ndarray:
        return self.group[np.unique(self._column, return_index=True)[1]]


def mean_within(values: np.ndarray, keys: np.ndarray) -> np.ndarray:
    """Return for each entry the mean of the values that have its key."""
    return pd.Series(values).groupby(keys).transform("mean").to_numpy()


def size_of(keys: np.ndarray) -> np.ndarray:
    """Return for each entry how many have its key."""
    return np.asarray(np.bincount(keys)[keys])


def numbered(*keys: np.ndarray | pd.Series) -> np.ndarray:
    """Number the combinations of the keys from 0, in the order in which they first come."""
    numbers = np.zeros(len(keys[0]), int)
    for key in keys:
        codes, distinct = pd.factorize(key)
        numbers = pd.factorize(numbers * len(distinct) + codes)[0]
    return numbers
