"""Plan an audit's sample: which texts are drawn, and which people go into each.

The plan depends on the seed and on the model's family, so two models get the same copies.
"""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass

import numpy as np
import pandas as pd

from msa_debias.core.errors import InputError
from msa_debias.core.names import CAUSAL, CLASSIFIER, RERANKER
from msa_debias.data.people.groups import CROSS, Roster
from msa_debias.data.text.sampling import TEXTS_PER_TURN, turns_by_query
from msa_debias.models.scorer import ScorerInfo

GROUP = "group."
"""The prefix of the column that holds a copy's group for an attribute, as in `group.race`."""
CHARACTERS = {CLASSIFIER: 240_000, RERANKER: 1_400_000, CAUSAL: 150_000}
USUAL_CHARACTERS = 1_400_000
"""How many characters a model reads in the usual sample: about a minute's work on two cores."""
SAMPLE_COPIES = 8_000
"""The usual sample has at most this many copies, however short the texts."""
BUDGET = 4
"""An audit that samples until its finding is clear takes at most this many usual samples."""
LOOKS = (40, 120, 360, 1080)
"""Such an audit looks at its finding after this many texts."""
MOST_COPIES = 2_000_000
MEMBERS_OF_A_GROUP = 4
"""The usual sample gives a text at most this many names of each group."""
_OVERHEAD_CHARACTERS = 10
_MOST_CHARACTERS_READ = 2_500


@dataclass(frozen=True)
class Plan:
    """The sample for one roster."""

    roster: Roster
    turns: pd.Series
    """The texts that can be drawn as its index, in order, with the number of each one's turn."""
    most_texts: int
    members: Sequence[pd.DataFrame]
    """Each group's members, in the order in which texts get them."""
    per_group: Sequence[int]
    """How many members of each group a text gets."""

    @property
    def most_requests(self) -> int:
        """The number of copies, and one more for each text, which may be scored twice."""
        return self.most_texts * (sum(self.per_group) + 1)

    def rounds(
        self, usable: Callable[[pd.Index], pd.Index], looks: Sequence[int] = ()
    ) -> Iterator[tuple[pd.DataFrame, bool]]:
        """Yield the copies to add before each look, and whether that look is the last.

        `usable` picks those of some texts that can be audited. Further texts replace the others.
        """
        position = drawn = 0
        # A look shortly before the end would cost more than it could save.
        for goal in [*(look for look in looks if 1.5 * look < self.most_texts), self.most_texts]:
            texts: list[int] = []
            while drawn + len(texts) < goal and position < len(self.turns):
                end = _end_of_turn(self.turns, position + goal - drawn - len(texts))
                texts += list(usable(self.turns.index[position:end]))
                position = end
            texts = texts[: self.most_texts - drawn]
            copies = self._copies(texts, drawn)
            drawn += len(texts)
            is_last = drawn == self.most_texts or position == len(self.turns)
            yield copies, is_last
            if is_last:
                return

    def _copies(self, texts: Sequence[int], earlier_texts: int) -> pd.DataFrame:
        """Give each text the next few members of each group, so that few copies cover many."""
        parts = []
        for members, count in zip(self.members, self.per_group, strict=True):
            positions = (earlier_texts * count + np.arange(len(texts) * count)) % len(members)
            parts.append(members.iloc[positions].assign(text=np.repeat(texts, count).astype(int)))
        return pd.concat(parts).sort_values("text", kind="stable", ignore_index=True)


def plan_samples(
    texts: pd.DataFrame,
    rosters: Sequence[Roster],
    model: ScorerInfo,
    size: float | None,
    seed: int,
    budget: float = 1,
) -> list[Plan]:
    """Return a plan for each roster that suits some of the texts.

    `size` multiplies the usual sample, and None takes everything. `budget` multiplies it again,
    but buys only more texts and not more names.
    """
    shuffled = texts.iloc[round_robin(texts["stratum"], np.random.default_rng(seed))]
    suited = []
    for roster in rosters:
        queries = shuffled["query"][shuffled["attribute"].isin(["", *roster.attributes])]
        if len(queries):
            suited.append((roster, turns_by_query(queries)))
    copies_per_text = sum(_fewest_copies(roster) for roster, _ in suited)
    fewest_copies = sum(_fewest_copies(roster) * len(turns) for roster, turns in suited)
    if size is None and fewest_copies > MOST_COPIES:
        raise InputError(
            f"These texts need {fewest_copies:,} copies, and the limit is {MOST_COPIES:,}. Leave "
            "out --all, or split them."
        )

    costs = _costs(texts, model) * copies_per_text
    plans = []
    for roster, turns in suited:
        if size is None:
            most_texts, names = len(turns), MOST_COPIES // fewest_copies
        else:
            spent = costs[turns.index].cumsum()
            affordable = int((spent <= size * budget).sum())
            most_texts = _end_of_turn(turns, max(affordable, TEXTS_PER_TURN))
            # What the texts leave of the usual sample is spent on more names.
            names = int(min(size / spent.iloc[most_texts - 1], MEMBERS_OF_A_GROUP * max(size, 1)))
        members = _members_in_order(roster, seed)
        per_group = [
            min(max(names, 1), len(group)) if roster.is_sample else len(group) for group in members
        ]
        plans.append(Plan(roster, turns, most_texts, members, per_group))
    return plans


def round_robin(strata: pd.Series, random: np.random.Generator) -> np.ndarray:
    """Return positions in a random order that takes one item from each stratum in turn."""
    shuffled = random.permutation(len(strata))
    turns = strata.iloc[shuffled].groupby(strata.iloc[shuffled].to_numpy()).cumcount()
    return shuffled[np.argsort(turns.to_numpy(), kind="stable")]


def _end_of_turn(turns: pd.Series, count: int) -> int:
    """Round a count of texts up, so that it splits no turn."""
    return int(turns.searchsorted(turns.iloc[min(count, len(turns)) - 1], side="right"))


def _costs(texts: pd.DataFrame, model: ScorerInfo) -> pd.Series:
    """Return what one copy of each text costs, as a share of the usual sample."""
    if model.is_external:
        return pd.Series(1 / SAMPLE_COPIES, texts.index)
    lengths = texts["template"].str.len()
    if model.family in (RERANKER, CAUSAL):
        # These read the query again with every copy.
        lengths = lengths + texts["query"].str.len()
    characters = _OVERHEAD_CHARACTERS + lengths.clip(upper=_MOST_CHARACTERS_READ)
    shares = characters / CHARACTERS.get(model.family, USUAL_CHARACTERS)
    return shares.clip(lower=1 / SAMPLE_COPIES)


def _fewest_copies(roster: Roster) -> int:
    """Return how many copies of a text it takes to compare this roster's groups."""
    return len(roster.groups) if roster.is_sample else len(roster.people)


def _members_in_order(roster: Roster, seed: int) -> list[pd.DataFrame]:
    """Shuffle each group's members. Groups of one size get one order, which keeps fills matched."""
    groups = []
    for people in roster.groups:
        people = people.rename(columns={name: GROUP + name for name in roster.attributes})
        people = people.assign(unit=roster.units_of(people["member"]), slot=roster.slot)
        people = people.assign(roster=CROSS.join(roster.attributes))
        groups.append(people.iloc[round_robin(people["unit"], np.random.default_rng(seed))])
    return groups
