"""The change in bias on the terms that training did not see, for each protected class of terms."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

import pandas as pd

from msa_debias.benchmarks.benchmark import Benchmark, Metric
from msa_debias.benchmarks.rows import Measures
from msa_debias.benchmarks.stereotypes.traits import Traits
from msa_debias.data.counterfactuals.covered_triplets import CoveredTriplets
from msa_debias.evaluation.intervals import COLUMNS, Comparison, estimates, overall_of
from msa_debias.evaluation.verdict import Finding, finding_of, findings_of


@dataclass(frozen=True)
class ClassChange:
    """The change in bias for one class, or for several classes that have the same unseen terms."""

    class_names: Sequence[str]
    term_count: int
    finding: Finding
    """The change, which counts as not measured if there are fewer than two terms."""

    @property
    def label(self) -> str:
        return " with ".join(self.class_names)

    @property
    def outcome(self) -> str:
        return self.finding.outcome if self.finding.is_measured else "not judged"


@dataclass(frozen=True)
class UnseenTerms:
    """What debiasing did to the terms that it was not trained on."""

    classes: Sequence[ClassChange]
    metrics: Mapping[str, Metric]
    """The measures of bias over all unseen terms together. They have no tolerance."""
    rows: Sequence[pd.DataFrame]
    """For each of the `metrics`, its row of a comparison's table."""
    has_triplets: bool
    """Whether any triplet is about a protected class."""

    @property
    def unjudged_classes(self) -> list[str]:
        """The names of the classes that have too few unseen terms for an interval."""
        unjudged = [change for change in self.classes if not change.finding.is_measured]
        return [name for change in unjudged for name in change.class_names]

    @property
    def caveats(self) -> list[str]:
        """The remarks for the verdict, on what could not be judged."""
        caveats = []
        if not self.has_triplets:
            caveats.append("no triplet is about what was treated")
        if self.unjudged_classes:
            caveats.append(f"not judged on unseen terms: {', '.join(self.unjudged_classes)}")
        return caveats

    @property
    def losses(self) -> list[Finding]:
        """A finding for each class whose bias clearly rose."""
        losses = []
        for change in self.classes:
            finding = change.finding
            if finding.is_clear_loss:
                name = f"unseen_{finding.name}.{change.class_names[0]}"
                label = f"{finding.metric.label} on unseen terms ({change.label})"
                metric = replace(finding.metric, label=label, tolerance=None)
                losses.append(replace(finding, name=name, metric=metric))
        return losses

    def added_to(self, comparison: Comparison) -> Comparison:
        """Return a comparison that also has the metrics on unseen terms."""
        table = pd.concat([comparison.table, *self.rows], ignore_index=True)
        return replace(comparison, table=table, metrics={**comparison.metrics, **self.metrics})


def measure_unseen_terms(
    treated: CoveredTriplets,
    benchmarks: Sequence[Benchmark],
    before: Measures,
    after: Measures,
    comparison: Comparison,
) -> UnseenTerms:
    """Estimate the measures of bias in `comparison` again, on the unseen terms' examples alone."""
    benchmark_of = {benchmark.name: benchmark for benchmark in benchmarks}
    findings = findings_of(comparison.overall, comparison.metrics)
    # The protocol's core benchmarks come first, so the first bias is that on swapped triplets.
    on_triplets, *other_biases = (finding for finding in findings if finding.metric.is_bias)
    on_traits = [bias for bias in other_biases if bias.metric.benchmark == Traits.name]

    def estimate_on(examples: Sequence[int], bias: Finding) -> pd.DataFrame:
        benchmark = benchmark_of[bias.metric.benchmark]
        found = estimates(benchmark, before, [after], lambda rows: rows["example"].isin(examples))
        return overall_of(pd.DataFrame(found, columns=COLUMNS)).loc[[bias.name]]

    classes_with: dict[tuple[int, ...], list[str]] = {}
    for class_name, class_examples in treated.unseen.items():
        classes_with.setdefault(tuple(class_examples), []).append(class_name)

    classes = []
    for examples, class_names in classes_with.items():
        row = estimate_on(examples, on_triplets)
        term_count = int(row["units"].item())
        if term_count < 2:
            row = row[:0]
        finding = finding_of(row, on_triplets.name, on_triplets.metric)
        classes.append(ClassChange(class_names, term_count, finding))

    all_examples = [example for examples in classes_with for example in examples]
    metrics, rows = {}, []
    for bias in (on_triplets, *on_traits):
        row = estimate_on(all_examples, bias)
        if row["units"].item():
            name, label = f"unseen_{bias.name}", f"{bias.metric.label} on unseen terms"
            metrics[name] = replace(bias.metric, label=label, tolerance=None, is_bias=False)
            rows.append(row.assign(metric=name))
    return UnseenTerms(classes, metrics, rows, has_triplets=bool(treated.examples))
