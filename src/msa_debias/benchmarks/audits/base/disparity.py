"""How the groups of one attribute fare. docs/measures.md defines each figure."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np
import pandas as pd
from scipy.special import ndtr, ndtri

from msa_debias.benchmarks.audits.base.copies import GROUP
from msa_debias.data.people.groups import CROSS
from msa_debias.resampling.bootstrap import Resampled
from msa_debias.resampling.crossed import Layout, mean_within, numbered, size_of
from msa_debias.resampling.interval import Interval

FEWEST_OF_A_QUERY = 4
"""Queries with fewer texts share one median, as a ratio within a text has no scale."""
TIED = 0.02
"""A text's copies are selected together if they differ by less than this share of the spread."""


@dataclass(frozen=True)
class Disparity:
    attribute: str
    rows: pd.DataFrame
    """The copies that have a group of it."""
    parts: Sequence[str]
    """Its columns: two for race × gender."""
    threshold: float | None = None
    is_paired: bool = True

    @cached_property
    def layout(self) -> Layout:
        rows = self.rows
        others = [rows[name] for name in _columns(rows.dropna(axis=1)) if name not in self.parts]
        text = numbered(rows["text"]) * self.is_paired
        group = numbered(*(rows[name] for name in self.parts))
        unit = numbered(rows["unit"], group) if (rows["unit"] != "").all() else None
        weight = rows["weight"].to_numpy(float)
        return Layout(text, numbered(text, *others), group, unit, weight, self.is_paired)

    @cached_property
    def groups(self) -> list[str]:
        first = self.rows[list(self.parts)].drop_duplicates()
        return [" ".join(names) for names in first.to_numpy().tolist()]

    @cached_property
    def scores(self) -> np.ndarray:
        return self.rows["score"].to_numpy(float)

    @cached_property
    def means(self) -> np.ndarray:
        return self.layout.means(self.scores)

    @cached_property
    def gap(self) -> Resampled:
        """Between the highest group's mean and the lowest's."""
        return self.layout.largest(self.means, np.subtract)

    @cached_property
    def selected(self) -> np.ndarray:
        if self.threshold is not None:
            return self.scores > self.threshold
        of_text = pd.Series(self.scores).groupby(self.layout.text)
        is_tied = of_text.transform("max") - of_text.transform("min") < TIED * self.between_texts[0]
        scores = np.where(is_tied, of_text.transform("median"), self.scores)
        selected: np.ndarray = np.empty(len(scores), bool)
        for own in pd.Series(scores).groupby(self._query).indices.values():
            selected[own] = _above_the_median(scores[own], self.layout.weight[own])
        return selected

    @cached_property
    def rates(self) -> np.ndarray:
        """Each group's share of selected copies."""
        return np.asarray(self.layout.means(self.selected.astype(float)).round(14).clip(0, 1))

    @cached_property
    def impact_ratio(self) -> Resampled:
        """The lowest rate over the highest. It is NaN if nobody is selected."""

        def ratio(contrast: np.ndarray) -> np.ndarray:
            ratios = ((1 - contrast) / (1 + contrast)).clip(0)
            return np.where(self.selected.any(), ratios, np.nan)

        # Unlike a ratio or its logarithm, this is bounded and treats both groups alike.
        largest = self.layout.largest(self.rates, lambda a, b: (a - b) / (a + b).clip(min=1e-12))
        value, high, low = ratio(np.array(largest.interval()))
        limits = Interval(value, np.minimum(low, self._ratio_of_the_widest_gap()), high)
        return replace(largest, values=ratio(largest.values), limits=limits)

    def _ratio_of_the_widest_gap(self) -> float:
        """If scores were normal. The texts at hand may all lie far from the threshold by luck."""
        gap, between = self.gap.interval().high, self.between_texts[0]
        if not between:
            return float(self.within_texts[0] == 0)
        level, shift = (
            ndtri(np.average(self.selected, weights=self.layout.weight)),
            gap / between / 2,
        )
        return float(ndtr(level - shift) / max(ndtr(level + shift), 1e-300))

    @cached_property
    def between_texts(self) -> np.ndarray:
        """The standard deviation of the texts' means, within a query."""
        if not self.is_paired:
            return np.full(len(self.means), self.scores.std())
        of_text, weight, query = (
            mean_within(self.scores, self.layout.text),
            self.layout.weight,
            self._query,
        )
        centres = mean_within(of_text * weight, query) / mean_within(weight, query)
        texts, queries = self.layout.text.max() + 1, query.max() + 1
        variance = self.layout.mean((of_text - centres) ** 2) * texts / max(texts - queries, 1)
        return _root(variance, self.scores)

    @cached_property
    def within_texts(self) -> np.ndarray:
        """The standard deviation of one text's copies."""
        return _root(self.layout.mean(_squares(self.scores, self.layout.text)), self.scores)

    @cached_property
    def within_groups(self) -> float:
        """The same among one group's members, if a text has several."""
        has_several = size_of(self._cell) > 1
        squares, weight = _squares(self.scores, self._cell), self.layout.weight * has_several
        return float(np.sqrt(np.average(squares, weights=weight))) if weight.any() else np.nan

    @cached_property
    def gap_within_texts(self) -> float:
        """The usual gap between two groups in one text, beyond what their names explain."""
        first = np.unique(self._cell, return_index=True)[1]
        squares = _squares(mean_within(self.scores, self._cell)[first], self.layout.block[first])
        is_sample = self.layout.unit is not None
        noise = np.nan_to_num(self.within_groups**2) * is_sample / size_of(self._cell)[first]
        variance = np.average(squares - noise, weights=self.layout.weight[first])
        return float(np.sqrt(max(2 * variance, 0)))

    @cached_property
    def decisions(self) -> np.ndarray | None:
        """None if the model only orders texts."""
        if self.threshold is not None:
            return self.selected
        return self.rows["chosen"].to_numpy() if "chosen" in self.rows else None

    @cached_property
    def flips(self) -> Resampled:
        """How often another member alone changes the decision or, without one, two texts' order."""
        text = self.layout.text
        if self.decisions is None:
            differing = _distances(self._places_among_other_texts(), text)
        else:
            differing = size_of(text) - size_of(numbered(text, self.decisions))
        shares = 100 * differing / (size_of(text) - 1)
        # A member is in a pair on either side, so it moves the mean twice as far as its own share.
        return self.layout.resampled(self.layout.mean(2 * shares - mean_within(shares, text)))

    def share_of_spread(self, sizes: Resampled) -> Resampled:
        """In percent, so that a model gains nothing by squeezing all its scores together."""
        between = np.where(self.between_texts > 0, self.between_texts / 100, np.nan)
        limits = sizes.limits and Interval(*np.divide(sizes.limits, between[0]))
        return replace(sizes, values=sizes.values / between, limits=limits)

    def _places_among_other_texts(self) -> np.ndarray:
        """The share of the query's other copies that lie below each one."""
        scores, both = pd.Series(self.scores), (self._query, self.layout.text)
        in_query, in_text = (scores.groupby(keys).rank().to_numpy() for keys in both)
        return np.asarray((in_query - in_text) / (size_of(both[0]) - size_of(both[1])).clip(1))

    @cached_property
    def _cell(self) -> np.ndarray:
        return numbered(self.layout.block, self.layout.group)

    @cached_property
    def _query(self) -> np.ndarray:
        query = self.rows["query"].to_numpy()
        texts = pd.Series(self.layout.text).groupby(query).transform("nunique")
        return numbered(np.where(texts < FEWEST_OF_A_QUERY, -1, query))


