"""Choose the strongest change that is shown intact, by fixed-sequence testing.

The strengths are fixed before any changed model is measured. They are tested in rising order, each
at the full level, and testing stops at the first failure. A strength whose true loss is beyond a
tolerance is then chosen no more often than it would pass a single test (Angelopoulos et al. 2021).
Going on past a failure, or bisecting, would lose that guarantee.
"""

from collections.abc import Callable, Collection, Iterable, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise
from typing import Annotated, Self

from pydantic import AfterValidator, Discriminator, Field, Tag, TypeAdapter

from msa_debias.core.diagnostics import Diagnostics
from msa_debias.core.settings import Positive
from msa_debias.core.storage import plain
from msa_debias.evaluation.verdict import DAMAGED, INTACT, Finding, Verdict

USABLE_TOLERANCE = 0.9
"""A guard can decide if an unchanged model's interval takes less than this share of it."""


def _require_rising(strengths: list[float]) -> list[float]:
    if any(first >= second for first, second in pairwise(strengths)):
        raise ValueError("Give the strengths in rising order")
    return strengths


Strength = Annotated[
    Annotated[Positive, Tag("[number]")]
    | Annotated[
        list[Positive], Field(min_length=1), AfterValidator(_require_rising), Tag("[list]")
    ],
    Discriminator(lambda value: "[list]" if isinstance(value, list | tuple) else "[number]"),
]
"""A number sets the strength by hand. A list has the strengths to test."""


@dataclass(frozen=True)
class Trial:
    """The test of one strength. It ends with the first benchmark that fails."""

    strength: float
    findings: Sequence[Finding]
    failures: Sequence[Finding]


@dataclass(frozen=True)
class StrengthChoice:
    """The strength of a change, and the trials that chose it. One that was set has no trials."""

    strength: float
    """It is 0 if no strength passed."""
    trials: Sequence[Trial] = ()
    too_small: Sequence[str] = ()
    """The labels of the guards that had too few examples to decide, and could show only damage."""
    is_capped: bool = False
    """Whether strengths above 1 were left out, because the guards cannot show the model intact."""

    @property
    def reported_strength(self) -> float:
        """The strength that a report is about. If none passed, that is the one that was tested."""
        return self.strength or self.trials[0].strength

    @property
    def stopped_by(self) -> Sequence[Finding]:
        """The findings that ended the testing. There are none if every strength passed."""
        return self.trials[-1].failures if self.trials else []

    @property
    def description(self) -> str:
        """A phrase that ends the description of a method, such as "at strength 0.7"."""
        phrase = f"at strength {self.strength:g}"
        if self.stopped_by:
            labels = " and ".join(finding.metric.label for finding in self.stopped_by)
            phrase += f", as {self.trials[-1].strength:g} did not pass on {labels}"
        return phrase

    def added_to(self, diagnostics: Diagnostics) -> Diagnostics:
        """Return a method's diagnostics with this choice, which also ends their description."""
        description = f"{diagnostics.description}, {self.description}"
        fields = {"budget": description, "strength_choice": plain(self)}
        return Diagnostics.model_validate(plain(diagnostics) | fields)

    @classmethod
    def of(cls, diagnostics: Diagnostics) -> Self | None:
        """Return the choice that `added_to` stored, or None if the change was kept as trained."""
        if diagnostics.strength_choice is None:
            return None
        return TypeAdapter(cls).validate_python(diagnostics.strength_choice)


def fixed_sequence(
    strengths: Sequence[float],
    findings_at: Callable[[float], Iterable[Sequence[Finding]]],
    unchanged: Verdict,
    demanded: Collection[str] = (),
) -> StrengthChoice:
    """Test the strengths in turn, stop at the first that fails, and choose the last that passed.

    Args:
        strengths: The strengths, in rising order.
        findings_at: Yields the guards' findings at a strength, one benchmark after another. It is
            read no further than the first benchmark that fails.
        unchanged: The guards' verdict on the original against itself. It shows which guards have
            enough examples to decide. The others fail a strength only if they show damage.
        demanded: The metrics that must rule out a loss, however few examples they have.
    """
    too_small = {
        check.name: check.metric.label
        for check in unchanged.checks
        if check.metric.is_guard and check.name not in demanded and not _can_decide(check)
    }
    # Only a model that can be shown intact is changed by more than it was trained to be.
    is_capped = strengths[-1] > 1 and (bool(too_small) or unchanged.condition != INTACT)
    if is_capped:
        strengths = up_to_trained(strengths)

    def fails(finding: Finding) -> bool:
        return finding.state == DAMAGED if finding.name in too_small else finding.state != INTACT

    chosen = 0.0
    trials = []
    for strength in strengths:
        findings: list[Finding] = []
        for benchmark_findings in findings_at(strength):
            findings += benchmark_findings
            if any(map(fails, benchmark_findings)):
                break
        trials.append(Trial(strength, findings, list(filter(fails, findings))))
        if trials[-1].failures:
            break
        chosen = strength
    return StrengthChoice(chosen, trials, list(too_small.values()), is_capped)


def below_any_damage(
    choice: StrengthChoice, probed_at: Callable[[float], Sequence[Finding]]
) -> StrengthChoice:
    """Step back through the strengths that passed, until no probe shows damage.

    The guarantee holds for all strengths that passed, so it holds for whichever of them is kept.
    """
    passed = [trial for trial in choice.trials if not trial.failures]
    while passed:
        trial = passed.pop()
        harms = [finding for finding in probed_at(trial.strength) if finding.state == DAMAGED]
        if not harms:
            break
        failed = Trial(trial.strength, [*trial.findings, *harms], harms)
        lower = passed[-1].strength if passed else 0.0
        choice = replace(choice, strength=lower, trials=[*passed, failed])
    return choice


def up_to_trained(strengths: Sequence[float]) -> Sequence[float]:
    """Return the strengths up to 1, or the lowest if all are above it."""
    return [strength for strength in strengths if strength <= 1] or strengths[:1]


def _can_decide(unchanged: Finding) -> bool:
    """Tell whether an unchanged model passes a guard with room to spare."""
    usable = USABLE_TOLERANCE * (unchanged.metric.tolerance or 0)
    return replace(unchanged, metric=replace(unchanged.metric, tolerance=usable)).state == INTACT
