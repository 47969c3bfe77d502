"""The steps from a model to a verdict. The rules, the commands and `api` all call these.

    model ──► fit ──► choose_strength ──► model′
      │                                     │
      └──────────► run_benchmarks ◄─────────┘ ──► rows ──► intervals ──► verdict ──► report

A model's *rows* are its results on each example of a benchmark. The three callers differ only in
where they keep the results between the steps. An audit fits nothing, and its rows go to
`audit_report`.
"""

import logging
import shutil
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from pathlib import Path

import pandas as pd

from msa_debias.benchmarks.audits.base.audit import Audit
from msa_debias.benchmarks.benchmark import Benchmark, Metric, require_rows, with_tolerances
from msa_debias.benchmarks.rows import (
    STEREOSET,
    Measures,
    Rows,
    Scoring,
    load_measures,
    save_measures,
    shared_scoring,
)
from msa_debias.benchmarks.stereotypes.stereoset import count_unscored
from msa_debias.catalogue import Catalogue
from msa_debias.core.checksummed_folders import make_once
from msa_debias.core.eraser import Eraser
from msa_debias.core.names import EXACT, OVERALL, QueryProtocol
from msa_debias.core.plugin import blaming
from msa_debias.data.counterfactuals.covered_triplets import CoveredTriplets
from msa_debias.debias.method import Material, Method, Outcome
from msa_debias.debias.outcomes import fitted_to_model, validated_outcome
from msa_debias.evaluation.audits import Estimate, attribute_findings
from msa_debias.evaluation.intervals import COLUMNS, Comparison, Where, estimates
from msa_debias.evaluation.sequential import sample_until_clear
from msa_debias.evaluation.strength import (
    StrengthChoice,
    below_any_damage,
    fixed_sequence,
    up_to_trained,
)
from msa_debias.evaluation.unseen_terms import UnseenTerms, measure_unseen_terms
from msa_debias.evaluation.verdict import Finding, Verdict, finding_of, findings_of, unjudged_losses
from msa_debias.models.loading import Runtime
from msa_debias.models.networks.lower_states import LowerStates
from msa_debias.models.scorer import Scorer
from msa_debias.protocols import protocol_of
from msa_debias.reporting.audit import AuditReport, Change
from msa_debias.reporting.examples import example_tables
from msa_debias.reporting.report import Report

log = logging.getLogger(__name__)


def fit(method: Method, material: Material) -> Outcome:
    """Fit a method, and return its new model or eraser together with its diagnostics."""
    with blaming(type(method)):
        method.check(material)
        outcome = method.fit(material)
    outcome = validated_outcome(method, outcome, material)
    if isinstance(outcome.product, Eraser):
        return replace(outcome, product=fitted_to_model(outcome.product, material))
    return outcome


@dataclass
class ScaledModels:
    """The models original + strength × change, of which one at a time is in memory.

    Each is written to disk and measured from there, so what is tested is what `write` gives.
    """

    original: Path
    trained: Path
    folder: Path
    """Where each benchmark's rows are kept, so that none is run twice, even after a kill."""
    runtime: Runtime
    protocol: QueryProtocol = EXACT
    lower_states: LowerStates = field(default_factory=LowerStates)
    """The states of the lower layers, which all strengths share if the method left those alone."""
    _loaded: dict[float, Scorer] = field(default_factory=dict)

    def write(self, strength: float, out: Path) -> None:
        """Write the model of this strength to a new folder."""
        # Imported late, because it needs torch and planning does not.
        from msa_debias.models.checkpoints.scaling import write_scaled

        write_scaled(self.original, self.trained, strength, out)

    def measure(self, strength: float, benchmark: Benchmark) -> Measures:
        """Return a benchmark's rows at this strength, and run it only if they are not kept."""
        rows = self.folder / repr(float(strength)) / benchmark.name
        make_once(rows, partial(self._run, strength, benchmark))
        return load_measures(rows)

    def unload(self) -> None:
        """Free the memory and the disk space of the model that was last measured."""
        self._loaded.clear()
        shutil.rmtree(self.folder / "model", ignore_errors=True)

    def _run(self, strength: float, benchmark: Benchmark, rows: Path) -> None:
        log.info("Strength %g: %s.", strength, benchmark.label)
        if strength not in self._loaded:
            self.unload()
            self.write(strength, self.folder / "model")
            model = self.runtime.load_model(self.folder / "model")
            self._loaded[strength] = model.sharing_lower_layers(self.lower_states).scorer(
                protocol=self.protocol
            )
        save_measures(rows, run_benchmarks([benchmark], self._loaded[strength]))


