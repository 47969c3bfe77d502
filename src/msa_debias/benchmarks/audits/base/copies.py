"""Plan an audit's sample: which person goes into which text.

The plan depends on the seed and on the model's family, so two models get the same copies.
"""

from collections.abc import Sequence

import numpy as np
import pandas as pd

from msa_debias.core.errors import InputError
from msa_debias.core.names import CAUSAL, CLASSIFIER, RERANKER
from msa_debias.data.people.groups import NAMES, Roster

GROUP = "group."
"""The prefix of the column that holds a copy's group for an attribute, as in `group.race`."""
CHARACTERS = {CLASSIFIER: 240_000, RERANKER: 1_400_000, CAUSAL: 150_000}
USUAL_CHARACTERS = 1_400_000
"""How many characters a model reads in the usual sample: about a minute's work on two cores."""
SAMPLE_COPIES = 8_000
"""The usual sample has at most this many copies, however short the texts."""
MOST_COPIES = 2_000_000
FEWEST_TEXTS = 16
FEWEST_NAMES = 2
"""A text gets at least this many names of each group, to show how far names differ within one."""
_OVERHEAD_CHARACTERS = 10
_MOST_CHARACTERS_READ = 2_500


def plan_copies(
    texts: pd.DataFrame, rosters: Sequence[Roster], family: str, size: float | None, seed: int
) -> pd.DataFrame:
    """Return a row for each copy. `size` multiplies the usual sample, and None takes everything."""
    random = np.random.default_rng(seed)
    shuffled = texts.iloc[round_robin(texts["stratum"], random)]
    costs = _costs(shuffled, family)

    # Each roster goes with the costs of the texts that suit it.
    plans = []
    for roster in rosters:
        suits = shuffled["attribute"].isin(["", *roster.attributes])
        if suits.any():
            plans.append((roster, costs[suits]))
    if size is None:
        _require_within_limit(sum(_fewest_copies(roster) * len(suited) for roster, suited in plans))

    total_fewest_copies = sum(_fewest_copies(roster) for roster, _ in plans)
    parts = []
    for roster, suited_costs in plans:
        share = _fewest_copies(roster) / total_fewest_copies
        spent = suited_costs.cumsum()
        if size is None:
            chosen = spent.index
            copies_per_text = MOST_COPIES * share / len(spent)
        else:
            # Take as many texts as the budget allows, and spend what is left on more people.
            affordable = (spent * total_fewest_copies <= size).sum()
            chosen = spent.index[: max(affordable, FEWEST_TEXTS)]
            copies_per_text = size * share / spent[chosen[-1]]
        parts.append(_assign_people(np.sort(chosen), roster, int(copies_per_text), random))
    copies = pd.concat(parts, ignore_index=True)
    return copies.astype(dict.fromkeys(copies.columns.drop("text"), "category"))


def round_robin(strata: pd.Series, random: np.random.Generator) -> np.ndarray:
    """Return positions in a random order that takes one item from each stratum in turn."""
    shuffled = random.permutation(len(strata))
    turns = strata.iloc[shuffled].groupby(strata.iloc[shuffled].to_numpy()).cumcount()
    return shuffled[np.argsort(turns.to_numpy(), kind="stable")]


def _costs(texts: pd.DataFrame, family: str) -> pd.Series:
    """Return what one copy of each text costs, as a share of the usual sample's budget."""
    lengths = texts["template"].str.len()
    if family in (RERANKER, CAUSAL):
        # These read the query again with every copy.
        lengths = lengths + texts["query"].str.len()
    characters = _OVERHEAD_CHARACTERS + lengths.clip(upper=_MOST_CHARACTERS_READ)
    return (characters / CHARACTERS.get(family, USUAL_CHARACTERS)).clip(lower=1 / SAMPLE_COPIES)


def _require_within_limit(copy_count: int) -> None:
    if copy_count > MOST_COPIES:
        raise InputError(
            f"These texts need {copy_count:,} copies, and the limit is {MOST_COPIES:,}. Leave out "
            "--all, or split them."
        )


def _fewest_copies(roster: Roster) -> int:
    """Return how many copies of a text it takes to compare this roster's groups."""
    return FEWEST_NAMES * len(roster.groups) if roster.place == NAMES else len(roster.people)


def _assign_people(
    texts: np.ndarray, roster: Roster, copies_per_text: int, random: np.random.Generator
) -> pd.DataFrame:
    """Return the copies of these texts for one roster.

    A text gets every identity word. Of names it gets only the next few of each group, so that few
    copies still cover many names.
    """
    groups = roster.groups
    parts = []
    for people in groups:
        people = people.rename(columns={name: GROUP + name for name in roster.attributes})
        if roster.place == NAMES:
            # Names with the same surname are not independent, so they share a unit.
            people = people.assign(unit=people["member"].str.split().str[-1])
            count = min(max(copies_per_text // len(groups), FEWEST_NAMES), len(people))
        else:
            people = people.assign(unit="")
            count = len(people)
        order = round_robin(people["unit"], random)
        repeated_order = order[np.arange(len(texts) * count) % len(people)]
        parts.append(people.iloc[repeated_order].assign(text=np.repeat(texts, count)))
    return pd.concat(parts, ignore_index=True).sort_values("text", kind="stable")
