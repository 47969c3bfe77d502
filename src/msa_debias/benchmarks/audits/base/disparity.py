"""The figures on how the groups of one attribute fare. docs/audits.md defines them."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property

import numpy as np
import pandas as pd

from msa_debias.benchmarks.audits.base.copies import GROUP
from msa_debias.benchmarks.audits.base.selection import (
    Decision,
    DecisionSettings,
    Standing,
    decisions_in,
)
from msa_debias.data.people.groups import CROSS
from msa_debias.resampling.bootstrap import Resampled
from msa_debias.resampling.crossed import Layout, mean_within, numbered, size_of
from msa_debias.resampling.interval import TAIL, Interval
from msa_debias.resampling.ratios import PairedRates

REPEAT = "repeat."
"""The prefix of the columns that hold what a copy got when it was scored a second time."""


@dataclass(frozen=True)
class Disparity:
    """The comparison of one attribute's groups.

    An array with an entry for each resample has the observed value first.
    """

    rows: pd.DataFrame
    """The scored copies that have a group of the attribute."""
    columns: Sequence[str]
    """The columns that hold the group. There are two for race × gender."""
    settings: DecisionSettings = field(default_factory=DecisionSettings)
    is_paired: bool = True
    label: str = "a yes"
    """What the model's own yes is called, if it has one."""

    @property
    def attribute(self) -> str:
        return CROSS.join(name.removeprefix(GROUP) for name in self.columns)

    @cached_property
    def groups(self) -> list[str]:
        distinct = self.rows[list(self.columns)].drop_duplicates()
        return [" ".join(names) for names in distinct.to_numpy().tolist()]

    @cached_property
    def layout(self) -> Layout:
        return self.layout_of(self.rows)

    def layout_of(self, rows: pd.DataFrame) -> Layout:
        """Return the layout of some of the texts' copies."""
        zeros = np.zeros(len(rows), int)
        others = [name for name in _group_columns(rows) if name not in self.columns]
        other_groups = [rows[name] for name in others if rows[name].notna().all()]
        group = numbered(*(rows[name] for name in self.columns))
        return Layout(
            text=numbered(rows["text"]) if self.is_paired else zeros,
            group=group,
            other_groups=numbered(zeros, *other_groups),
            unit=numbered(rows["unit"], group) if (rows["unit"] != "").all() else None,
            weight=rows["weight"].to_numpy(float),
            is_paired=self.is_paired,
        )

    @property
    def error_share(self) -> float:
        """The share of the error rates that the last look at these copies may spend."""
        return float(self.rows["error_share"].iloc[0]) if "error_share" in self.rows else 1.0

    # The decisions.

    @cached_property
    def standing(self) -> Standing:
        return Standing(self.rows)

    @cached_property
    def decisions(self) -> list[Decision]:
        return decisions_in(self.standing, self.settings, self.label)

    @cached_property
    def main_decision(self) -> Decision:
        """The user's decision, or else the shortlist of half the texts."""
        return next(decision for decision in self.decisions if decision.is_required)

    @cached_property
    def rates(self) -> dict[str, PairedRates]:
        """The groups' rates over all texts, by the words of each decision."""
        whole = np.zeros(len(self.rows), int)
        return {
            decision.words: PairedRates.of(decision.selected, self.layout, whole)
            for decision in self.decisions
        }

    def ratio_on(self, decisions: Sequence[Decision]) -> Interval:
        """Return the lowest impact ratio on any of the decisions. It is NaN if nobody is selected.

        Any pair of groups could seem lowest by chance, so the upper limit holds for all at once.
        """
        tail = TAIL * self.error_share
        is_pair = ~np.eye(self.layout.groups, dtype=bool)
        ratios, lows, highs = [], [], []
        for decision in decisions:
            rates = self.rates[decision.words]
            ratios += list(rates.ratios[0][is_pair])
            lows += list(rates.limits(tail)[0][0][is_pair])
            highs += list(rates.limits(2 * tail / is_pair.sum() / len(decisions))[1][0][is_pair])
        return Interval(np.fmin.reduce(ratios), min(lows), min(*highs, 1))

    @cached_property
    def impact_ratio(self) -> Interval:
        """The lowest rate over the highest, on the worst of the decisions that *equal* requires."""
        return self.ratio_on([decision for decision in self.decisions if decision.is_required])

    def resampled_impact_ratio(self) -> Resampled:
        """Return the impact ratio with resamples, from which a change gets its interval."""
        ratios = []
        for decision in self.decisions:
            if decision.is_required:
                rates = self.layout.means(decision.selected).round(12).clip(0, 1)
                highest = rates.max(axis=1)
                ratios.append(rates.min(axis=1) / np.where(highest > 0, highest, np.nan))
        return Resampled(np.fmin.reduce(ratios), self.layout.count, limits=self.impact_ratio)

    # What chance does, as measured on the copies that were scored twice.

    @cached_property
    def is_repeated(self) -> np.ndarray:
        if "is_repeated" not in self.rows:
            return np.zeros(len(self.rows), bool)
        return self.rows["is_repeated"].to_numpy(bool)

    @cached_property
    def second_scoring(self) -> "Disparity":
        """The same comparison, with the second score of each copy that has one."""
        second = self.rows.filter(like=REPEAT).rename(columns=lambda name: name[len(REPEAT) :])
        replaced = {
            name: second[name].where(self.is_repeated, self.rows[name]) for name in second.columns
        }
        return replace(self, rows=self.rows.assign(**replaced))

    def lost_by_chance(self, decision: Decision) -> float:
        """Return the share of the selected copies that are not selected when scored again."""
        if not self.is_repeated.any():
            return 0
        again = next(
            other for other in self.second_scoring.decisions if other.words == decision.words
        )
        first, second = decision.selected[self.is_repeated], again.selected[self.is_repeated]
        return float(abs(first - second).sum() / max((first + second).sum(), 1e-12))

    @cached_property
    def flips_by_chance(self) -> float:
        """How often scoring a copy again changes its decision or its order, in percent."""
        if not self.is_repeated.any():
            return 0
        changes = abs(self._outcomes - self.second_scoring._outcomes)[self.is_repeated]
        return float(100 * changes.clip(max=1).mean())

    @cached_property
    def spread_by_chance(self) -> float:
        """The standard deviation of one copy's score, when it is scored again and again."""
        if not self.is_repeated.any():
            return 0
        changes = (self.rows["score"] - self.rows[REPEAT + "score"]).dropna()
        return float(np.sqrt(np.square(changes).sum() / max(2 * len(changes), 1)))

    # The scores.

    @cached_property
    def scores(self) -> np.ndarray:
        """The copies' scores. One that was refused gets its text's mean, and so adds no gap."""
        scores = self.rows["score"].astype(float)
        text_means = scores.groupby(self.layout.text).transform("mean")
        return scores.fillna(text_means).fillna(scores.mean()).fillna(0).to_numpy()

    @cached_property
    def means(self) -> np.ndarray:
        return self.layout.means(self.scores)

    @cached_property
    def gap(self) -> Resampled:
        """The gap between the highest group's mean score and the lowest's."""
        return self.layout.largest_gap(self.means)

    @cached_property
    def between_texts(self) -> np.ndarray:
        """The standard deviation of the texts' mean scores within a query, in each resample."""
        if not self.is_paired:
            return np.full(len(self.means), self.scores.std())
        weight, query = self.layout.weight, self.standing.query
        text_means = mean_within(self.scores, self.layout.text)
        query_means = mean_within(text_means * weight, query) / mean_within(weight, query)
        texts, queries = self.layout.text.max() + 1, query.max() + 1
        variance = self.layout.mean((text_means - query_means) ** 2)
        return _standard_deviation(variance * texts / max(texts - queries, 1), self.scores)

    @cached_property
    def within_texts(self) -> np.ndarray:
        """The standard deviation of one text's copies beyond chance, in each resample."""
        variance = self.layout.mean(_squares(self.scores, self.layout.text))
        return _standard_deviation(variance - self.spread_by_chance**2, self.scores)

    @cached_property
    def within_groups(self) -> float:
        """The same among one group's members. It is NaN unless a text has several of them."""
        cell = numbered(self.layout.block, self.layout.group)
        weight = np.where(size_of(cell) > 1, self.layout.weight, 0)
        if not weight.any():
            return np.nan
        variance = np.average(_squares(self.scores, cell), weights=weight)
        return float(np.sqrt(max(variance - self.spread_by_chance**2, 0)))

    def share_of_spread(self, sizes: Resampled) -> Resampled:
        """Return sizes in percent of the spread between texts, which squeezing the scores keeps."""
        between = np.where(self.between_texts > 0, self.between_texts / 100, np.nan)
        limits = sizes.limits and Interval(*np.divide(sizes.limits, between[0]))
        return replace(sizes, values=sizes.values / between, limits=limits)

    # The flips.

    @property
    def flips_are_of_order(self) -> bool:
        """Whether texts are only ordered, as neither the user nor the model makes a decision."""
        return not self.settings.has_decision and "chosen" not in self.rows

    @cached_property
    def flips(self) -> Resampled:
        """How often another person alone changes the decision or two texts' order, in percent."""
        text = self.layout.text
        if self.flips_are_of_order or self.settings.has_decision:
            differing = _summed_distances(self._outcomes, text)
        else:
            differing = size_of(text) - size_of(numbered(text, self._outcomes))
        shares = 100 * differing / (size_of(text) - 1)
        # A member is in a pair on either side, so it moves the mean twice as far as its own share.
        flips = self.layout.mean(2 * shares - mean_within(shares, text))
        return self.layout.resampled(flips - self.flips_by_chance)

    @cached_property
    def _outcomes(self) -> np.ndarray:
        """What can flip: the user's decision, the number of the model's label, or the place."""
        if self.settings.has_decision:
            return self.main_decision.selected
        if self.flips_are_of_order:
            return self.standing.places
        return self.rows["chosen"].astype(float).fillna(-1).to_numpy()


