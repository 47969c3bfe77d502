"""Which person goes into which text. The sample follows from the seed, and not from the model."""

from collections.abc import Sequence

import numpy as np
import pandas as pd

from msa_debias.core.errors import InputError
from msa_debias.core.names import CAUSAL, CLASSIFIER, RERANKER
from msa_debias.data.people.groups import NAMES, Roster

GROUP = "group."
"""Begins the name of an attribute's column."""
CHARACTERS = {CLASSIFIER: 240_000, RERANKER: 1_400_000, CAUSAL: 150_000}
USUAL_CHARACTERS = 1_400_000
"""What a model of each kind reads in a sample. That takes about a minute on two cores."""
SAMPLE_COPIES, MOST_COPIES = 8_000, 2_000_000
FEWEST_TEXTS, FEWEST_NAMES = 16, 2
"""Two names of a group in one text show how far names differ by themselves."""
_OF_A_COPY, _LONGEST_READ = 10, 2_500


def plan_copies(
    texts: pd.DataFrame, rosters: Sequence[Roster], family: str, size: float | None, seed: int
) -> pd.DataFrame:
    """One row for each copy. `size` multiplies the usual sample, and None takes everything."""
    random = np.random.default_rng(seed)
    order = texts.iloc[in_turns(texts["stratum"], random)]
    read = order["template"].str.len() + order["query"].str.len() * (family in (RERANKER, CAUSAL))
    characters = _OF_A_COPY + read.clip(upper=_LONGEST_READ)
    costs = (characters / CHARACTERS.get(family, USUAL_CHARACTERS)).clip(lower=1 / SAMPLE_COPIES)
    suited = [order["attribute"].isin(["", *one.attributes]) for one in rosters]
    used = [(one, own) for one, own in zip(rosters, suited, strict=True) if own.any()]
    fewest = sum(_fewest(roster) for roster, _ in used)
    if size is None and (least := sum(_fewest(r) * own.sum() for r, own in used)) > MOST_COPIES:
        raise InputError(
            f"These texts need {least:,} copies, and the limit is {MOST_COPIES:,}. Leave out "
            "--all, or split them."
        )
    parts = []
    for roster, own in used:
        share, spent = _fewest(roster) / fewest, costs[own].cumsum()
        if size is None:
            chosen, each = spent.index, MOST_COPIES * share / len(spent)
        else:
            chosen = spent.index[: max((spent * fewest <= size).sum(), FEWEST_TEXTS)]
            each = size * share / spent[chosen[-1]]
        parts.append(_crossed(np.sort(chosen), roster, int(each), random))
    copies = pd.concat(parts, ignore_index=True)
    return copies.astype(dict.fromkeys(copies.columns.drop("text"), "category"))


def in_turns(strata: pd.Series, random: np.random.Generator) -> np.ndarray:
    """A random order in which any beginning has as many of each stratum as it can."""
    shuffled = random.permutation(len(strata))
    turns = strata.iloc[shuffled].groupby(strata.iloc[shuffled].to_numpy()).cumcount()
    return shuffled[np.argsort(turns.to_numpy(), kind="stable")]


def _fewest(roster: Roster) -> int:
    return FEWEST_NAMES * len(roster.groups) if roster.place == NAMES else len(roster.people)


def _crossed(
    texts: np.ndarray, roster: Roster, each: int, random: np.random.Generator
) -> pd.DataFrame:
    """Each text gets the next names of a group, so that few copies still cover many names."""
    is_sample, groups, parts = roster.place == NAMES, roster.groups, []
    for people in groups:
        people = people.rename(columns={name: GROUP + name for name in roster.attributes})
        # People of one surname are no independent evidence.
        people = people.assign(unit=people["member"].str.split().str[-1] if is_sample else "")
        count = min(max(each // len(groups), FEWEST_NAMES), len(people))
        count = count if is_sample else len(people)
        turns = in_turns(people["unit"], random)[np.arange(len(texts) * count) % len(people)]
        parts.append(people.iloc[turns].assign(text=np.repeat(texts, count)))
    return pd.concat(parts, ignore_index=True).sort_values("text", kind="stable")
