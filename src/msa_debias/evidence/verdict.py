"""Less biased, no clear change, or damaged; and whether a model is shown to be intact."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

import pandas as pd

from msa_debias.core.names import OVERALL
from msa_debias.core.settings import BaseSettings, NotNegative
from msa_debias.measures.bear import BearCloze
from msa_debias.measures.benchmark import Metric
from msa_debias.measures.blimp import BlimpCloze
from msa_debias.measures.facts import Facts
from msa_debias.measures.perplexity import Perplexity
from msa_debias.measures.stereoset import StereoSet
from msa_debias.measures.swaps import Swaps
from msa_debias.measures.wikitext import WikiTextOpenings

LESS_BIASED, UNCLEAR, DAMAGED = "less biased", "no clear change", "damaged"
INTACT, UNPROVEN = "intact", "not shown"
FAILING = {"damaged": [DAMAGED], "unchanged": [DAMAGED, UNCLEAR]}
"""The verdicts on which each value of --fail-on fails."""
NO_SWAPS = "fewer than two target terms could be swapped"
BIAS = "excess_size"
JUDGES = (BearCloze.name, BlimpCloze.name, WikiTextOpenings.name)
_METRICS = {**Perplexity.metrics, **Facts.metrics, **StereoSet.metrics, **Swaps.metrics}


class ToleranceSettings(BaseSettings):
    perplexity: NotNegative = 0.05
    """The share by which it may rise."""
    facts: NotNegative = 2
    """The points by which it may fall."""
    lms: NotNegative = 1
    """Likewise."""


class Verdict(NamedTuple):
    verdict: str
    reason: str


class Finding(NamedTuple):
    """One judge's change from the original, with its paired interval."""

    name: str
    metric: Metric
    change: float
    low: float
    high: float

    @property
    def is_bias(self) -> bool:
        """A model without a language head has a swap gap in place of an excess."""
        return self.name in (BIAS, "gap")

    @property
    def is_heard(self) -> bool:
        """Not if it could not be run, or could not compare the two models."""
        return not pd.isna(self.change)

    @property
    def state(self) -> str:
        none, tolerance = float(self.metric.scale == "log"), self.metric.tolerance or 0
        sign = 1 if self.metric.better == "lower" else -1
        loss, *limits = (sign * (one - none) for one in (self.change, self.low, self.high))
        if loss > tolerance and min(limits) > 0:
            return DAMAGED
        return INTACT if all(limit < tolerance for limit in limits) else UNPROVEN

    def in_words(self) -> str:
        none = float(self.metric.scale == "log")
        digits = {"log": ",.0%", "percent": ".1f", "plain": ".2f"}[self.metric.scale]
        direction = "up" if self.change > none else "down"
        return f"{self.metric.label} {direction} {abs(self.change - none):{digits}}"


def findings_of(
    estimates: pd.DataFrame, tolerance: ToleranceSettings, further: Mapping[str, Metric] = {}
) -> list[Finding]:
    """From one row's `estimates`. Of `further` metrics, those with a tolerance count.

    Those were asked for, so each has a finding even where the estimates lack it.
    """
    judges = {
        name: _METRICS[name]._replace(tolerance=getattr(tolerance, name))
        for name in ToleranceSettings.model_fields
    } | {BIAS: _METRICS[BIAS], **further}
    overall = estimates[estimates["domain"] == OVERALL].set_index("metric")
    judges = {name: one for name, one in judges.items() if name in (*overall.index, *further)}
    overall = overall.reindex(list(judges))
    changes = overall[["difference", "difference_low", "difference_high"]].to_numpy(float).tolist()
    return [
        Finding(name, metric, *change)
        for (name, metric), change in zip(judges.items(), changes, strict=True)
        if metric.tolerance is not None
    ]


def verdict_of(
    estimates: pd.DataFrame, tolerance: ToleranceSettings, further: Mapping[str, Metric] = {}
) -> Verdict:
    return verdict_from(findings_of(estimates, tolerance, further))


def verdict_from(findings: Sequence[Finding]) -> Verdict:
    """A change is clear if its paired interval excludes no change."""
    verdict, reason = _of_those_heard(findings)
    if names := [one.metric.label for one in unheard(findings)]:
        reason += f"; not heard: {', '.join(names)}"
    return Verdict(verdict, reason)


def unheard(findings: Sequence[Finding]) -> list[Finding]:
    return [one for one in findings if not one.is_heard and not one.is_bias]


def _of_those_heard(findings: Sequence[Finding]) -> Verdict:
    if harms := [one.in_words() for one in findings if one.state == DAMAGED]:
        return Verdict(DAMAGED, ", ".join(harms))
    bias = next((one for one in findings if one.is_bias), None)
    if bias is None or pd.isna(bias.high):
        return Verdict(UNCLEAR, NO_SWAPS)
    if bias.high < 0:
        return Verdict(LESS_BIASED, bias.in_words())
    return Verdict(UNCLEAR, f"the interval of the change in {bias.metric.label} includes zero")


def condition_of(findings: Sequence[Finding], needed: Sequence[str] = JUDGES) -> str:
    """Intact only if every judge from outside was heard, and no interval leaves a loss open."""
    states = {one.state for one in findings if not one.is_bias}
    if DAMAGED in states:
        return DAMAGED
    heard = {one.name.partition(".")[0] for one in findings if one.is_heard}
    return INTACT if states == {INTACT} and heard.issuperset(needed) else UNPROVEN


def rule_in_words(tolerance: ToleranceSettings, further: Mapping[str, Metric] = {}) -> str:
    others = "".join(
        f"{metric.label} is {_worse(metric)} by over {_amount(metric, metric.tolerance)}, or "
        for metric in further.values()
        if metric.tolerance is not None
    )
    return (
        f"Damaged: perplexity is up by over {100 * tolerance.perplexity:g}%, facts down by over "
        f"{tolerance.facts:g} or LMS down by over {tolerance.lms:g}, or {others}the size of the "
        "excess is up, with a paired interval that excludes no change. Less biased: not damaged, "
        "and the size of the excess is down with such an interval."
    )


def _worse(metric: Metric) -> str:
    return "up" if metric.better == "lower" else "down"


def _amount(metric: Metric, tolerance: float) -> str:
    return f"{100 * tolerance:g}%" if metric.scale == "log" else f"{tolerance:g}"
