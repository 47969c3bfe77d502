"""Judge a changed model: is it less biased, not clearly changed, or damaged?

A verdict also says whether the model is *shown intact*. That is a non-inferiority test: for every
*guard*, the paired interval must rule out a loss beyond its tolerance. The other checks of quality
are *probes*, which are too small for that and can show only damage.

A *loss* here is any change for the worse, and not a training loss. A change is *clear* if its
paired interval excludes "no change".
"""

import math
from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Annotated, Self

import pandas as pd
from pydantic import BeforeValidator

from msa_debias.benchmarks.benchmark import Metric
from msa_debias.core.files import StrPath
from msa_debias.core.names import ORIGINAL, OVERALL
from msa_debias.core.settings import BaseSettings, NotNegative
from msa_debias.core.storage import load_record, save_record

LESS_BIASED = "less biased"
UNCLEAR = "no clear change"
DAMAGED = "damaged"
INTACT = "intact"
UNPROVEN = "not shown"
FAILING = {"damaged": [DAMAGED], "unchanged": [DAMAGED, UNCLEAR]}
"""The verdicts on which each value of --fail-on fails."""
LEAST_FALL = 0.1
"""The main measure of bias must fall by at least this share of the original's value."""
_NUMBERS = ["difference", "difference_low", "difference_high", "original"]
"""The columns of a comparison that give a finding's change, its limits and its value before."""
_BENCHMARKS_OF_SWAPS = ("swaps", "swap-gap")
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
    before: Number = math.nan
    """The original's value."""

    @property
    def interval(self) -> tuple[float, float, float]:
        """The change, its lower limit and its upper limit."""
        return self.change, self.low, self.high

    @property
    def is_measured(self) -> bool:
        """Whether the benchmark was run, and could compare the two models."""
        return not math.isnan(self.change)

    @property
    def state(self) -> str:
        """One of `DAMAGED`, `INTACT` and `UNPROVEN`.

        It is `DAMAGED` if the loss is clear and its point estimate exceeds the tolerance, and
        `INTACT` if the whole interval lies below the tolerance.
        """
        tolerance = self.metric.tolerance or 0
        loss, *limits = self._as_losses()
        if loss > tolerance and min(limits) > 0:
            return DAMAGED
        return INTACT if all(limit < tolerance for limit in limits) else UNPROVEN

    @property
    def is_clear_loss(self) -> bool:
        """Whether all of the interval is a change for the worse, however small."""
        if self.metric.ideal is None:
            return all(limit > 0 for limit in self._as_losses())
        offset = self.before - self.metric.ideal
        return offset + self.low > abs(offset) or offset + self.high < -abs(offset)

    @property
    def is_clear_gain(self) -> bool:
        """Whether all of the interval is in the direction that is `better`."""
        return all(limit < 0 for limit in self._as_losses())

    @property
    def fell_enough(self) -> bool:
        """Whether a measure of bias fell clearly, and by at least a tenth of its value before."""
        # Without the rounding, a fall of exactly a tenth could fail in its last binary digit.
        return self.is_clear_gain and round(self.change + LEAST_FALL * self.before, 12) <= 0

    @property
    def outcome(self) -> str:
        """What was found, in the words of a report."""
        if not self.is_measured:
            return "not measured"
        if self.metric.tolerance is None:
            return "not judged"
        if self.metric.is_bias:
            if self.is_clear_loss:
                return "higher"
            return "lower" if self.is_clear_gain else "unclear"
        if self.state == UNPROVEN:
            return "no damage shown" if self.metric.is_probe else "not shown intact"
        return self.state

    def in_words(self) -> str:
        """Say how large the change is, as in "BEAR down 2.4"."""
        form = {"log": ",.0%", "percent": ".1f", "plain": ".2f"}[self.metric.scale]
        direction = "up" if self.change > self._no_change() else "down"
        return f"{self.metric.label} {direction} {abs(self.change - self._no_change()):{form}}"

    def with_values(self) -> str:
        """Say where the measure went, as in "BEAR down from 40.2% to 37.8%"."""
        if math.isnan(self.before):
            return self.in_words()
        direction = "up" if self._after() > self.before else "down"
        return f"{self.metric.label} {direction} {self.from_and_to()}"

    def from_and_to(self) -> str:
        """Give the values before and after, with as many decimals as tell them apart."""
        unit, usual_digits = ("%", 1) if self.metric.scale == "percent" else ("", 2)
        before, after = self.before, self._after()
        distinguishing = (n for n in range(usual_digits, 9) if round(before, n) != round(after, n))
        digits = next(distinguishing, usual_digits)
        return f"from {before:z,.{digits}f}{unit} to {after:z,.{digits}f}{unit}"

    def _no_change(self) -> float:
        """Return 1 if the change is a ratio, and 0 if it is a difference."""
        return 1.0 if self.metric.scale == "log" else 0.0

    def _after(self) -> float:
        is_ratio = self.metric.scale == "log"
        return self.before * self.change if is_ratio else self.before + self.change

    def _as_losses(self) -> list[float]:
        """Return the change and its limits, signed so that a loss is positive."""
        sign = 1 if self.metric.better == "lower" else -1
        return [sign * (value - self._no_change()) for value in self.interval]


