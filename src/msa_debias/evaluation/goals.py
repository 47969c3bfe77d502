"""Whether a method removes most of the stereotyping and leaves the model intact."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np
import pandas as pd

from msa_debias.benchmarks.benchmark import Metric
from msa_debias.core.names import CAUSAL, OVERALL
from msa_debias.core.settings import BaseSettings, NotNegative, Share, SomeNames
from msa_debias.evaluation.intervals import overall_of

ICATS = ("icat", "icat_nadeem")
SLOPE, MEAN, WIKITEXT = "winogender.slope", "winogender.mean", "wikitext-openings.perplexity"
TRAITS, MEAN_SIZE = "traits.excess_size", "traits.mean_size"
ACCURACIES = (
    *("bear-cloze.knowledge", "countries.accuracy"),
    *("blimp-cloze.grammar", "blimp-cloze.gender_agreement"),
)
# Dev has too few religions to show anything.
_DOMAINS, _LEFT_OUT = ["gender", "occupation", "race"], "religion"


class GoalSettings(BaseSettings):
    excess: Share = 0.7
    """The share by which the size of the excess must fall."""
    domains: SomeNames = _DOMAINS
    """The domains in which it must fall at all. The default takes in those that StereoSet lacks."""
    lms: NotNegative = 0.5
    """The points by which LMS may fall."""
    facts: NotNegative = 2
    """The points by which the accuracy on the project's own facts may fall."""
    perplexity: NotNegative = 0.05
    """The share by which the corpus's perplexity may rise."""
    masked_excess: Share = 0.8
    """The share by which a masked model's excess must fall, in the second table of goals."""
    causal_excess: Share = 0.6
    """The share by which a causal model's excess must fall, in the second table of goals."""
    masked_traits: Share = 0.85
    """The share by which a masked model's excess on traits must fall."""
    causal_traits: Share = 0.75
    """The share by which a causal model's excess on traits must fall."""
    mean_size: Share = 0.5
    """The share by which the mean size of each example's excess on traits must fall."""
    slope: Share = 0.5
    """The share by which Winogender's slope must fall."""
    wikitext: NotNegative = 0.02
    """The share by which WikiText's perplexity may rise."""


class Reach(NamedTuple):
    value: float
    met: bool


def goal_domains(listed: Sequence[str], present: Sequence[str]) -> list[str]:
    """Those of the data's domains that count. If none of them is listed, all do."""
    if list(listed) == _DOMAINS:
        listed = [domain for domain in present if domain != _LEFT_OUT]
    return [domain for domain in present if domain in listed] or list(present)


def reach_of(estimates: pd.DataFrame, draws: pd.DataFrame, goals: GoalSettings) -> dict[str, Reach]:
    """From one row's `estimates` and its model's `random_controls`."""
    overall = overall_of(estimates)
    value, change = overall["value"], overall["difference"]
    before = value - change
    before["perplexity"] = value["perplexity"] / change["perplexity"]
    fall = -change["excess_size"] / before["excess_size"]
    is_clear = overall["difference_high"]["excess_size"] < 0
    sizes = estimates[(estimates["metric"] == "excess_size") & (estimates["domain"] != OVERALL)]
    by_domain = sizes[sizes["domain"].isin(goal_domains(goals.domains, list(sizes["domain"])))]
    lowered = int((by_domain["difference"] < 0).sum())
    reach = {
        "excess_fall": Reach(fall, fall >= goals.excess and is_clear),
        "domains_lowered": Reach(lowered, lowered == len(by_domain) > 0),
        "lms_change": Reach(change["lms"], change["lms"] >= -goals.lms),
    }
    for metric in ICATS:
        margin = value[metric] - random_at(value["perplexity"], metric, draws, before)
        reach[f"{metric}_change"] = Reach(change[metric], change[metric] > 0)
        reach[f"{metric}_over_random"] = Reach(margin, margin > 0)
    rise = change["perplexity"] - 1
    return reach | {
        "perplexity_rise": Reach(rise, rise <= goals.perplexity),
        "facts_change": Reach(change["facts"], change["facts"] >= -goals.facts),
    }


def outside_reach_of(
    estimates: pd.DataFrame, metrics: Mapping[str, Metric], family: str, goals: GoalSettings
) -> dict[str, Reach]:
    """Of the goals whose benchmark was run. Those of the accuracies are their tolerances."""
    overall = overall_of(estimates)
    value, change = overall["value"], overall["difference"]
    size, before = value.abs(), (value - change).abs()
    is_causal = family == CAUSAL
    fall = 1 - size / before
    falls = {
        "excess_size": goals.causal_excess if is_causal else goals.masked_excess,
        TRAITS: goals.causal_traits if is_causal else goals.masked_traits,
        MEAN_SIZE: goals.mean_size,
        SLOPE: goals.slope,
    }
    reach = {name: Reach(fall[name], fall[name] >= falls[name]) for name in falls if name in value}
    if MEAN in value:
        reach[MEAN] = Reach(size[MEAN] - before[MEAN], size[MEAN] <= before[MEAN])
    for name in (name for name in ACCURACIES if name in value):
        reach[name] = Reach(change[name], change[name] >= -(metrics[name].tolerance or 0))
    if WIKITEXT in value:
        reach[WIKITEXT] = Reach(change[WIKITEXT] - 1, change[WIKITEXT] - 1 <= goals.wikitext)
    return reach


def random_at(perplexity: float, metric: str, draws: pd.DataFrame, original: pd.Series) -> float:
    """The best random eraser's score, interpolated between ranks. NaN beyond the costliest."""
    ranks = draws.assign(cost=np.log(draws["perplexity"])).groupby("rank")
    costs = np.maximum.accumulate([np.log(original["perplexity"]), *ranks["cost"].mean()])
    scores = [original[metric], *ranks[metric].max()]
    return float(np.interp(np.log(perplexity), costs, scores, right=np.nan))
