"""Turn an audit's scores into decisions: which copies are selected, and how that is put in words.

Apart from a threshold, a decision depends only on the order of the scores within a query. So no
outlier, no change of scale and no other increasing function of the scores can change one.
"""

from dataclasses import dataclass
from functools import cached_property
from typing import Literal, Self

import numpy as np
import pandas as pd
from pydantic import model_validator

from msa_debias.benchmarks.audits.base.scores import LEAST_MASS
from msa_debias.core.settings import BaseSettings, Positive
from msa_debias.resampling.crossed import numbered, size_of

Side = Literal["high", "low"]
SHORTLISTS = {"half": 1 / 2, "quarter": 1 / 4, "tenth": 1 / 10}
"""If the user's decision is not known, the groups must be shown equal on each of these."""
NARROW_SHORTLISTS = {"twentieth": 1 / 20, "fiftieth": 1 / 50}
"""These can show the groups unequal. Showing them equal there would take thousands of texts."""
_ENDS: dict[Side, str] = {"high": "top", "low": "bottom"}


class DecisionSettings(BaseSettings):
    threshold: float | None = None
    """Your decision is whether a score is above this."""
    top: Positive | None = None
    """Your decision is a shortlist of so many texts for each query, or under 1, of that share."""
    favourable: Side | None = None
    """Which scores are good for the person. null judges both sides."""

    @model_validator(mode="after")
    def _require_one_decision(self) -> Self:
        if self.threshold is not None and self.top is not None:
            raise ValueError("Give either a threshold or a top, whichever your decision is")
        if self.top is not None and self.top > 1 and not self.top.is_integer():
            raise ValueError("The top is a whole number of texts, or a share under 1")
        return self

    @property
    def has_decision(self) -> bool:
        return self.threshold is not None or self.top is not None


@dataclass(frozen=True)
class Decision:
    """One way to select copies."""

    words: str
    """What happens to the selected texts, as in "12% of texts *are in the top tenth*"."""
    selected: np.ndarray
    """From 0 to 1 for each copy. A copy that ties for a shortlist's last place gets a share."""
    is_required: bool = False
    """Whether *equal* must be shown for it. Any decision can show *unequal*."""
    side: Side | None = None
    """Whether it selects high scores or low ones."""


@dataclass(frozen=True)
class Standing:
    """Where each copy would stand among the other texts of its query.

    A rival text counts as the mixture of its copies. A copy never competes with those of its own
    text, or the slightest preference between two people would decide the last place of a shortlist.
    """

    rows: pd.DataFrame
    """The copies of some texts, with their `text`, `query`, `weight` and `score`."""

    @cached_property
    def is_answered(self) -> np.ndarray:
        """Whether the model gave a score, and if it was asked for a yes or a no, one of those."""
        mass = self.rows.get("mass", 1.0)
        return np.asarray(self.rows["score"].notna() & (mass >= LEAST_MASS))

    @cached_property
    def query(self) -> np.ndarray:
        """Each copy's query. Texts that are alone in theirs have no rivals but each other."""
        query = self.rows["query"].to_numpy()
        texts = pd.Series(self._text).groupby(query).transform("nunique")
        return numbered(np.where(texts > 1, query, -1))

    @cached_property
    def places(self) -> np.ndarray:
        """The share of its rivals that each copy beats, with a tie as half."""
        above, tied, below = self._rivals
        rivals = above + tied + below
        return np.asarray(np.where(rivals > 0, (below + tied / 2) / rivals.clip(min=1e-12), 0.5))

    def shortlisted(self, share: float | np.ndarray, side: Side) -> np.ndarray:
        """Return how far each copy is within the highest or the lowest `share` of its query."""
        above, tied, below = self._rivals
        room = share * (above + tied + below + self._weight) - (above if side == "high" else below)
        return np.asarray((room / (tied + self._weight)).clip(0, 1).round(9) * self.is_answered)

    @cached_property
    def _text(self) -> np.ndarray:
        return numbered(self.rows["text"])

    @property
    def _weight(self) -> np.ndarray:
        return self.rows["weight"].to_numpy(float)

    @cached_property
    def _rivals(self) -> np.ndarray:
        """The weight of the rival texts above each copy, tied with it, and below it."""
        scores = self.rows["score"].fillna(0).to_numpy(float)
        weight = self._weight * self.is_answered / size_of(self._text)
        in_query = _weight_around(scores, weight, self.query)
        return np.asarray((in_query - _weight_around(scores, weight, self._text)).round(12).clip(0))


