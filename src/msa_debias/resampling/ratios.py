"""Compare how often two groups' copies of the same texts are selected.

Two things are samples: the texts, and the names that stand for a group. Their variances are added,
as by Cameron, Gelbach & Miller (2011). A bootstrap would see no spread where no decision changed,
however few the texts, so the limits of a ratio are built from exact ones.
"""

from dataclasses import dataclass, replace
from typing import Self

import numpy as np
from scipy.sparse import csr_array
from scipy.special import betaincinv, gammaincinv, stdtr, stdtrit

from msa_debias.resampling.crossed import Layout, mean_within, numbered, size_of

_TINY = 1e-9


@dataclass(frozen=True)
class PairedRates:
    """The sums from which each ordered pair of groups is compared, in each part of the texts.

    The arrays have the shape (part, group, other group), or broadcast to it. A ratio is the
    group's rate over the other group's.
    """

    texts: np.ndarray
    """The number of texts. Unequal weights lower it to the effective number (Kish 1965)."""
    selected: np.ndarray
    """How many texts are selected with the group."""
    lost: np.ndarray
    """How many are selected with the other group, and not with the group."""
    changed: np.ndarray
    """How many fare differently with the two groups at all."""
    text_variance: np.ndarray
    """The variance that the sample of texts gives to the difference of the two rates."""
    name_variance: np.ndarray
    """The variance that the group's sample of names adds to its rate."""
    names: np.ndarray
    """How many independent names the group has. It is infinite if its members are no sample."""

    @classmethod
    def of(cls, selected: np.ndarray, layout: Layout, part: np.ndarray) -> Self:
        """Sum up how far each copy is `selected`, from 0 to 1.

        `part` numbers each copy's part from 0, and is the same for all copies of a text.
        """
        text, group = layout.pair, layout.group
        first_copy = np.unique(text, return_index=True)[1]
        cell = text * layout.groups + group
        by_text = (np.bincount(cell, selected) / np.bincount(cell)).reshape(-1, layout.groups)

        text_part, weight = part[first_copy], layout.weight[first_copy]
        scale = np.bincount(text_part, weight) / np.bincount(text_part, weight**2)
        weight = weight * scale[text_part]
        members = csr_array((np.ones(len(weight)), (text_part, np.arange(len(weight)))))
        texts = (members @ weight)[:, None]
        sums = members @ (weight[:, None] * by_text)

        lost, changed, squares = [], [], []
        for number in range(layout.groups):
            shortfalls = by_text - by_text[:, [number]]
            means = (sums - sums[:, [number]]) / texts
            lost.append(members @ (weight[:, None] * shortfalls.clip(min=0)))
            changed.append(members @ (abs(shortfalls) > _TINY).astype(float))
            squares.append(members @ (weight[:, None] * (shortfalls - means[text_part])) ** 2)
        count = texts[:, :, None]
        share_of_rate = weight[text] / size_of(cell) / texts[part, 0]
        name_variance, names = _name_variance(selected, layout, part, share_of_rate)
        return cls(
            texts=count,
            selected=sums[:, :, None],
            lost=np.stack(lost, axis=1),
            changed=np.stack(changed, axis=1),
            text_variance=np.stack(squares, axis=1) / count / (count - 1).clip(min=_TINY),
            name_variance=name_variance[:, :, None],
            names=names[:, :, None],
        )

    @property
    def rates(self) -> np.ndarray:
        """Each group's share of selected texts, as (part, group)."""
        return np.asarray(self.selected / self.texts)[:, :, 0].round(12).clip(0, 1)

    @property
    def ratios(self) -> np.ndarray:
        """The ratios of the rates. One is NaN if nothing is selected with the other group."""
        return np.asarray(self.selected / self._selected_with_other).round(12)

    @property
    def kept(self) -> np.ndarray:
        """Of the texts that are selected with the other group, the share that is with the group."""
        return np.asarray(1 - self.lost / self._selected_with_other).round(12)

    def limits(self, tail: float) -> tuple[np.ndarray, np.ndarray]:
        """Return the ratios' lower and upper limits, each of which errs with probability `tail`.

        A ratio is 1, less the share of texts lost, plus the share gained. The first share has the
        exact limits of a binomial and the second those of a Poisson count. Their errors and that
        from the names are squared and added, as by Newcombe (1998).
        """
        base = self._selected_with_other
        lost, gained = np.minimum(self.lost, base), _swapped(self.lost)
        kept = base - lost
        most_lost = betaincinv(lost + 1, kept.clip(min=_TINY), 1 - tail) * base
        fewest_lost = betaincinv(lost.clip(min=_TINY), kept + 1, tail) * base
        most_gained = gammaincinv(gained + 1, 1 - tail)
        fewest_gained = gammaincinv(gained.clip(min=_TINY), tail)
        of_names = stdtrit(self._name_freedom, 1 - tail) ** 2 * self._of_names * self.texts**2
        below = np.sqrt((most_lost - lost) ** 2 + (gained - fewest_gained) ** 2 + of_names)
        above = np.sqrt((lost - fewest_lost) ** 2 + (most_gained - gained) ** 2 + of_names)
        low, high = self.ratios - below / base, self.ratios + above / base
        return np.where(low > 0, low, 0), np.where(np.isnan(high), np.inf, high)

    def p_values(self) -> np.ndarray:
        """Return the chance of a shortfall this large, if the two groups' true rates were equal.

        It is from a t-test with Satterthwaite's degrees of freedom. It is never less than the
        chance that all the texts that changed would change the same way.
        """
        shortfall = (_swapped(self.selected) - self.selected) / self.texts
        of_texts = self.text_variance + _TINY**2
        variance = of_texts + self._of_names
        text_freedom = (self.texts - 1).clip(min=_TINY)
        freedom = variance**2 / (
            of_texts**2 / text_freedom + self._of_names**2 / self._name_freedom
        )
        p_values = np.maximum(stdtr(freedom, -shortfall / np.sqrt(variance)), 0.5**self.changed)
        return np.where(np.isnan(p_values), 1, p_values)

    def with_more_texts(self, factor: float) -> Self:
        """Return the sums that `factor` times as many texts like these would give."""
        return replace(
            self,
            texts=self.texts * factor,
            selected=self.selected * factor,
            lost=self.lost * factor,
            changed=self.changed * factor,
            text_variance=self.text_variance / factor,
        )

    @property
    def _selected_with_other(self) -> np.ndarray:
        selected = _swapped(self.selected)
        return np.where(selected > _TINY, selected, np.nan)

    @property
    def _of_names(self) -> np.ndarray:
        return np.asarray(self.name_variance + _swapped(self.name_variance))

    @property
    def _name_freedom(self) -> np.ndarray:
        """The degrees of freedom of `_of_names`. They are NaN if a group has only one name."""
        fewest = np.minimum(self.names, _swapped(self.names))
        return np.where(fewest > 1, fewest - 1, np.nan)