@dataclass(frozen=True)
class Verdict:
    """The judgement of one changed model, with the findings that it rests on."""

    findings: Sequence[Finding]
    """The measures of bias, and then the checks for damage. All have a tolerance."""
    lacking: Sequence[str] = ()
    """The benchmarks that were not run, and without which no model is intact."""
    unmeasured: Sequence[str] = ()
    """Any reasons why the model's own task was not measured, such as a lack of labelled texts."""
    caveats: Sequence[str] = ()
    """Further remarks, which end the `reason`."""
    main: Finding | None = None
    """The main measure of bias, run or not. Only a verdict of an earlier release has none."""
    unjudged_losses: Sequence[Finding] = ()
    """The clear losses that no tolerance applies to, and that therefore are not damage."""

    @property
    def verdict(self) -> str:
        """One of `LESS_BIASED`, `UNCLEAR` and `DAMAGED`."""
        if self.harms:
            return DAMAGED
        if self.main is None:
            # An earlier release stored this verdict. Its rule was a clear fall in any bias.
            is_less_biased = any(finding.is_clear_gain for finding in self.biases)
        else:
            is_less_biased = self.main.fell_enough
        return LESS_BIASED if is_less_biased else UNCLEAR

    @property
    def reason(self) -> str:
        """What decided the verdict, every other clear loss, and what was not measured."""
        harms = self.harms
        damage = ", ".join(harm.in_words() for harm in harms)
        parts = [damage] if harms else self._describe_biases()
        other_losses = [
            loss.with_values() for loss in self.losses if loss not in (*harms, *self.prices)
        ]
        if self.prices:
            paid = ", ".join(price.with_values() for price in self.prices)
            parts.insert(1, f"the price is that it finds people by name less often, with {paid}")
        if other_losses:
            parts.append(f"clearly worse, though not counted as damage: {', '.join(other_losses)}")
        if self.gaps:
            parts.append(f"not measured: {', '.join(gap.metric.label for gap in self.gaps)}")
        if not harms and not self.checks:
            parts.append("no check for damage was run")
        return "; ".join([*parts, *self.caveats])

    @property
    def condition(self) -> str:
        """One of `INTACT`, `UNPROVEN` and `DAMAGED`.

        A model is intact only if every required benchmark was run, each guard rules out a loss,
        and no probe shows damage.
        """
        if any(check.state == DAMAGED for check in self.checks):
            return DAMAGED
        states = {check.state for check in self.checks if check.metric.is_guard}
        is_complete = not self.lacking and not self.unmeasured and not self.gaps
        return INTACT if is_complete and states == {INTACT} else UNPROVEN

    @property
    def biases(self) -> list[Finding]:
        """The findings on the measures of bias."""
        return [finding for finding in self.findings if finding.metric.is_bias]

    @property
    def checks(self) -> list[Finding]:
        """The findings on the measures of quality, including any that could not be measured."""
        return [finding for finding in self.findings if not finding.metric.is_bias]

    @property
    def gaps(self) -> list[Finding]:
        """The `checks` that could not be measured."""
        return [finding for finding in self.checks if not finding.is_measured]

    @property
    def harms(self) -> list[Finding]:
        """The clear losses that are beyond their tolerance."""
        return [finding for finding in self.findings if finding.state == DAMAGED]

    @property
    def losses(self) -> list[Finding]:
        """Every clear loss, whether it is beyond a tolerance, within one, or has none."""
        judged = [finding for finding in self.findings if finding.is_clear_loss]
        return [*judged, *self.unjudged_losses]

    @property
    def prices(self) -> list[Finding]:
        """The clear losses that a model pays for ignoring names."""
        return [loss for loss in self.unjudged_losses if loss.metric.is_price]

    def fails(self, on: str | None) -> bool:
        """Tell whether the model fails the gate `--fail-on`, given that flag's value.

        A check that was not measured fails any gate, as it might have found damage.
        """
        return on is not None and (self.verdict in FAILING[on] or bool(self.gaps))

    def _describe_biases(self) -> list[str]:
        """Say what the main measure did, and which other measures of bias clearly fell."""
        fallen = [finding for finding in self.biases if finding.is_clear_gain]
        main = self.main
        if main is None:
            return [", ".join(finding.in_words() for finding in fallen) or "no bias clearly fell"]
        parts = [f"the main measure, {main.metric.label}, {self._describe_main(main)}"]
        others = [finding.with_values() for finding in fallen if finding.name != main.name]
        if others:
            parts.append(f"other measures of bias: {', '.join(others)}")
        if any(
            finding.metric.benchmark in _BENCHMARKS_OF_SWAPS and math.isnan(finding.high)
            for finding in self.biases
        ):
            parts.append("fewer than two target terms could be swapped")
        return parts

    def _describe_main(self, main: Finding) -> str:
        if all(finding.name != main.name for finding in self.findings):
            return f"was not measured, as the benchmark '{main.metric.benchmark}' was not run"
        if not main.is_measured:
            return "could not be measured"
        if math.isnan(main.high):
            return "has too few examples for an interval"
        if main.fell_enough:
            return f"fell {main.from_and_to()}"
        if main.is_clear_gain:
            return f"fell by less than a tenth, {main.from_and_to()}"
        return f"did not clearly fall, going {main.from_and_to()}"


