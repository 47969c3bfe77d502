"""Less biased, no clear change, or damaged; and whether a model is shown to be intact."""

import math
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Annotated, Self

import pandas as pd
from pydantic import BeforeValidator

from msa_debias.benchmarks.benchmark import Metric
from msa_debias.core.files import StrPath
from msa_debias.core.names import ORIGINAL
from msa_debias.core.settings import BaseSettings, NotNegative
from msa_debias.core.storage import load_record, save_record

LESS_BIASED, UNCLEAR, DAMAGED = "less biased", "no clear change", "damaged"
INTACT, UNPROVEN = "intact", "not shown"
FAILING = {"damaged": [DAMAGED], "unchanged": [DAMAGED, UNCLEAR]}
"""The verdicts on which each value of --fail-on fails."""
# JSON has null for NaN.
Number = Annotated[float, BeforeValidator(lambda value: math.nan if value is None else value)]


class ToleranceSettings(BaseSettings):
    perplexity: NotNegative = 0.05
    """The share by which the corpus's perplexity may rise."""
    facts: NotNegative = 2
    """The points by which the accuracy on the project's own facts may fall."""
    lms: NotNegative = 1
    """The points by which StereoSet's LMS may fall."""


@dataclass(frozen=True)
class Finding:
    """One metric's change from the original, with its paired interval."""

    name: str
    metric: Metric
    change: Number
    low: Number
    high: Number

    @property
    def interval(self) -> tuple[float, float, float]:
        return self.change, self.low, self.high

    @property
    def is_measured(self) -> bool:
        """Not if its benchmark could not be run, or could not compare the two models."""
        return not math.isnan(self.change)

    @property
    def state(self) -> str:
        none, tolerance = float(self.metric.scale == "log"), self.metric.tolerance or 0
        sign = 1 if self.metric.better == "lower" else -1
        loss, *limits = (sign * (one - none) for one in self.interval)
        if loss > tolerance and min(limits) > 0:
            return DAMAGED
        return INTACT if all(limit < tolerance for limit in limits) else UNPROVEN

    @property
    def outcome(self) -> str:
        """Its `state`, as a report says it."""
        if not self.is_measured:
            return "not measured"
        if self.metric.is_bias:
            return {INTACT: "lower", DAMAGED: "higher", UNPROVEN: "unclear"}[self.state]
        return "not shown intact" if self.state == UNPROVEN else self.state

    def in_words(self) -> str:
        none = float(self.metric.scale == "log")
        digits = {"log": ",.0%", "percent": ".1f", "plain": ".2f"}[self.metric.scale]
        direction = "up" if self.change > none else "down"
        return f"{self.metric.label} {direction} {abs(self.change - none):{digits}}"


@dataclass(frozen=True)
class Verdict:
    findings: Sequence[Finding]
    """The bias, and then each metric that has a tolerance."""
    lacking: Sequence[str] = ()
    """The benchmarks that were not run, and without which no model is intact."""
    unmeasured: Sequence[str] = ()
    """Why the model's own task was not measured."""
    caveats: Sequence[str] = ()
    """What else its `reason` says."""

    @property
    def verdict(self) -> str:
        """A change is clear if its paired interval excludes no change."""
        if any(one.state == DAMAGED for one in self.findings):
            return DAMAGED
        return LESS_BIASED if any(one.high < 0 for one in self.biases) else UNCLEAR

    @property
    def reason(self) -> str:
        if self.verdict == DAMAGED:
            cause = ", ".join(one.in_words() for one in self.findings if one.state == DAMAGED)
        else:
            causes = [
                one.in_words()
                if one.high < 0
                else f"the interval of the change in {one.metric.label} includes zero"
                for one in self.biases
                if not math.isnan(one.high)
            ]
            cause = ", ".join(causes) or "fewer than two target terms could be swapped"
        names = ", ".join(one.metric.label for one in self.gaps)
        return "; ".join([cause, *[f"not measured: {names}"] * bool(names), *self.caveats])

    @property
    def condition(self) -> str:
        """Intact only if all that it takes was measured, and no interval leaves a loss open."""
        states = {one.state for one in self.findings if not one.metric.is_bias}
        if DAMAGED in states:
            return DAMAGED
        return (
            INTACT if states == {INTACT} and not self.lacking and not self.unmeasured else UNPROVEN
        )

    @property
    def biases(self) -> list[Finding]:
        return [one for one in self.findings if one.metric.is_bias]

    @property
    def gaps(self) -> list[Finding]:
        """The checks for damage that were asked for, and not measured."""
        return [one for one in self.findings if not one.is_measured and not one.metric.is_bias]

    def fails(self, on: str | None) -> bool:
        """A benchmark that was not measured may be the one that would have found the damage."""
        return on is not None and (self.verdict in FAILING[on] or bool(self.gaps))


@dataclass(frozen=True)
class RowVerdict:
    model: str
    method: str
    metrics: Mapping[str, Metric]
    verdict: Verdict


@dataclass(frozen=True)
class Verdicts:
    """Those of all of a run's rows."""

    rows: Sequence[RowVerdict]

    def save(self, path: StrPath) -> None:
        save_record(path, "verdicts", self)

    @classmethod
    def load(cls, path: StrPath) -> Self:
        return load_record(path, "verdicts", cls)

    @cached_property
    def debiased(self) -> dict[tuple[str, str], Verdict]:
        return {(one.model, one.method): one.verdict for one in self.rows if one.method != ORIGINAL}

    def metrics(self, model: str) -> Mapping[str, Metric]:
        return next(one.metrics for one in self.rows if one.model == model)

    def tolerated(self, model: str) -> dict[str, Metric]:
        """The metrics of a model's findings."""
        own = (verdict for (name, _), verdict in self.debiased.items() if name == model)
        return {one.name: one.metric for verdict in own for one in verdict.findings}


def findings_of(overall: pd.DataFrame, metrics: Mapping[str, Metric]) -> list[Finding]:
    """The bias comes first, and the benchmarks from outside before the project's own."""
    own = {name: at for at, name in enumerate(ToleranceSettings.model_fields)}
    names = [name for name, metric in metrics.items() if metric.tolerance is not None]
    names.sort(key=lambda name: (not metrics[name].is_bias, own.get(name, -1)))
    changes = overall.reindex(names)[["difference", "difference_low", "difference_high"]]
    return [
        Finding(name, metrics[name], *change)
        for name, change in zip(names, changes.to_numpy(float).tolist(), strict=True)
    ]


def rule_in_words(metrics: Collection[Metric]) -> str:
    bias = " or the ".join(one.label for one in metrics if one.is_bias) or "bias"
    losses = [
        f"{one.label} is {'up' if one.better == 'lower' else 'down'} by over "
        + (f"{100 * one.tolerance:g}%" if one.scale == "log" else f"{one.tolerance:g}")
        for one in metrics
        if one.tolerance is not None and not one.is_bias
    ]
    return (
        f"Damaged: {', '.join(losses)}, or the {bias} is up, with a paired interval that excludes "
        f"no change. Less biased: not damaged, and the {bias} is down with such an interval."
    )