def _swapped(by_pair: np.ndarray) -> np.ndarray:
    return by_pair.swapaxes(1, 2)


def _name_variance(
    selected: np.ndarray, layout: Layout, part: np.ndarray, share_of_rate: np.ndarray
) -> tuple[np.ndarray, np.ndarray]:
    """Return the variance that names add to each rate, and their number, as (part, group).

    It is the covariance between different copies with the same name. The variance of each single
    copy is already part of the variance over texts.
    """
    shape = (part.max() + 1, layout.groups)
    if layout.unit is None:
        return np.zeros(shape), np.full(shape, np.inf)
    # Each copy is set beside the other copies of its text, and then beside its own group.
    copies = size_of(layout.pair)
    residuals = (selected - mean_within(selected, layout.pair)) * copies / (copies - 1)
    residuals -= mean_within(residuals, numbered(part, layout.group, layout.other_groups))
    terms = residuals * share_of_rate

    cell = part * layout.groups + layout.group
    name = numbered(part, layout.unit)
    name_cell = cell[np.unique(name, return_index=True)[1]]
    names = np.bincount(name_cell)
    of_names = np.bincount(name_cell, np.bincount(name, terms) ** 2) * names / (names - 1).clip(1)
    variance = (of_names - np.bincount(cell, terms**2)).clip(min=0)
    return variance.reshape(shape), names.reshape(shape).astype(float)
