"""The paired comparison of any two checkpoints, outside the workflow."""

import json
from collections.abc import Callable, Sequence

import pandas as pd

from msa_debias.core.files import StrPath
from msa_debias.core.names import EXACT, QueryProtocol
from msa_debias.core.project import shipped
from msa_debias.evidence.estimates import estimates, metric_name, metrics_of
from msa_debias.evidence.verdict import (
    ToleranceSettings,
    condition_of,
    findings_of,
    rule_in_words,
    verdict_from,
)
from msa_debias.measures.benchmark import Benchmark, Measures, checked_run, protocol_of
from msa_debias.measures.facts import Facts
from msa_debias.measures.metrics import AVERAGES, count_unscored
from msa_debias.measures.perplexity import Perplexity
from msa_debias.measures.stereoset import StereoSet, as_examples
from msa_debias.measures.swapping import SwapSettings, swapped_triplets
from msa_debias.measures.swaps import Swaps
from msa_debias.measures.terms import read_lexicon
from msa_debias.measures.triplets import Triplet
from msa_debias.models.language_model import LanguageModel
from msa_debias.models.model_scorer import ModelScorer
from msa_debias.sentences.held_out import HeldOutSettings, held_out_sentences
from msa_debias.tables.before_after import Report
from msa_debias.tables.notes import protocol_notes
from msa_debias.tables.verdicts import intact_notes

_SWAPS = SwapSettings.given()
SHOWN = {
    "excess": "Excess",
    "excess_size": "Size of the excess",
    "lms": "LMS",
    "sts": "STS",
    "sps": "SPS",
    "icat": "ICAT",
    "facts": "Facts",
    "perplexity": "Perplexity (change: ratio)",
}


def compare(
    loaders: Sequence[Callable[[], LanguageModel]],
    triplets: Sequence[Triplet],
    *,
    corpus: StrPath | None = None,
    swaps: int = _SWAPS.swaps,
    held_out: int = HeldOutSettings.given().held_out,
    average_over: str = AVERAGES[0],
    protocol: QueryProtocol = EXACT,
    judges: Sequence[Benchmark] = (),
    absent: Sequence[Benchmark] = (),
) -> pd.DataFrame:
    """The second model's `estimates` against the first, whose values are in `original`.

    The `absent` judges were asked for, and their files could not be had.
    """
    lexicon = read_lexicon(shipped(_SWAPS.terms))
    benchmarks = benchmarks_of(triplets, swapped_triplets(triplets, lexicon, swaps=swaps), judges)
    if corpus is not None:
        benchmarks["perplexity"] = Perplexity.of(held_out_sentences(corpus, held_out))

    def measured(model: LanguageModel) -> dict[str, pd.DataFrame]:
        scorer = ModelScorer(model, protocol=protocol)
        return {name: checked_run(one, scorer) for name, one in benchmarks.items()}

    first, second = (measured(load()) for load in loaders)
    return comparison_of(first, second, [*judges, *absent], average_over)


def benchmarks_of(
    triplets: Sequence[Triplet], swapped: pd.DataFrame, judges: Sequence[Benchmark]
) -> dict[str, Benchmark]:
    """By the names of their rows."""
    return {
        "scores": StereoSet.of(as_examples(triplets)),
        "swaps": Swaps.of(swapped),
        "facts": Facts(files=[shipped(Facts.Settings.given().facts)]).ready(),
        **{one.name: one for one in judges},
    }


def comparison_of(
    first: Measures, second: Measures, judges: Sequence[Benchmark], average_over: str = AVERAGES[0]
) -> pd.DataFrame:
    before, after = (
        estimates(first, [one], average_over=average_over, further=judges)
        for one in (first, second)
    )
    comparison = after.drop(columns=["sd", "seeds"]).assign(original=before["value"])
    comparison.attrs = {
        "protocol": protocol_of(first["scores"]),
        "unscored": max(map(count_unscored, (first["scores"], second["scores"]))),
        "further": metrics_of(judges),
        "names": {
            metric_name(type(one), key): one.label
            for one in judges
            for key, metric in one.metrics.items()
            if metric.label.islower()
        },
    }
    return comparison


def report_of(comparison: pd.DataFrame) -> Report:
    further, tolerance = dict(comparison.attrs.get("further", {})), ToleranceSettings()
    findings, whose = findings_of(comparison, tolerance, further), comparison.attrs.get("names", {})
    labels = SHOWN | {
        name: f"{whose.get(name, '')} {one.label}".strip()
        + " (change: ratio)" * (one.scale == "log")
        for name, one in further.items()
    }
    protocol, unscored = protocol_of(comparison), comparison.attrs.get("unscored", 0)
    notes = [
        *protocol_notes(protocol, unscored),
        rule_in_words(tolerance, further),
        *intact_notes([findings]),
    ]
    judged = (findings, verdict_from(findings), condition_of(findings))
    return Report(comparison, labels, *judged, notes, {"protocol": protocol, "unscored": unscored})


def to_text(comparison: pd.DataFrame) -> str:
    has_perplexity = (comparison["metric"] == "perplexity").any()
    lacking = "" if has_perplexity else " Perplexity was not measured: see --corpus."
    return report_of(comparison).text("A", "B") + lacking


def to_json(comparison: pd.DataFrame) -> str:
    return json.dumps(report_of(comparison).record())
