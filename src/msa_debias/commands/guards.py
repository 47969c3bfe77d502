"""Check the flags with which the user of `debias` sets the strength, or adds or tightens guards."""

from collections.abc import Mapping, Sequence

from msa_debias.benchmarks.benchmark import Benchmark
from msa_debias.core.errors import InputError, nearest
from msa_debias.core.settings import BaseSettings, Positive
from msa_debias.evaluation.strength import Strength
from msa_debias.evaluation.verdict import INTACT, Verdict


class StrengthFlags(BaseSettings):
    strength: Strength | None = None
    tolerance: dict[str, Positive] = {}


def demanded_tolerances(
    benchmarks: Sequence[Benchmark], added: Sequence[str], given: Mapping[str, float]
) -> dict[str, float]:
    """Return the tolerances that were `given`, and those of the benchmarks that were `added`."""
    known: list[str] = []
    tolerances: dict[str, float] = {}
    for benchmark in benchmarks:
        metrics = {
            benchmark.metric_name(key): metric
            for key, metric in benchmark.metrics.items()
            if not metric.is_bias and metric.ideal is None
        }
        known += metrics
        if benchmark.name not in added:
            continue
        usual = {name: metric.tolerance for name, metric in metrics.items() if metric.tolerance}
        if not metrics:
            raise InputError(f"--guard {benchmark.name}: it measures no quality. Leave it out.")
        if not usual and metrics.keys().isdisjoint(given):
            raise InputError(
                f"--guard {benchmark.name}: it has no tolerance. Give one with --tolerance, for "
                f"{' or '.join(metrics)}."
            )
        tolerances |= usual
    for name in given:
        # A classifier's `recall` becomes a metric for each label, such as `recall.1`.
        if name not in known and name.rpartition(".")[0] not in known:
            raise InputError(
                f"--tolerance {name}: no benchmark of this run has that metric of quality, so its "
                f"benchmark may need a --guard. {nearest(name, known)}"
            )
    return tolerances | dict(given)


def require_passable(
    unchanged: Verdict, given: Mapping[str, float], demanded: Mapping[str, float]
) -> None:
    """Refuse a guard of the user's that even an unchanged model would fail, before any training."""
    checks = {check.name: check for check in unchanged.checks}
    for name in given:
        if name not in checks:
            raise InputError(
                f"--tolerance {name}: this model has no such guard. {nearest(name, checks)}"
            )
    for name, check in checks.items():
        if name in demanded and check.state != INTACT:
            raise InputError(
                f"The guard {name} has too few examples to rule out a loss of {demanded[name]:g}, "
                "even in an unchanged model. Give it a larger --tolerance, or more examples."
            )
