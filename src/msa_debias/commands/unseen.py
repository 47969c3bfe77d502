"""The change in bias on the terms that training did not see, for each treated class."""

from collections.abc import Sequence
from dataclasses import replace

import pandas as pd

from msa_debias import pipeline
from msa_debias.benchmarks.benchmark import Benchmark
from msa_debias.benchmarks.rows import Measures
from msa_debias.benchmarks.stereotypes.traits import Traits
from msa_debias.data.counterfactuals.covered_triplets import Treated
from msa_debias.evaluation.intervals import Comparison
from msa_debias.evaluation.verdict import Finding, finding_of, unjudged_losses
from msa_debias.reporting.report import ClassRecord, Report
from msa_debias.reporting.verdicts import change_in_words


def on_unseen_terms(
    report: Report,
    treated: Treated,
    benchmarks: Sequence[Benchmark],
    before: Measures,
    after: Measures,
) -> tuple[Report, list[ClassRecord]]:
    """The report says which classes have no such terms, and so were not judged."""
    # The benchmarks of the core suite come first, and theirs is the bias on triplets.
    bias = report.verdict.biases[0]

    def estimate_on(examples: Sequence[int], bias: Finding = bias) -> pd.DataFrame:
        own = [one for one in benchmarks if one.name == bias.metric.benchmark]
        comparison = pipeline.intervals(
            own, before, [after], lambda rows: rows["example"].isin(examples)
        )
        return comparison.overall.loc[[bias.name]]

    sharing: dict[tuple[int, ...], list[str]] = {}
    for name, examples in treated.unseen.items():
        sharing.setdefault(tuple(examples), []).append(name)
    records, judged, unjudged, risen = [], [], [], []
    for numbers, names in sharing.items():
        terms = int((row := estimate_on(numbers))["units"].item())
        found = finding_of(row if terms > 1 else row[:0], bias.name, bias.metric)
        outcome = found.outcome if found.is_measured else "not judged"
        limits = {"change": found.change, "low": found.low, "high": found.high}
        records += [
            ClassRecord(name=name, **limits, finding=outcome, unseen_terms=terms) for name in names
        ]
        if found.is_measured:
            judged.append(
                f"{' with '.join(names)} {change_in_words(found)} on {terms} terms, {outcome}"
            )
        else:
            unjudged += names
        if found.is_clear_loss:
            label = f"{bias.metric.label} on unseen terms ({' with '.join(names)})"
            metric = replace(bias.metric, label=label, tolerance=None)
            risen.append(replace(found, name=f"unseen_{bias.name}.{names[0]}", metric=metric))

    notes = [
        f"On terms that training did not see, the {bias.metric.label}: {'; '.join(judged)}."
    ] * bool(judged)
    caveats = [] if treated.examples else ["no triplet is about what was treated"]
    if unjudged:
        caveats.append(f"not judged on unseen terms: {', '.join(unjudged)}")
        notes.append("To judge a class, give --data triplets about other terms of its kind.")
    comparison, unseen = report.comparison, [number for numbers in sharing for number in numbers]
    for one in report.verdict.biases:
        if one is bias or one.metric.benchmark == Traits.name:
            comparison = _with_unseen(comparison, one, estimate_on(unseen, one))
    losses = [*unjudged_losses(comparison.table, comparison.metrics), *risen]
    verdict = replace(report.verdict, caveats=caveats, unjudged_losses=losses)
    return replace(report, comparison=comparison, verdict=verdict, remarks=notes), records


def _with_unseen(comparison: Comparison, bias: Finding, row: pd.DataFrame) -> Comparison:
    """With a further metric, which enters no verdict."""
    if not row["units"].item():
        return comparison
    name, label = f"unseen_{bias.name}", f"{bias.metric.label} on unseen terms"
    metric = replace(bias.metric, label=label, tolerance=None, is_bias=False)
    table = pd.concat([comparison.table, row.assign(metric=name)], ignore_index=True)
    return replace(comparison, table=table, metrics={**comparison.metrics, name: metric})