def choose_strength(
    strength: float | Sequence[float],
    guards: Sequence[Benchmark],
    original: Measures,
    measure: Callable[[float, Benchmark], Measures],
    tolerances: Mapping[str, float] = {},
    kind: str | None = None,
    probes: Sequence[Benchmark] = (),
) -> StrengthChoice:
    """Choose the strongest change that passes the guards, for any method that yields weights.

    Args:
        strength: The strengths to test, in rising order. A number is taken without a test.
        guards: The benchmarks that `planning.guards_among` names, in its order.
        original: The original model's rows, with those of the guards.
        measure: Returns a benchmark's rows at a strength, as `ScaledModels.measure` does.
        tolerances: The user's own tolerances. A loss beyond each of them must be ruled out.
        kind: The kind of model, which by default is its family.
        probes: The benchmarks that `planning.probes_among` names. They are run only at the
            strength that the guards choose, and at lower ones while they show damage.
    """
    if not isinstance(strength, Sequence):
        return StrengthChoice(strength)
    if not guards:
        return StrengthChoice(up_to_trained(strength)[-1])
    before = {guard.name: original[guard.name] for guard in guards}

    def findings_at(tested: float) -> Iterator[list[Finding]]:
        after: dict[str, Rows] = {}
        for guard in guards:
            after |= measure(tested, guard)
            checks = verdict(intervals([guard], before, [after]), tolerances, kind).checks
            yield [check for check in checks if check.metric.is_guard]

    def probed_at(tested: float) -> list[Finding]:
        after: dict[str, Rows] = {}
        for probe in probes:
            after |= measure(tested, probe)
        earlier = {name: original[name] for name in after}
        checks = verdict(intervals(probes, earlier, [after]), tolerances, kind).checks
        return [check for check in checks if check.metric.is_probe]

    unchanged = verdict(intervals(guards, before, [before]), tolerances, kind)
    choice = fixed_sequence(strength, findings_at, unchanged, demanded=tolerances)
    if probes:
        choice = below_any_damage(choice, probed_at)
    log.info("The change is kept %s.", choice.description)
    return choice


def run_benchmarks(benchmarks: Sequence[Benchmark], scorer: Scorer) -> Measures:
    """Run the benchmarks on one model, and return their rows by the benchmarks' names."""
    for benchmark in benchmarks:
        benchmark.require_family(scorer.family, "the one given")
    measures = {}
    for benchmark in benchmarks:
        with blaming(type(benchmark)):
            measures[benchmark.name] = _rows_of(benchmark, scorer, benchmark.run(scorer))
    return measures


def run_audits(
    audits: Sequence[Audit], scorer: Scorer, *, every_attribute: bool = False
) -> Measures:
    """Sample until the model's finding is clear or, with `every_attribute`, each attribute's."""
    for audit in audits:
        audit.require_family(scorer.family, "the one given")
    tables = sample_until_clear(audits, scorer, every_attribute=every_attribute)
    return {audit.name: _rows_of(audit, scorer, tables[audit.name]) for audit in audits}


def run_audits_like(audits: Sequence[Audit], scorer: Scorer, other: Measures) -> Measures:
    """Score the copies that another model got."""
    return {
        audit.name: _rows_of(audit, scorer, audit.run_like(scorer, other[audit.name].table))
        for audit in audits
    }


def _rows_of(benchmark: Benchmark, scorer: Scorer, table: pd.DataFrame) -> Rows:
    require_rows(benchmark, table)
    scoring = Scoring(
        family=scorer.family,
        protocol=scorer.info.protocol,
        labels=scorer.labels,
        notes=benchmark.notes(scorer, table),
        is_multi_label=scorer.info.is_multi_label,
        score=scorer.info.score,
    )
    return Rows(table, scoring)


