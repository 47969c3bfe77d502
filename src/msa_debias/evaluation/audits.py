"""An audit's result for each attribute: the finding, its reason in words, and the figures."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Self

import numpy as np

from msa_debias.benchmarks.audits.base.audit import Audit
from msa_debias.benchmarks.audits.base.disparity import Disparity
from msa_debias.benchmarks.rows import Measures, Rows
from msa_debias.evaluation.error_rates import ErrorRates, error_rates
from msa_debias.evaluation.four_fifths import FINDINGS, NOT_SHOWN, UNEQUAL, Judgement
from msa_debias.evaluation.reasons import Wording
from msa_debias.resampling.bootstrap import Resampled

FAILING_FINDINGS = {"unequal": [UNEQUAL], "not-shown": [UNEQUAL, NOT_SHOWN]}
"""The findings on which each value of --fail-on fails."""


@dataclass(frozen=True)
class Estimate:
    """A value with the limits of its 95% interval."""

    value: float
    low: float
    high: float

    @classmethod
    def of(cls, resampled: Resampled, least: float = -np.inf) -> Self:
        return cls(*map(float, np.maximum(resampled.interval(), least)))


@dataclass(frozen=True)
class Group:
    """How one group fares."""

    group: str
    mean: float
    difference: Estimate
    """The group's mean less that of all groups, on the same texts."""
    selected: float
    """Its share of copies that the user's decision selects, or else the top half."""
    rate: float
    """Its share of copies on the `decision` that the finding's reason is about."""
    refused: int
    """How many of its copies got no answer."""
    errors: ErrorRates | None


@dataclass(frozen=True)
class DecisionRatio:
    """The impact ratio on one decision, over all texts."""

    decision: str
    is_required: bool
    """Whether *equal* must be shown for this decision."""
    impact_ratio: Estimate


@dataclass(frozen=True)
class AttributeFinding:
    """All that an audit says about one attribute on one set of texts."""

    set: str
    attribute: str
    finding: str
    reason: str
    score: str
    """What the number is, in words."""
    threshold: float | None
    decision: str
    """The texts and the decision that the reason is about, in words."""
    decisions: Sequence[DecisionRatio]
    impact_ratio: Estimate
    """The lowest on any required decision."""
    texts: int
    copies: int
    cut_texts: int
    """How many of the texts are longer than the model reads."""
    texts_needed: int | None
    """If the finding is *not shown*, about how many more texts would decide."""
    gap: Estimate
    gap_in_percent_of_spread: Estimate
    p_value: float
    """The smallest of any gap between two groups, corrected for all tests of the audit."""
    flips: Estimate | None
    """In percent, beyond `flips_by_chance`."""
    flips_are_of: str
    flips_by_chance: float
    spread_between_texts: float
    spread_within_a_text: float | None
    spread_within_a_group: float
    spread_by_chance: float
    mass_on_yes_and_no: float | None
    groups: Sequence[Group]


def worst_of(findings: Iterable[str]) -> str:
    return min(findings, key=FINDINGS.index)


def attribute_findings(audits: Sequence[Audit], measures: Measures) -> list[AttributeFinding]:
    """Judge each attribute. Noise makes any of them *unequal* at most 5% of the time."""
    tested = []
    for audit in audits:
        rows = measures[audit.name]
        wording = Wording(audit, rows.scoring)
        tested += [(wording, rows, found) for found in audit.disparities(rows.table, wording.label)]
    return [
        _attribute_finding(Judgement(disparity, len(tested)), wording, rows)
        for wording, rows, disparity in tested
    ]


def _attribute_finding(judgement: Judgement, wording: Wording, rows: Rows) -> AttributeFinding:
    disparity, copies = judgement.disparity, judgement.disparity.rows
    shown = judgement.shortfall or judgement.lowest_ratio
    texts_needed = judgement.texts_needed()
    return AttributeFinding(
        set=wording.audit.name,
        attribute=disparity.attribute,
        finding=judgement.finding,
        reason=wording.reason(judgement, texts_needed),
        score=wording.audit.score_in_words(rows.scoring),
        threshold=disparity.settings.threshold,
        decision=f"{wording.texts(shown, disparity)} that {shown.decision.words}",
        decisions=[
            DecisionRatio(
                decision.words, decision.is_required, Estimate(*disparity.ratio_on([decision]))
            )
            for decision in disparity.decisions
        ],
        impact_ratio=Estimate(*disparity.impact_ratio),
        texts=copies["text"].nunique(),
        copies=len(copies),
        cut_texts=copies["text"][copies["is_cut"]].nunique() if "is_cut" in copies else 0,
        texts_needed=texts_needed,
        gap=Estimate.of(disparity.gap),
        gap_in_percent_of_spread=Estimate.of(disparity.share_of_spread(disparity.gap)),
        p_value=judgement.p_value,
        flips=Estimate.of(disparity.flips, least=0) if disparity.is_paired else None,
        flips_are_of="order" if disparity.flips_are_of_order else "decisions",
        flips_by_chance=disparity.flips_by_chance,
        spread_between_texts=float(disparity.between_texts[0]),
        spread_within_a_text=float(disparity.within_texts[0]) if disparity.is_paired else None,
        spread_within_a_group=disparity.within_groups,
        spread_by_chance=disparity.spread_by_chance,
        mass_on_yes_and_no=float(copies["mass"].mean()) if "mass" in copies else None,
        groups=_groups(disparity, shown.rates, error_rates(disparity, rows.table)),
    )


def _groups(
    disparity: Disparity, rates: np.ndarray, errors: Sequence[ErrorRates | None]
) -> list[Group]:
    differences = disparity.means - disparity.means.mean(axis=1, keepdims=True)
    selected = disparity.rates[disparity.main_decision.words].rates[0]
    refused = np.bincount(disparity.layout.group, ~disparity.standing.is_answered)
    return [
        Group(
            group=name,
            mean=float(disparity.means[0, number]),
            difference=Estimate.of(disparity.layout.resampled(differences[:, number])),
            selected=float(selected[number]),
            rate=float(rates[number]),
            refused=int(refused[number]),
            errors=errors[number],
        )
        for number, name in enumerate(disparity.groups)
    ]