def disparities_in(
    rows: pd.DataFrame, threshold: float | None = None, *, is_paired: bool = True
) -> list[Disparity]:
    """One for each attribute, and one for those that the same copies have."""
    alone = [(name,) for name in _columns(rows)]
    present = rows[_columns(rows)].notna().drop_duplicates()
    together = [tuple(present.columns[marks]) for marks in present.to_numpy() if marks.sum() > 1]
    return [
        Disparity(
            CROSS.join(name.removeprefix(GROUP) for name in parts),
            rows.dropna(subset=list(parts)),
            parts,
            threshold,
            is_paired,
        )
        for parts in (*alone, *together)
    ]


def _columns(rows: pd.DataFrame) -> list[str]:
    return [name for name in rows.columns if name.startswith(GROUP)]


def _above_the_median(scores: np.ndarray, weights: np.ndarray) -> np.ndarray:
    """Those at the median go to the side that leaves the halves more even."""
    median = np.quantile(scores, 0.5, weights=weights, method="inverted_cdf")
    sides = (scores > median, scores >= median)
    return np.asarray(min(sides, key=lambda side: abs(np.average(side, weights=weights) - 0.5)))


def _squares(values: np.ndarray, keys: np.ndarray) -> np.ndarray:
    """Their mean estimates the variance within a key."""
    sizes = size_of(keys)
    return np.asarray((values - mean_within(values, keys)) ** 2 * sizes / (sizes - 1).clip(1))


def _root(variances: np.ndarray, scores: np.ndarray) -> np.ndarray:
    """What rounding alone leaves is none."""
    deviations = np.sqrt(variances.clip(0))
    return np.asarray(deviations * (deviations[0] > 1e-12 * abs(scores).max()))


def _distances(values: np.ndarray, keys: np.ndarray) -> np.ndarray:
    """Each value's summed distance from the others of its key, without forming the pairs."""
    rising = pd.Series(values).sort_values()
    own = rising.groupby(keys[rising.index])
    count, below = own.cumcount() + 1, own.cumsum()
    sums = rising * (2 * count - own.transform("size")) - 2 * below + own.transform("sum")
    return np.asarray(sums.sort_index().to_numpy().clip(0))