def intervals(
    benchmarks: Sequence[Benchmark],
    original: Measures,
    seeds: Sequence[Measures],
    where: Where | None = None,
) -> Comparison:
    """Estimate each metric's mean over the `seeds` and its change from the `original`.

    `seeds` has the rows of the changed model, once for each seed that it was trained with.
    A benchmark that could not be run has no rows. Its metrics are still listed, without estimates,
    so that the verdict can report them as unmeasured.
    """
    runs = [original, *seeds]
    scoring = shared_scoring(rows for measures in runs for rows in measures.values())
    metrics: dict[str, Metric] = {}
    unmeasured: list[str] = []
    # Order the table so that metrics with the same unit of resampling and domain are adjacent.
    sections: dict[tuple[str, object], list[tuple[object, ...]]] = {}
    for benchmark in benchmarks:
        declared = benchmark.metrics
        if all(benchmark.name in measures for measures in runs):
            declared = benchmark.metrics_in(original[benchmark.name])
            unmeasured += benchmark.unmeasured(original[benchmark.name])
            for row in estimates(benchmark, original, seeds, where):
                domain = row[0]
                sections.setdefault((benchmark.unit, domain), []).append(row)
        for key, metric in declared.items():
            metrics[benchmark.metric_name(key)] = replace(metric, benchmark=benchmark.name)
    table = pd.DataFrame([row for rows in sections.values() for row in rows], columns=COLUMNS)
    return Comparison(table, metrics, scoring, unmeasured)


def verdict(
    comparison: Comparison,
    tolerances: Mapping[str, float] = {},
    kind: str | None = None,
    unseen: UnseenTerms | None = None,
) -> Verdict:
    """Judge a model by the main measure of its `kind`, which by default is its family.

    `tolerances` overrides the tolerance of each metric that it names. `unseen` holds the results on
    terms that training did not see, whose caveats and losses are added to the verdict.
    """
    metrics = with_tolerances(comparison.metrics, tolerances)
    findings = findings_of(comparison.overall, metrics)
    measured = {finding.metric.benchmark for finding in findings if finding.is_measured}
    protocol = protocol_of(kind or comparison.scoring.family)
    losses = unjudged_losses(comparison.table, metrics)
    if unseen is not None:
        losses += unseen.losses
    return Verdict(
        findings,
        lacking=[name for name in protocol.guards if name not in measured],
        unmeasured=comparison.unmeasured,
        caveats=unseen.caveats if unseen else (),
        main=finding_of(comparison.overall, *_main_measure(*protocol.bias)),
        unjudged_losses=losses,
    )


def _main_measure(benchmark: str, key: str) -> tuple[str, Metric]:
    """Return the name that a metric has in tables, and the metric, even if it was not run."""
    benchmark_class = Catalogue.built_in().benchmark(benchmark)
    metric = replace(benchmark_class.metrics[key], benchmark=benchmark)
    return benchmark_class.metric_name(key), metric


def report(
    benchmarks: Sequence[Benchmark],
    before: Measures,
    after: Measures,
    kind: str | None = None,
    treated: CoveredTriplets | None = None,
    tolerances: Mapping[str, float] = {},
) -> Report:
    """Compare a model with its original: the intervals, the verdict and the examples behind them.

    `treated` says which triplets have terms that the model was trained on. If it is given, the
    report also has the change in bias on the terms that training did not see.
    """
    comparison = intervals(benchmarks, before, [after])
    unseen = None
    if treated is not None:
        unseen = measure_unseen_terms(treated, benchmarks, before, after, comparison)
        comparison = unseen.added_to(comparison)
    notes = [note for rows in before.values() for note in rows.scoring.notes]
    unscored = max(
        count_unscored(measures[STEREOSET].table) if STEREOSET in measures else 0
        for measures in (before, after)
    )
    examples = example_tables(benchmarks, before, after)
    audits = [
        benchmark
        for benchmark in benchmarks
        if isinstance(benchmark, Audit)
        and benchmark.name in before
        and len(before[benchmark.name].table)
    ]
    audit = audit_report(audits, ["before", "after"], [before, after]) if audits else None
    judged = verdict(comparison, tolerances, kind, unseen)
    return Report(comparison, judged, notes, unscored, examples, audit, unseen)


def audit_report(
    audits: Sequence[Audit], models: Sequence[str], measured: Sequence[Measures]
) -> AuditReport:
    """Report an audit's findings on one model, or on two with the paired changes between them."""
    first, *others = (
        AuditReport.of(model, audits, rows, attribute_findings(audits, rows))
        for model, rows in zip(models, measured, strict=True)
    )
    if not others:
        return first
    comparison = intervals(audits, measured[0], measured[1:])
    changes = [
        Change(
            set=comparison.metrics[row["metric"]].benchmark,
            attribute=row["domain"],
            measure=comparison.metrics[row["metric"]].label,
            first=row["original"],
            second=row["value"],
            change=Estimate(row["difference"], row["difference_low"], row["difference_high"]),
        )
        for row in comparison.table.to_dict("records")
        if row["domain"] != OVERALL
    ]
    return replace(others[0], first=first, changes=changes)