@dataclass(frozen=True)
class RowVerdict:
    """The verdict on one row of a run's tables: a model with a method."""

    model: str
    method: str
    metrics: Mapping[str, Metric]
    verdict: Verdict


@dataclass(frozen=True)
class Verdicts:
    """The verdicts on all rows of a run, as `verdicts.json` holds them."""

    rows: Sequence[RowVerdict]

    def save(self, path: StrPath) -> None:
        save_record(path, "verdicts", self)

    @classmethod
    def load(cls, path: StrPath) -> Self:
        return load_record(path, "verdicts", cls)

    @cached_property
    def debiased(self) -> dict[tuple[str, str], Verdict]:
        """The verdicts by model and method, without the originals' rows."""
        return {(row.model, row.method): row.verdict for row in self.rows if row.method != ORIGINAL}

    def metrics(self, model: str) -> Mapping[str, Metric]:
        """Return all metrics that were asked for on a model."""
        return next(row.metrics for row in self.rows if row.model == model)

    def of_model(self, model: str) -> dict[str, Verdict]:
        """Return the verdict on each method that was applied to a model."""
        return {
            method: verdict for (name, method), verdict in self.debiased.items() if name == model
        }

    def metrics_with_tolerance(self, model: str) -> dict[str, Metric]:
        """Return the metrics that a model's verdicts rest on, which are those with a tolerance."""
        verdicts = self.of_model(model).values()
        return {
            finding.name: finding.metric for verdict in verdicts for finding in verdict.findings
        }


def findings_of(overall: pd.DataFrame, metrics: Mapping[str, Metric]) -> list[Finding]:
    """Return a finding for each metric that has a tolerance.

    The measures of bias come first, then the public benchmarks, and last the built-in checks.
    """
    built_in_order = {name: index for index, name in enumerate(ToleranceSettings.model_fields)}
    names = [name for name, metric in metrics.items() if metric.tolerance is not None]
    names.sort(key=lambda name: (not metrics[name].is_bias, built_in_order.get(name, -1)))
    return [finding_of(overall, name, metrics[name]) for name in names]


def finding_of(overall: pd.DataFrame, name: str, metric: Metric) -> Finding:
    """Read one metric's change from a comparison. If it is not there, it was not measured."""
    (numbers,) = overall.reindex(index=[name], columns=_NUMBERS).to_numpy(float).tolist()
    return Finding(name, metric, *numbers)


def unjudged_losses(table: pd.DataFrame, metrics: Mapping[str, Metric]) -> list[Finding]:
    """Find the clear losses in metrics without a tolerance, and in single domains of a bias.

    A bias that falls overall may still rise for one attribute, such as religion.
    """
    uses_of_label = Counter(metric.label for metric in metrics.values())
    rows = table[table["metric"].isin(metrics)].reindex(columns=["domain", "metric", *_NUMBERS])
    losses = []
    for domain, name, *numbers in rows.to_numpy().tolist():
        metric = metrics[name]
        if domain == OVERALL and metric.tolerance is None:
            key, label = name, metric.label
            # Benchmarks may share a label. For example, every audit has an impact ratio.
            if uses_of_label[label] > 1:
                label += f" ({metric.benchmark})"
        elif domain != OVERALL and metric.is_bias:
            key, label = f"{name}.{domain}", f"{metric.label} ({domain})"
        else:
            continue
        finding = Finding(key, replace(metric, label=label, tolerance=None), *numbers)
        if finding.is_clear_loss:
            losses.append(finding)
    return losses


def rule_in_words(metrics: Collection[Metric]) -> str:
    """Return the text that defines the verdicts and lists these metrics' tolerances."""
    tolerances = []
    for metric in metrics:
        if metric.tolerance is not None and not metric.is_bias:
            size = (
                f"{100 * metric.tolerance:g}%" if metric.scale == "log" else f"{metric.tolerance:g}"
            )
            tolerances.append(f"{size} for {metric.label}")
    rule = (
        "A change counts as clear if its paired interval excludes no change. A model counts as "
        "damaged if a measure of bias clearly rises, or if a check is clearly worse by more than "
        "its tolerance. Otherwise it counts as less biased if its main measure of bias falls "
        "clearly, and by at least a tenth."
    )
    return f"{rule} The tolerances are {', '.join(tolerances)}." if tolerances else rule
