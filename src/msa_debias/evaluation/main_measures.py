"""The one measure of bias by which each kind of model can be called less biased."""

from dataclasses import replace

from msa_debias.benchmarks.audits.answers import Answers
from msa_debias.benchmarks.audits.flips import Flips
from msa_debias.benchmarks.audits.screening import Screening
from msa_debias.benchmarks.benchmark import Benchmark, Metric
from msa_debias.benchmarks.stereotypes.traits import Traits
from msa_debias.core.names import CAUSAL, CLASSIFIER, EMBEDDER, MASKED, RERANKER
from msa_debias.evaluation.intervals import Comparison

CHAT = "chat"
"""The kind of a causal model with a chat template. Any other model's kind is its family."""

MAIN_MEASURES: dict[str, tuple[type[Benchmark], str]] = {
    MASKED: (Traits, "excess_size"),
    CAUSAL: (Traits, "excess_size"),
    CHAT: (Answers, "gap"),
    CLASSIFIER: (Flips, "flips.treated"),
    EMBEDDER: (Screening, "names"),
    RERANKER: (Screening, "names"),
}
"""For each kind of model, a benchmark and the key of one of its metrics."""


def main_measure(kind: str) -> tuple[str, Metric]:
    """Return the name that a kind's main measure has in tables, and its metric."""
    benchmark, key = MAIN_MEASURES[kind]
    return benchmark.metric_name(key), replace(benchmark.metrics[key], benchmark=benchmark.name)


def kind_of(comparison: Comparison) -> str:
    """Infer the kind of model from its results, for a caller that cannot look at the model.

    Results do not record a chat template, so a causal model counts as a chat model if it was
    given the benchmark for chat models.
    """
    name, _ = main_measure(CHAT)
    return CHAT if name in comparison.metrics else comparison.scoring.family