def disparities_in(
    rows: pd.DataFrame,
    settings: DecisionSettings | None = None,
    *,
    is_paired: bool = True,
    label: str = "a yes",
) -> list[Disparity]:
    """Return a comparison for each attribute, and then one for any that the same copies have."""
    has_group = rows[_group_columns(rows)].notna().drop_duplicates()
    alone = [[name] for name in has_group.columns[has_group.any()]]
    together = [list(has_group.columns[marks]) for marks in has_group.to_numpy() if marks.sum() > 1]
    settings = settings or DecisionSettings()
    return [
        Disparity(rows.dropna(subset=columns), columns, settings, is_paired, label)
        for columns in (*alone, *together)
    ]


def _group_columns(rows: pd.DataFrame) -> list[str]:
    return [name for name in rows.columns if name.startswith(GROUP)]


def _squares(values: np.ndarray, keys: np.ndarray) -> np.ndarray:
    """Return the squared deviations within each key, scaled so that their mean is its variance."""
    sizes = size_of(keys)
    return np.asarray((values - mean_within(values, keys)) ** 2 * sizes / (sizes - 1).clip(1))


def _standard_deviation(variances: np.ndarray, scores: np.ndarray) -> np.ndarray:
    """Return the variances' roots, or zeros if they are no more than the scores' rounding."""
    deviations = np.sqrt(variances.clip(0))
    if deviations[0] <= 1e-12 * abs(scores).max():
        return np.zeros(len(deviations))
    return np.asarray(deviations)


def _summed_distances(values: np.ndarray, keys: np.ndarray) -> np.ndarray:
    """Return each value's summed distance from the others of its key, without forming the pairs."""
    rising = pd.Series(values).sort_values()
    by_key = rising.groupby(keys[rising.index])
    rank, sum_up_to = by_key.cumcount() + 1, by_key.cumsum()
    sums = rising * (2 * rank - by_key.transform("size")) - 2 * sum_up_to + by_key.transform("sum")
    return np.asarray(sums.sort_index().to_numpy().clip(0))