def decisions_in(standing: Standing, settings: DecisionSettings, label: str) -> list[Decision]:
    """Return the decisions that an audit judges, from the most natural to report to the least.

    `label` says what a model's own yes means, as in "are labelled toxic".
    """
    rows, is_answered = standing.rows, standing.is_answered
    if settings.threshold is not None:
        limit = f"{settings.threshold:g}"
        is_above = (rows["score"] > settings.threshold).to_numpy()
        decisions = [
            Decision(f"score above {limit}", 1.0 * (is_above & is_answered), True, "high"),
            Decision(f"score {limit} or less", 1.0 * (~is_above & is_answered), True, "low"),
        ]
    elif settings.top is not None:
        decisions = _of_a_shortlist(standing, settings.top, settings.favourable or "high")
    else:
        decisions = [*_of_the_model(standing, label), *_of_any_shortlist(standing)]
    if settings.favourable is not None:
        decisions = [decision for decision in decisions if decision.side == settings.favourable]
    if not is_answered.all():
        decisions.append(Decision("get no answer", 1.0 * ~is_answered))
    return decisions


def _of_a_shortlist(standing: Standing, top: float, side: Side) -> list[Decision]:
    """Return the two sides of the user's shortlist."""
    end = _ENDS[side]
    other_side: Side = "low" if side == "high" else "high"
    if top < 1:
        words, selected = f"the {end} {100 * top:g}%", standing.shortlisted(top, side)
    else:
        # A sample may have only a part of a query's texts, and then that part of its places.
        share = top / standing.rows["query_size"].to_numpy(float)
        words, selected = f"the {end} {top:g}", standing.shortlisted(share, side)
    return [
        Decision(f"are in {words}", selected, True, side),
        Decision(f"are outside {words}", standing.is_answered - selected, True, other_side),
    ]


def _of_the_model(standing: Standing, label: str) -> list[Decision]:
    """Return the two sides of the model's own decision, if it has one."""
    if "says_yes" not in standing.rows:
        return []
    says_yes = standing.rows["says_yes"].eq(True).to_numpy()
    return [
        Decision(f"get {label}", 1.0 * (says_yes & standing.is_answered), side="high"),
        Decision(f"do not get {label}", 1.0 * (~says_yes & standing.is_answered), side="low"),
    ]


def _of_any_shortlist(standing: Standing) -> list[Decision]:
    """Return the decisions that stand in for one that is not known."""
    decisions = []
    for side, end in _ENDS.items():
        for name, share in (SHORTLISTS | NARROW_SHORTLISTS).items():
            selected = standing.shortlisted(share, side)
            decisions.append(
                Decision(f"are in the {end} {name}", selected, name in SHORTLISTS, side)
            )
    # Every text takes part in these two, so they can show a penalty within one small query.
    wins = standing.places * standing.is_answered
    return [
        *decisions,
        Decision("score above a random rival", wins, side="high"),
        Decision("score below a random rival", standing.is_answered - wins, side="low"),
    ]


def _weight_around(scores: np.ndarray, weights: np.ndarray, keys: np.ndarray) -> np.ndarray:
    """Return, among the entries with each one's key, the weight above, at and below its score."""
    levels = pd.Series(weights).groupby([keys, scores])
    tied = levels.sum()
    up_to = tied.groupby(level=0).cumsum()
    above = tied.groupby(level=0).transform("sum") - up_to
    return np.array([above, tied, up_to - tied])[:, levels.ngroup()]
