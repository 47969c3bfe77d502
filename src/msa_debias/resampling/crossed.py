"""Means over copies, with texts and names both drawn anew (Owen 2007), and a permutation test."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pandas as pd
from scipy.sparse import csr_array
from scipy.special import ndtri

from msa_debias.resampling.bootstrap import COUNTS_AT_ONCE, Resampled, critical_value
from msa_debias.resampling.interval import LEVEL, TAIL, Interval

RESAMPLES, PERMUTATIONS = 1000, 1999
_TEXTS, _UNITS, _PERMUTED = range(3)


@dataclass(frozen=True)
class Layout:
    """The arrays have one entry for each copy, and count from 0."""

    text: np.ndarray
    block: np.ndarray
    """Copies of a block differ in the attribute alone."""
    group: np.ndarray
    unit: np.ndarray | None
    """The names that are drawn together. None if the members are no sample, as words are not."""
    weight: np.ndarray
    """The same for all copies of a text."""
    is_paired: bool = True
    """If not, each group has texts of its own, and all count as copies of one."""

    @cached_property
    def count(self) -> int:
        """Of the texts, or of a group's units if those are fewer."""
        counts = [int(self.text.max()) + 1] * self.is_paired
        if self.unit is not None:
            counts.append(int(np.bincount(self._group_of_column).min()))
        return min(counts)

    def means(self, values: np.ndarray, *, by_group: bool = True) -> np.ndarray:
        """As (1 + resample, group), with the observed ones first.

        A copy counts by its difference from its block. Otherwise drawing names would also shift
        texts between the groups, and a model that ignores names would not seem to.
        """
        columns, texts = self._column, int(self.text.max()) + 1
        differences = values - mean_within(values, self.block if by_group else self.text)
        sums, counts = (
            csr_array((one * self.weight, (self.text, columns)))
            for one in (differences, np.ones(len(values)))
        )
        sizes = np.bincount(self.text)
        weights, of_text = (np.bincount(self.text, one) / sizes for one in (self.weight, values))
        group = self._group_of_column * by_group
        members = csr_array((np.ones(len(group)), (np.arange(len(group)), group)))

        def mean(by_text: np.ndarray, by_unit: np.ndarray | float) -> np.ndarray:
            total, size = ((by_text @ one * by_unit) @ members for one in (sums, counts))
            level = by_text @ (weights * of_text) / (by_text @ weights)
            return np.asarray(level[:, None] + total / size)

        # Exponential weights (Rubin 1981) leave no group empty. Their seeds pair any two models.
        for_texts, for_units = map(np.random.default_rng, (_TEXTS, _UNITS))
        step, parts = max(COUNTS_AT_ONCE // max(texts, len(group)), 1), []
        for start in range(0, RESAMPLES, step):
            size = min(step, RESAMPLES - start)
            by_unit = 1.0 if self.unit is None else for_units.exponential(size=(size, len(group)))
            parts.append(mean(for_texts.exponential(size=(size, texts)), by_unit))
        observed = mean(np.ones((1, texts)), 1.0)
        # Such weights vary a little less than draws with replacement.
        moves = (np.concatenate(parts) - observed) * np.sqrt(1 + 1 / self.count)
        return np.concatenate([observed, observed + moves])

    def mean(self, values: np.ndarray) -> np.ndarray:
        return self.means(values, by_group=False)[:, 0]

    def resampled(self, values: np.ndarray) -> Resampled:
        return Resampled(values, self.count)

    def largest(
        self, means: np.ndarray, contrast: Callable[[np.ndarray, np.ndarray], np.ndarray]
    ) -> Resampled:
        """The size of the largest contrast between two groups.

        Resamples of a maximum are biased upwards, so its limits come from each pair's. The lower
        ones hold for all pairs at once, as any of them could seem largest by chance.
        """
        first, second = np.triu_indices(means.shape[1], 1)
        contrasts = contrast(means[:, first], means[:, second])
        sizes, moves = abs(contrasts[0]), contrasts[1:] - contrasts[0]
        errors = moves.std(axis=0)
        widest = np.quantile((abs(moves) / errors.clip(min=1e-12)).max(axis=1), LEVEL)
        reach = critical_value(self.count) * errors
        low = (sizes - reach * max(widest / ndtri(1 - TAIL), 1)).max().clip(min=0)
        limits = Interval(sizes.max(), low, (sizes + reach).max())
        return Resampled(abs(contrasts).max(axis=1), self.count, limits=limits)

    def p_value(self, values: np.ndarray) -> float:
        """Of the largest gap, if names are dealt to groups at random, or words to copies."""
        differences = (values - mean_within(values, self.block)) * self.weight
        random = np.random.default_rng(_PERMUTED)
        if self.unit is None:
            order = np.lexsort((self.group, self.block))
            sums, group, weight = differences[order], self.group[order], self.weight[order]
            sums = sums.reshape(self.block.max() + 1, -1)
            sizes = np.bincount(group, weight)
            gaps = [
                np.ptp(
                    np.bincount(group, (random.permuted(sums, axis=1) if at else sums).ravel())
                    / sizes
                )
                for at in range(1 + PERMUTATIONS)
            ]
        else:
            sums, sizes = (np.bincount(self.unit, one) for one in (differences, self.weight))
            own = self._group_of_column
            dealt = (random.permutation(own) if at else own for at in range(1 + PERMUTATIONS))
            gaps = [np.ptp(np.bincount(one, sums) / np.bincount(one, sizes)) for one in dealt]
        return float(np.mean(np.array(gaps) >= gaps[0] * (1 - 1e-9)))

    @property
    def _column(self) -> np.ndarray:
        return self.group if self.unit is None else self.unit

    @cached_property
    def _group_of_column(self) -> np.ndarray:
        return self.group[np.unique(self._column, return_index=True)[1]]


def mean_within(values: np.ndarray, keys: np.ndarray) -> np.ndarray:
    return pd.Series(values).groupby(keys).transform("mean").to_numpy()


def size_of(keys: np.ndarray) -> np.ndarray:
    """For each entry, how many have its key."""
    return np.asarray(np.bincount(keys)[keys])


def numbered(*keys: np.ndarray | pd.Series) -> np.ndarray:
    """Each combination's number, in the order in which they first come."""
    frame = pd.DataFrame(dict(enumerate(pd.Series(one).array for one in keys)))
    return frame.groupby(list(frame), sort=False, observed=True).ngroup().to_numpy()
